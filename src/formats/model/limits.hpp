#pragma once

#include <cmath>

#include "body/model/motion_limits.hpp"

namespace gestura::impl::inline formats {

/// False for NaN, and for numbers whose squares would overflow a float.
inline bool isSane(double value) { return std::abs(value) < 1e15; }

}  // namespace gestura::impl::inline formats
