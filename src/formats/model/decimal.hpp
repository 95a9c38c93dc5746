#pragma once

#include <fmt/format.h>

#include <cstdlib>
#include <iterator>
#include <string>

#include "core/math.hpp"

namespace gestura::impl::inline formats {

/// Each component after a `separator`, with six decimals and never as "-0.000000".
inline void appendDecimals(std::string& text, char separator, Vec3 values) {
  constexpr long long kMillion = 1'000'000;
  for (int axis = 0; axis < 3; ++axis) {
    const long long millionths = std::llround(double{values[axis]} * kMillion);
    text += separator;
    if (millionths < 0) text += '-';
    fmt::format_to(std::back_inserter(text), "{}.{:06}", std::abs(millionths / kMillion),
                   std::abs(millionths % kMillion));
  }
}

}  // namespace gestura::impl::inline formats
