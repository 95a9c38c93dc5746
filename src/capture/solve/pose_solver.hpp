#pragma once

#include "capture/filter/leg_calmer.hpp"

namespace gestura::impl::inline capture {

/// `wanted`, or as near to it as an arm's bone turns from `before` in `seconds`. It is the last guard, since
/// the cues' own limits can add up.
Quat calmed(Quat before, Quat wanted, float seconds);

/// Poses the performer's body from filtered cues, frame after frame.
class PoseSolver {
 public:
  PoseSolver();

  /// `seconds` since the last frame bound how far the limbs' bones turn.
  HumanPose solve(const Cues& cues, const Footing& footing, const Setup& setup, float seconds);

 private:
  using ArmBones = std::array<Quat, 3>;  ///< Upper arm, forearm and hand, in engine space.

  HumanPose relaxed_;
  std::optional<PerSide<ArmBones>> lastArms_;
  LegCalmer legs_;
};

}  // namespace gestura::impl::inline capture
