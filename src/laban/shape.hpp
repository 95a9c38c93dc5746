#pragma once

#include <array>

#include "core/math.hpp"

namespace gestura::impl::inline laban {

/// Each runs from -1 to 1: Enclosing to Spreading, Sinking to Rising, Retreating to Advancing, Shrinking to
/// Growing.
struct Shape {
  float horizontal = 0;
  float vertical = 0;
  float sagittal = 0;
  float reach = 0;

  bool operator==(const Shape&) const = default;
};

inline constexpr std::array kShapeDials{&Shape::horizontal, &Shape::vertical, &Shape::sagittal,
                                        &Shape::reach};

/// Slides (major, minor) along the ellipse through it, towards the positive end of the major axis.
Vec2 slideOnEllipse(Vec2 point, float amount);

/// Where Shape takes a keypoint. Both it and `centreOfMass` are (out, up, forward) from the shoulder.
Vec3 shapedKeypoint(const Shape& shape, Vec3 keypoint, Vec3 centreOfMass, float armLength);

/// Radians.
struct TorsoShape {
  float neckFlexion = 0;
  float spineFlexion = 0;
  float pelvisPitch = 0;
  float clavicleSwing = 0;  ///< Forwards.
  float clavicleLift = 0;
};

TorsoShape torsoShapeOf(const Shape& shape);

}  // namespace gestura::impl::inline laban
