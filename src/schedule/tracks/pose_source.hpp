#pragma once

#include "body/ik/arm.hpp"

namespace gestura::impl::inline schedule {

/// Motion from outside, a host's or a tracker's, that replaces all or part of the posture. Neither call
/// allocates. The planner also asks about times ahead, which get the latest pose.
class PoseSource {
 public:
  virtual ~PoseSource() = default;

  /// From 0 to 1: how much of it shows.
  virtual float weightAt(Seconds /*time*/) const { return 1; }

  /// All of `pose` but the arms.
  virtual void overlayTrunk(Seconds time, HumanPose& pose) const = 0;
  virtual void overlayArm(Side side, Seconds time, ArmPose& arm) const = 0;
};

}  // namespace gestura::impl::inline schedule
