#pragma once

#include "laban/effort.hpp"

namespace gestura::impl::inline laban {

/// What Effort adds to an arm during one move. Angles are radians.
struct Flourish {
  float wristBend = 0;
  float wristTwist = 0;
  float elbowTwist = 0;
  float elbowScale = 0;  ///< The share by which the elbow's angle grows.
};

/// `moves` counts the moves from goal to goal so far; its fraction is the time within this one. Counting on
/// keeps a twist continuous whatever its frequency.
Flourish flourishAt(const EffortParameters& parameters, float moves);

/// The shares by which the chest and the upper arm swell at the share `t` of a gesture.
float squashAt(const EffortParameters& parameters, float t);
float limbVolumeAt(const EffortParameters& parameters, float t);

}  // namespace gestura::impl::inline laban
