#pragma once

#include <limits>

#include "core/math.hpp"

namespace gestura::impl::inline preview {

/// The box around some points. It starts empty and ignores NaN.
struct Bounds {
  Vec3 low{std::numeric_limits<float>::max()};
  Vec3 high{std::numeric_limits<float>::lowest()};

  void include(Vec3 point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  void include(const Bounds& other) {
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
  }
  Vec3 centre() const { return (low + high) / 2.0F; }
  Vec3 size() const { return high - low; }

  /// From 0 to 7.
  Vec3 corner(int index) const { return low + Vec3(index & 1, index >> 1 & 1, index >> 2) * size(); }
};

/// Without convergence the view is orthographic: sizes do not change with depth, and a level floor is one
/// line.
struct Camera {
  Mat3 axes{1};           ///< Its right, its up and the direction from the scene towards it.
  Vec3 focus{0};          ///< A point of the scene,
  Vec2 pixel{0};          ///< and where that appears.
  float zoom = 1;         ///< Pixels to the metre, at the focus.
  float convergence = 0;  ///< One over its distance from the focus.

  /// Of a camera that converges.
  Vec3 eye() const { return focus + axes[2] / convergence; }

  /// Pixels right, pixels down, and a depth that is greater for what is nearer: about the metres from the
  /// focus. NaN for what is behind the camera, or almost touches it.
  Vec3 project(Vec3 point) const {
    const Vec3 local = (point - focus) * axes;
    const float remaining = 1 - local.z * convergence;
    const float magnified = remaining > 0.05F ? 1 / remaining : std::numeric_limits<float>::quiet_NaN();
    return {pixel.x + local.x * magnified * zoom, pixel.y - local.y * magnified * zoom, local.z * magnified};
  }
};

/// The axes of an upright camera that looks back along `direction`.
inline Mat3 viewFrom(Vec3 direction) {
  const Vec3 towards = glm::normalize(direction);
  const Vec3 right = unitOr(glm::cross(kY, towards), kX);
  return {right, glm::cross(towards, right), towards};
}

}  // namespace gestura::impl::inline preview
