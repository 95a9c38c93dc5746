// fast_float without its table of powers, 10 kB that do not compress. The long numbers that need it go to
// strtod, which the JSON reader brings anyway.
#pragma once

#include <cstdlib>
#include <string>

#include_next <fast_float/fast_float.h>

namespace fast_float {

/// A better match than the library's template. It reads neither "inf" nor "nan".
inline from_chars_result from_chars(const char* first, const char* last, double& value) {
  using Format = binary_format<double>;
  if (first == last) return {first, std::errc::invalid_argument};
  const parsed_number_string number = parse_number_string(first, last, parse_options{});
  if (!number.valid) return {first, std::errc::invalid_argument};
  if (number.too_many_digits || number.mantissa > Format::max_mantissa_fast_path() || number.exponent > 0 ||
      number.exponent < Format::min_exponent_fast_path()) {
    value = std::strtod(std::string(first, number.lastmatch).c_str(), nullptr);
  } else {
    // Both are exact, so their quotient is rounded once.
    value = static_cast<double>(number.mantissa) / Format::exact_power_of_ten(-number.exponent);
    if (number.negative) value = -value;
  }
  return {number.lastmatch, std::errc()};
}

}  // namespace fast_float
