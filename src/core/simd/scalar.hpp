#pragma once

#include "core/math.hpp"

/// Marks a lambda in an .inc file, which for SIMD needs the instructions of the function around it.
#define GESTURA_LANES

/// Code in an .inc file is written once, over these names. Here a lane is one float; in lanes.inc it is a
/// SIMD vector.
namespace gestura::impl::inline core {

using Lane = float;
using LaneVec3 = Vec3;
using LaneQuat = Quat;

using std::abs;
using std::max;
using std::min;

template <typename Value>
Value select(bool test, const Value& yes, const Value& no) {
  return test ? yes : no;
}
inline bool anyOf(bool test) { return test; }
inline SineAndCosine halfAngle(float angle) { return sineAndCosine(angle / 2); }

/// Zero for what rounding has made negative.
inline float root(float x) { return std::sqrt(std::max(x, 0.0F)); }

}  // namespace gestura::impl::inline core
