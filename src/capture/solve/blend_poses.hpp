#pragma once

#include "body/rig/body.hpp"

namespace gestura::impl::inline capture {

inline HumanPose blendPoses(const HumanPose& from, const HumanPose& to, float amount) {
  HumanPose pose = from;
  pose.hips = glm::mix(from.hips, to.hips, amount);
  for (const Bone bone : kBones) pose.rotation[bone] = blend(from.rotation[bone], to.rotation[bone], amount);
  return pose;
}

}  // namespace gestura::impl::inline capture
