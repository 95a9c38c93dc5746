#include "stage/poser.hpp"

#include <utility>

#include "body/ik/leg.hpp"
#include "stage/vector/vector_poser.hpp"

namespace gestura::impl {

void Poser::betweenFrames(const HumanPose& from, const HumanPose& to, float amount, HumanPose& pose) const {
  pose.hips = from.hips + (to.hips - from.hips) * amount;
  for (const Bone bone : kTrunkBones)
    pose.rotation[bone] = blendByChord(from.rotation[bone], to.rotation[bone], amount);
}

void Poser::bendTorso(const TorsoOffset& offset, HumanPose& pose) const {
  addOffset(offset, body().legLength(), pose);
}

void Poser::placeTorso(const HumanPose& pose, Trunk& trunk) const { trunk.placeTorso(body(), pose); }

void Poser::placeHead(const HumanPose& pose, Trunk& trunk) const { trunk.placeHead(body(), pose); }

void Poser::keepFeet(const BoneFrame& hipsBefore, HumanPose& pose) const {
  const BoneFrame hips{std::exchange(pose.hips, hipsBefore.position),
                       std::exchange(pose.rotation[kHips], hipsBefore.rotation)};
  const PerSide<BoneFrame> feet = footFrames(body(), pose);
  pose.hips = hips.position;
  pose.rotation[kHips] = hips.rotation;
  plantFeet(body(), feet, pose);
}

void Poser::poseArms(const Trunk& trunk, const PerSide<ArmPose>& arms, HumanPose& pose) const {
  PerSide<ArmPose> clear = arms;
  const PerSide<SolvedArm> solved = keepHandsClear(physique_, trunk, clear);
  for (const Side side : kSides) poseArm(side, clear[side], solved[side], pose);
}

void Poser::toNodes(const HumanPose& pose, std::span<Transform> nodes) const {
  avatar_.rig.apply(pose, nodes);
}

void Poser::toWorld(std::span<const Transform> nodes, std::span<Mat4> world) const {
  computeWorld(avatar_.rig.skeleton(), nodes, world);
}

std::vector<PoserMaker> poserMakers() {
  std::vector<PoserMaker> makers = vectorPoserMakers();
  makers.push_back({"plain", [](const Avatar& avatar) { return std::make_unique<const Poser>(avatar); }});
  return makers;
}

}  // namespace gestura::impl
