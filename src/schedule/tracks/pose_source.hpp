#pragma once

#include "body/ik/arm.hpp"
#include "schedule/tracks/part_weights.hpp"

namespace gestura::impl::inline schedule {

/// Motion from outside, a host's or a tracker's, that replaces all or part of the posture. Neither call
/// allocates. The planner also asks about times ahead, which get the latest pose.
class PoseSource {
 public:
  virtual ~PoseSource() = default;

  /// How much of each part a tracker leaves to the character.
  virtual PartWeights untrackedAt(Seconds /*time*/) const { return {}; }

  /// All of `pose` but the arms.
  virtual void overlayTrunk(Seconds time, HumanPose& pose) const = 0;
  virtual void overlayArm(Side side, Seconds time, ArmPose& arm) const = 0;
};

}  // namespace gestura::impl::inline schedule
