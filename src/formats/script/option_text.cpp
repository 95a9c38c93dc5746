#include "formats/script/option_text.hpp"

#include <fmt/core.h>

#include <charconv>

#include "core/text.hpp"
#include "gestura/error.hpp"

namespace gestura::impl::inline formats {

std::string optionText(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (!value.is_structured()) return value.is_null() ? "" : jsonText(value);
  std::vector<std::string> items;
  for (const auto& item : value.items())
    items.push_back((value.is_object() ? item.key() + "=" : "") + optionText(item.value()));
  return joined(items, ",");
}

std::string_view withoutZeroDecimals(std::string_view number) {
  const std::size_t point = number.find_first_of(".,");
  const std::string_view decimals = point == std::string_view::npos ? "" : number.substr(point + 1);
  return decimals == "0" || decimals == "00" ? number.substr(0, point) : number;
}

std::uint64_t parseSeed(std::string_view text) {
  const std::string_view digits = withoutZeroDecimals(trimmed(text));
  std::uint64_t seed = 0;
  const auto result = std::from_chars(digits.data(), digits.data() + digits.size(), seed);
  if (result.ec != std::errc() || result.ptr != digits.data() + digits.size()) {
    throw Error(fmt::format("seed is \"{}\" and must be a whole number from 0 to {}, in plain digits", text,
                            UINT64_MAX));
  }
  return seed;
}

}  // namespace gestura::impl::inline formats
