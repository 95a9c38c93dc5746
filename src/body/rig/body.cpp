#include "body/rig/body.hpp"

namespace gestura::impl::inline body {

HumanPose tPose(const Body& body) {
  HumanPose pose;
  pose.hips = body.joint[kHips];
  return pose;
}

HumanPose mirrored(const HumanPose& pose) {
  HumanPose result;
  result.hips = mirrored(pose.hips);
  for (const Bone bone : kBones) result.rotation[mirrored(bone)] = mirrored(pose.rotation[bone]);
  return result;
}

BoneFrames boneFrames(const Body& body, const HumanPose& pose) {
  BoneFrames frames;
  for (const Bone bone : kBones) placeBone(body, pose, bone, frames);
  return frames;
}

GESTURA_HOT HumanPose poseOf(const BoneFrames& frames) {
  HumanPose pose;
  pose.hips = frames[kHips].position;
  for (const Bone bone : kBones) {
    const Quat parent = bone == kHips ? kNoRotation : frames[parentOf(bone)].rotation;
    pose.rotation[bone] = glm::normalize(glm::conjugate(parent) * frames[bone].rotation);
  }
  return pose;
}

}  // namespace gestura::impl::inline body
