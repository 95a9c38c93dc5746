#pragma once

#include <algorithm>
#include <vector>

namespace gestura::impl::inline formats {

/// Up to `most` of `items`, evenly spaced.
template <typename Item>
std::vector<Item> spread(const std::vector<Item>& items, std::size_t most) {
  std::vector<Item> some(std::min(items.size(), most));
  for (std::size_t i = 0; i < some.size(); ++i) some[i] = items[i * items.size() / some.size()];
  return some;
}

/// The lower one; 0 of none.
template <typename Number>
Number middleOf(std::vector<Number> values) {
  if (values.empty()) return 0;
  const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

}  // namespace gestura::impl::inline formats
