#pragma once

#include <fmt/core.h>

#include <cmath>
#include <string>

namespace gestura::impl::inline formats {

/// To six decimals, which hides binary fractions and never gives -0.
inline double rounded(double number) { return std::round(number * 1e6) / 1e6 + 0.0; }

/// The same as text, without an exponent or trailing zeros.
inline std::string decimalText(double number) {
  std::string text = fmt::format("{:.6f}", rounded(number));
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

}  // namespace gestura::impl::inline formats
