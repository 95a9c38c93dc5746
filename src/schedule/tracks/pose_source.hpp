#pragma once

#include "body/face/face.hpp"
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

  /// A tracker's face, which is already weighed by how much it shows.
  struct Face {
    FacePose pose;
    float shown = 0;   ///< From 0 to 1: how far it replaces the character's own,
    float gazing = 0;  ///< and how far its gaze does.
  };
  virtual Face faceAt(Seconds /*time*/) const { return {}; }
};

}  // namespace gestura::impl::inline schedule
