#include "body/reference_pose.hpp"

#include <glm/matrix.hpp>

namespace gestura::impl {
namespace {

/// Some BVH files keep their bone lengths in position channels and leave every offset at zero.
void restoreCollapsedBones(const Model& model, Pose& pose) {
  if (model.clips.empty()) return;
  for (const NodeTrack& track : model.clips.front().tracks) {
    const bool collapsed = pose[track.node].translation == Vec3(0) && !track.translation.values.empty();
    if (collapsed && model.skeleton.nodes[track.node].parent != kNoNode) {
      pose[track.node].translation = track.translation.values.front();
    }
  }
}

void takeBindRotations(const Skeleton& skeleton, const Skin& skin, std::vector<bool>& done, Pose& pose) {
  std::vector<int> slot(pose.size(), -1);
  for (std::size_t i = 0; i < skin.joints.size(); ++i) slot[skin.joints[i]] = static_cast<int>(i);
  for (const int node : skin.joints) {
    const int parent = skeleton.nodes[node].parent;
    if (done[node] || parent == kNoNode || slot[parent] < 0) continue;
    const Transform bound =
        toTransform(skin.inverseBind[slot[parent]] * glm::inverse(skin.inverseBind[slot[node]]));
    // Exporters give unweighted joints arbitrary matrices, which betray themselves by the wrong offset.
    const float offset = glm::length(pose[node].translation);
    if (!(glm::distance(bound.translation, pose[node].translation) < 0.02F * offset)) continue;
    if (bound.scale.x * pose[node].scale.x < 0 || pose[node].scale.y < 0 || pose[node].scale.z < 0) continue;
    if (angleBetween(bound.rotation, pose[node].rotation) > 0.5F * kDegree)
      pose[node].rotation = bound.rotation;
    done[node] = true;
  }
}

}  // namespace

Pose bindPose(const Model& model) {
  Pose pose = model.skeleton.restPose();
  if (model.declaredBones) return pose;
  if (model.skins.empty()) restoreCollapsedBones(model, pose);
  std::vector<bool> done(pose.size());
  for (const Skin& skin : model.skins) takeBindRotations(model.skeleton, skin, done, pose);
  return pose;
}

std::vector<Pose> spreadPoses(const Model& model, int most) {
  std::vector<Pose> poses;
  if (model.clips.empty()) return poses;
  const Clip& clip = model.clips.front();
  const int count = clip.duration > 0 ? most : 1;
  poses.reserve(count);
  for (int i = 0; i < count; ++i) {
    poses.push_back(
        samplePose(model.skeleton, clip, clip.duration * static_cast<float>(i) / static_cast<float>(count)));
  }
  return poses;
}

float uprightness(const Skeleton& skeleton, const BoneMap& bones, const Pose& pose) {
  const std::vector<Vec3> positions = worldPositions(skeleton, pose);
  const auto from = [&](Bone a, Bone b) {
    return unitOr(positions[bones[b]] - positions[bones[a]], Vec3(0));
  };
  const Vec3 up = unitOr(from(kLeftUpperLeg, kLeftUpperArm) + from(kRightUpperLeg, kRightUpperArm), Vec3(0));
  const Vec3 left = from(kRightUpperLeg, kLeftUpperLeg);
  float worst =
      std::min(glm::dot(from(kRightUpperArm, kLeftUpperArm), left), glm::dot(from(kHips, kHead), up));
  worst = std::min(worst, glm::length(glm::cross(left, up)));
  for (const Side side : kSides) {
    worst = std::min(worst, glm::dot(from(onSide(side, kLeftLowerLeg), onSide(side, kLeftUpperLeg)), up));
    worst = std::min(worst, glm::dot(from(onSide(side, kLeftFoot), onSide(side, kLeftLowerLeg)), up));
  }
  return worst;
}

Vec3 standingDirection(const BoneMap& bones, std::span<const Vec3> positions) {
  return positions[bones[kHead]] - (positions[bones[kLeftFoot]] + positions[bones[kRightFoot]]) / 2.0F;
}

Vec3 nearestAxis(Vec3 direction) {
  const Vec3 size = glm::abs(direction);
  const Vec3 axis = size.y >= size.x && size.y >= size.z ? kY : size.z >= size.x ? kZ : kX;
  return glm::dot(axis, direction) < 0 ? -axis : axis;
}

}  // namespace gestura::impl
