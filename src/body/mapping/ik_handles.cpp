#include "body/mapping/ik_handles.hpp"

#include "body/mapping/joint_name.hpp"

namespace gestura::impl::inline body {

std::vector<IkHandle> findIkHandles(const Skeleton& skeleton, const BoneMap& bones,
                                    std::span<const Vec3> positions, const PerBone<Vec3>& joints) {
  const bool swapped = readJointName(skeleton.nodes[bones[kLeftLowerArm]].name).side == kRight;
  std::vector<IkHandle> handles;
  constexpr std::size_t kMostHandles = 64;  // Bounds the work of binding them, which is quadratic.
  for (int node = 0; node < skeleton.size() && handles.size() < kMostHandles; ++node) {
    const JointName name = readJointName(skeleton.nodes[node].name);
    if (name.handles == Part::Unknown || std::ranges::count(bones.nodes, node) > 0) continue;
    const Side side = swapped ? opposite(*name.side) : *name.side;
    const Bone end = onSide(side, name.handles == Part::Hand ? kLeftHand : kLeftFoot);
    const Bone toes = onSide(side, kLeftToes);
    const Bone bone = name.handles == Part::Toes && bones.has(toes) ? toes : end;
    if (bones.has(bone) && skeleton.isAncestor(bones[bone], node)) continue;
    const float lowerLength = glm::distance(joints[end], joints[parentOf(end)]);
    const bool onJoint = name.onJoint && !(bones.has(end) && skeleton.isAncestor(node, bones[end]));
    if (onJoint || glm::distance(positions[node], joints[bone]) < 0.6F * lowerLength)
      handles.push_back({node, bone, onJoint});
  }
  return handles;
}

}  // namespace gestura::impl::inline body
