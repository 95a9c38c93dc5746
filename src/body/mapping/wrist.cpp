#include "body/mapping/wrist.hpp"

namespace gestura::impl::inline body {
namespace {

Vec3 forearmEnd(const Skeleton& skeleton, const BoneMap& bones, std::span<const Vec3> positions, Side side) {
  const std::array<int, kFingerCount> roots = fingerRoots(skeleton, bones, side);
  Vec3 sum(0);
  float count = 0;
  for (const int root : std::span(roots).subspan(1)) {
    if (root == kNoNode) continue;
    sum += positions[root];
    ++count;
  }
  if (count > 0) return sum / count;

  const int forearm = bones[onSide(side, kLeftLowerArm)];
  const Vec3 elbow = positions[forearm];
  const Vec3 upperArm = elbow - positions[bones[onSide(side, kLeftUpperArm)]];
  constexpr float kUsualForearm = 0.9F;  // In upper arms.
  Vec3 end = elbow + upperArm * kUsualForearm;
  float farthest = 0.7F * glm::length(upperArm);  // Any nearer is a twist bone or the middle of a mesh.
  for (int node = forearm + 1; node < skeleton.size(); ++node) {
    const float length = glm::distance(positions[node], elbow);
    if (skeleton.nodes[node].parent != forearm || length <= farthest || length > 2 * glm::length(upperArm))
      continue;
    farthest = length;
    end = positions[node];
  }
  return end;
}

}  // namespace

std::array<int, kFingerCount> fingerRoots(const Skeleton& skeleton, const BoneMap& bones, Side side) {
  std::array<int, kFingerCount> knuckles{};
  for (int finger = 0; finger < kFingerCount; ++finger) {
    const Bone first = fingerBone(side, finger, 0);
    knuckles[finger] = bones.has(first) ? bones[first] : bones[fingerBone(side, finger, 1)];
  }
  const int forearm = bones[onSide(side, kLeftLowerArm)];
  const auto isOfOneFinger = [&](int node) {
    const auto carries = [&](int knuckle) {
      return knuckle != kNoNode && skeleton.isAncestor(node, knuckle);
    };
    return node != kNoNode && skeleton.isAncestor(forearm, node) &&
           std::ranges::count_if(knuckles, carries) == 1;
  };
  std::array<int, kFingerCount> roots = knuckles;
  for (int& root : roots) {
    while (root != kNoNode && isOfOneFinger(skeleton.nodes[root].parent)) root = skeleton.nodes[root].parent;
  }
  return roots;
}

PerBone<Vec3> jointPlaces(const Skeleton& skeleton, const BoneMap& bones, std::span<const Vec3> positions) {
  PerBone<Vec3> places{};
  for (const Bone bone : kBones) {
    if (bones.has(bone)) {
      places[bone] = positions[bones[bone]];
    } else if (asLeft(bone) == kLeftHand) {
      places[bone] = forearmEnd(skeleton, bones, positions, sideOf(bone));
    }
  }
  return places;
}

}  // namespace gestura::impl::inline body
