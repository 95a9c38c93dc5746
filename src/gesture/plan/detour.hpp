#pragma once

#include <functional>
#include <span>

#include "body/ik/avoidance.hpp"

namespace gestura::impl::inline gesture {

/// One moment of an arm's move, and how much of a detour shows in it.
struct Passing {
  ArmPose arm;
  float weight;
  const Trunk& trunk;
  const ArmPose* other = nullptr;  ///< The other arm, if it may be in the way.
};

/// Widens `detour`, a shift of the wrist, until the move clears the body and the other forearm. `passingAt`
/// gives the move with that detour, at each of `shares` of its time.
void widenDetour(const Physique& physique, Side side, std::span<const double> shares,
                 const std::function<Passing(double)>& passingAt, Vec3& detour);

}  // namespace gestura::impl::inline gesture
