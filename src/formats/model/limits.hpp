#pragma once

#include <cmath>

namespace gestura::impl {

/// Seconds. A longer clip has broken times, and baking it would exhaust memory.
inline constexpr double kLongestClip = 4 * 3600;
inline constexpr const char* kClipTooLong = "the motion lasts more than four hours; check its frame times";

/// False for NaN, and for numbers whose squares would overflow a float.
inline bool isSane(double value) { return std::abs(value) < 1e15; }

}  // namespace gestura::impl
