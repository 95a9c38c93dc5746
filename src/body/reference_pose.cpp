#include "body/reference_pose.hpp"

namespace gestura::impl {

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
