#pragma once

#include "body/rig/body.hpp"

namespace gestura::impl::inline capture {

/// Puts the upper body of `pose` on the hips and legs of `lender`, by `amount` from 0 to 1. The chest keeps
/// its turn in the world.
void lendLegs(const Body& body, const HumanPose& lender, float amount, HumanPose& pose);

}  // namespace gestura::impl::inline capture
