#include "behavior/order.hpp"

#include <algorithm>
#include <numeric>

namespace gestura::impl::inline behavior {

std::vector<std::size_t> orderOf(std::size_t count,
                                 const std::function<bool(std::size_t, std::size_t)>& precedes) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  if (!std::ranges::is_sorted(order, std::cref(precedes)))
    std::ranges::stable_sort(order, std::cref(precedes));
  return order;
}

}  // namespace gestura::impl::inline behavior
