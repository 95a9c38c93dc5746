#pragma once

#include "body/rig/body.hpp"

namespace gestura::impl::inline capture {

/// Carries poses from a tracked performer to another body. The arms, the torso and the line of the shoulders
/// keep their directions, and planted feet stay planted. Both bodies outlive it.
class Carrier {
 public:
  Carrier(const Body& performer, const Body& target);

  /// `frames` are those of `pose` on the performer, with or without the fingers.
  HumanPose carry(HumanPose pose, const BoneFrames& frames) const;

 private:
  const Body* performer_;
  const Body* target_;
  float legScale_;
  float torsoScale_;
};

}  // namespace gestura::impl::inline capture
