#pragma once

#include <limits>
#include <optional>
#include <string_view>

#include "core/text.hpp"

namespace gestura::impl::inline formats {

inline constexpr double kBlank = std::numeric_limits<double>::quiet_NaN();

/// A number in groups of three that cannot be read another way: 89,810,293,609 or 2.215,28.
std::optional<double> groupedNumber(std::string_view word);

/// With a decimal point or a decimal comma.
std::optional<double> decimalOf(std::string_view word);

/// The seconds of 13:05:59.25, perhaps with a date and a T before it and a zone after it.
std::optional<double> timeOfDay(std::string_view word);

/// A number, a time of day, 0 to 2 for a tracking state in words, or kBlank for "NaN" and its like.
/// Nothing for any other word.
std::optional<double> valueOf(std::string_view word);

}  // namespace gestura::impl::inline formats
