#pragma once

#include "capture/footing.hpp"

namespace gestura::impl {

/// Poses the performer's body from filtered cues, frame after frame.
class PoseSolver {
 public:
  PoseSolver();

  /// `seconds` since the last frame bound how far the arms' bones turn.
  HumanPose solve(const Cues& cues, const Footing& footing, const Setup& setup, float seconds);

 private:
  using ArmBones = std::array<Quat, 3>;  ///< Upper arm, forearm and hand, in engine space.

  HumanPose relaxed_;
  std::optional<PerSide<ArmBones>> lastArms_;
};

}  // namespace gestura::impl
