#pragma once

#include "core/math.hpp"

namespace gestura::impl::inline body {

/// Radians to the left of +Z, and up.
inline Vec2 bearingOf(Vec3 direction) {
  return {arcTangent(direction.x, direction.z),
          arcTangent(direction.y, std::sqrt(direction.x * direction.x + direction.z * direction.z))};
}

inline Quat turnTo(Vec2 bearing) {
  const SineAndCosine yaw = sineAndCosine(bearing.x / 2);
  const SineAndCosine pitch = sineAndCosine(bearing.y / 2);
  return {yaw.cosine * pitch.cosine, -yaw.cosine * pitch.sine, yaw.sine * pitch.cosine,
          yaw.sine * pitch.sine};
}

}  // namespace gestura::impl::inline body
