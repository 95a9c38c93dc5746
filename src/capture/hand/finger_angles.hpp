#pragma once

#include "body/ik/pinch.hpp"
#include "capture/input/device.hpp"
#include "core/linear.hpp"

namespace gestura::impl::inline capture {

/// What is filtered of a left hand. Angles are radians, and not yet within the joints' limits.
struct FingerAngles {
  using IsLinear = void;

  /// Of the thumb's three bones, each from the one before: towards the fingers, and towards the palm.
  std::array<Vec2, 3> thumb{};
  std::array<Vec3, 4> flexion{};  ///< Of each finger's three joints.
  std::array<float, 4> spread{};  ///< Towards the thumb.
  PinchGaps gaps = kNoPinch;
};

const FingerAngles& relaxedAngles();

/// The points of one hand, at any origin and scale.
struct HandPoints {
  std::array<Vec3, kHandPointCount> at{};
  std::array<bool, kHandPointCount> has{};
};

/// Unit directions at right angles: from the wrist to the knuckles, and along those towards the thumb.
struct PalmAxes {
  Vec3 fingerward;
  Vec3 thumbward;
};

/// Nothing without the wrist and two knuckles that span a palm.
std::optional<PalmAxes> palmOf(const HandPoints& hand);

/// About 1 for a left hand at ease, and -1 for a right one: fingers curl only one way. A flat hand gives 0.
float leftness(const HandPoints& hand, const PalmAxes& palm);

/// `doubt`, from 0 to 1, is how far noise hides what each joint does by itself.
FingerAngles measureFingers(const HandPoints& hand, const PalmAxes& palm, Side side, float doubt);

/// Within the joints' limits, and with its pinches closed on `body`.
HandShape shapeOf(const FingerAngles& angles, const Body& body, Side side);

}  // namespace gestura::impl::inline capture
