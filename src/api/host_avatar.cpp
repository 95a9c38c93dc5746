#include "api/host_avatar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "api/host_space.hpp"
#include "body/mapping/joint_name.hpp"
#include "body/model/reference_pose.hpp"
#include "core/text.hpp"
#include "formats/model/limits.hpp"

namespace gestura::impl {
namespace {

constexpr const char* kHostFile = "skeleton";

[[noreturn]] void rejectJoint(std::span<const HostJoint> joints, int joint, std::string_view problem) {
  fail({kHostFile}, fmt::format("joint {} (\"{}\") {}", joint, joints[joint].name, problem));
}

Transform restOf(std::span<const HostJoint> joints, int joint, const HostSpace& space) {
  JointPose rest = joints[joint].rest;
  space.toEngine(std::span(&rest, 1));
  if (!std::ranges::all_of(std::bit_cast<std::array<float, 10>>(rest), isSane))
    rejectJoint(joints, joint, "has a rest pose that is not finite");
  const auto& [at, turn, scale] = rest;
  const Quat rotation(turn[3], turn[0], turn[1], turn[2]);
  if (std::abs(glm::length(rotation) - 1) > 0.05F)
    rejectJoint(joints, joint, "has a rotation that is no unit quaternion; no rotation is 0, 0, 0, 1");
  if (std::ranges::count(scale, 0.0F) > 0)
    rejectJoint(joints, joint, "has a scale of 0; no scaling is 1, 1, 1");
  return {{at[0], at[1], at[2]}, glm::normalize(rotation), {scale[0], scale[1], scale[2]}};
}

Skeleton nodesOf(const HostSkeleton& host, std::span<const int> order) {
  const HostSpace space(host.space);
  Skeleton skeleton;
  skeleton.nodes.reserve(order.size());
  std::vector<int> nodeOf(order.size());
  for (const int joint : order) {
    const int parent = host.joints[joint].parent;
    nodeOf[joint] = skeleton.size();
    skeleton.nodes.push_back(
        {host.joints[joint].name, parent < 0 ? kNoNode : nodeOf[parent], restOf(host.joints, joint, space)});
  }
  return skeleton;
}

/// A role goes by its node's name, so a node that has a role and a namesake is renamed.
MappingOverride rolesOf(std::span<const HostJoint> joints, std::span<const int> order, Skeleton& skeleton) {
  MappingOverride roles{.file = kHostFile, .metresPerUnit = 1.0F, .up = kY};
  for (int node = 0; node < skeleton.size(); ++node) {
    const std::string& role = joints[order[node]].bone;
    if (role.empty()) continue;
    const std::optional<Bone> bone = boneNamed(role);
    if (!bone) {
      std::vector<std::string> known(kBoneCount);
      std::ranges::transform(kBones, known.begin(), boneName);
      rejectJoint(joints, order[node], "has the unknown bone \"" + role + "\"" + suggestion(role, known));
    }
    if (roles.bones[*bone]) rejectJoint(joints, order[node], "is the second to be the bone " + role);
    std::string& name = skeleton.nodes[node].name;
    if (!name.empty() && skeleton.find(name) != node) name += fmt::format("_{}", order[node]);
    roles.bones[*bone] = skeleton.label(node);
  }
  return roles;
}

/// The mapper's advice is for a file.
Avatar mapped(const Model& model, const MappingOverride& roles) {
  try {
    return makeAvatar(model, {roles, false});
  } catch (const Error& error) {
    const std::string message = error.what();
    const std::size_t advice = message.find("name its hands");
    if (advice == std::string::npos) throw;
    throw Error(message.substr(0, advice) + "give its hands, feet and head their bones");
  }
}

/// A wrong space gives a humanoid all the same, but one that moves wrongly.
void checkSpace(const Avatar& avatar, const WarningHandler& onWarning) {
  const Skeleton& skeleton = avatar.model.skeleton;
  const BoneMap& bones = avatar.rig.bones();
  if (nearestAxis(standingDirection(bones, worldPositions(skeleton, skeleton.restPose()))) != kY) {
    fail({kHostFile},
         "it does not stand along the up axis of its space; check that axis, and include any node above the "
         "hips that turns it upright");
  }
  const float height = avatar.physique->height();
  if (!(height > 0.1F && height < 15)) {
    fail({kHostFile}, fmt::format("it would be {:.3g} m tall; check the unit of its space, and include any "
                                  "node above the hips that scales it",
                                  height));
  }
  const bool swapped = readJointName(skeleton.nodes[avatar.rig.carrier(kLeftHand)].name).side == kRight;
  const bool facesBack = bones.has(kLeftToes) && avatar.rig.body().offset(kLeftToes).z < 0;
  if (swapped || facesBack) {
    warn(onWarning, {kHostFile},
         "its left side is on its right, judging by the feet; check the handedness of its space");
  }
}

}  // namespace

std::vector<int> parentsFirst(std::span<const HostJoint> joints) {
  if (joints.empty() || joints.size() > kNodeLimit.most)
    fail({kHostFile}, fmt::format("it has {} joints, and may have 1 to {}", joints.size(), kNodeLimit.most));
  std::vector<int> order;
  std::vector<bool> listed(joints.size());
  for (int joint = 0; joint < std::ssize(joints); ++joint) {
    std::vector<int> unlisted;
    for (int next = joint; next != -1 && !listed[next]; next = joints[next].parent) {
      if (const int parent = joints[next].parent; parent < -1 || parent >= std::ssize(joints))
        rejectJoint(joints, next, fmt::format("has the parent {}, which is no joint; a root has -1", parent));
      if (unlisted.size() == joints.size()) rejectJoint(joints, next, "is its own ancestor; a root has -1");
      unlisted.push_back(next);
    }
    order.insert(order.end(), unlisted.rbegin(), unlisted.rend());
    for (const int added : unlisted) listed[added] = true;
  }
  return order;
}

Avatar hostAvatar(const HostSkeleton& skeleton, std::span<const int> order, const WarningHandler& onWarning) {
  Model model{.file = kHostFile, .format = "host skeleton", .skeleton = nodesOf(skeleton, order)};
  const MappingOverride roles = rolesOf(skeleton.joints, order, model.skeleton);
  for (const std::string& name : skeleton.blendShapes)
    model.morphs.push_back({.name = name, .target = static_cast<int>(model.morphs.size())});

  checkModel(model);
  Avatar avatar = mapped(model, roles);
  checkSpace(avatar, onWarning);
  // The figure that dresses a bare skeleton must not take the place of the host's own face.
  if (!model.morphs.empty() || avatar.rig.bones().has(kJaw)) avatar.face = FaceRig(model, avatar.rig.bones());
  return avatar;
}

}  // namespace gestura::impl
