#include "body/model/reference_pose.hpp"

#include "body/mapping/wrist.hpp"

namespace gestura::impl::inline body {

namespace {

bool holdsArmsOut(const Skeleton& skeleton, const BoneMap& bones, const Pose& pose) {
  const PerBone<Vec3> joints = jointPlaces(skeleton, bones, worldPositions(skeleton, pose));
  const Vec3 left = joints[kLeftUpperArm] - joints[kRightUpperArm];
  return std::ranges::all_of(std::array{kLeftLowerArm, kLeftHand, kRightLowerArm, kRightHand},
                             [&](Bone bone) {
                               const Vec3 span = joints[bone] - joints[parentOf(bone)];
                               return angleBetween(span, left * outward(sideOf(bone))) < 15 * kDegree;
                             });
}

/// The turn about `up` that makes the figure in `from` face as that in `to` does, judging by a pair of
/// joints.
Quat headingChange(const BoneMap& bones, Bone left, std::span<const Mat4> from, std::span<const Mat4> to,
                   Vec3 up) {
  const auto leftward = [&](std::span<const Mat4> at) {
    return Vec3(at[bones[left]][3] - at[bones[mirrored(left)]][3]);
  };
  return glm::angleAxis(signedAngle(leftward(from), leftward(to), up), up);
}

void setWorldRotation(const Skeleton& skeleton, int node, Quat rotation, Pose& pose) {
  const int parent = skeleton.nodes[node].parent;
  const Quat above =
      parent == kNoNode ? kNoRotation : toTransform(worldMatrices(skeleton, pose)[parent]).rotation;
  pose[node].rotation = glm::conjugate(above) * rotation;
}

/// The straightest frame may still lean and look aside. The trunk is stood up, and the head is held as it is
/// on average.
void straightenTrunk(const Skeleton& skeleton, const BoneMap& bones, const std::vector<Pose>& survey,
                     Pose& pose) {
  const std::vector<Mat4> world = worldMatrices(skeleton, pose);
  const Vec3 up = nearestAxis(standingDirection(bones, worldPositions(skeleton, pose)));
  const Quat head = toTransform(world[bones[kHead]]).rotation;
  Quat sum = head;
  for (const Pose& other : survey) {
    if (uprightness(skeleton, bones, other) < kUpright) continue;
    const std::vector<Mat4> at = worldMatrices(skeleton, other);
    const Quat held =
        headingChange(bones, kLeftUpperArm, at, world, up) * toTransform(at[bones[kHead]]).rotation;
    sum += glm::dot(held, head) < 0 ? -held : held;
  }
  if (const int spine = bones[kSpine]; spine != kNoNode) {
    constexpr float kUprightLean = 5 * kDegree;  // Skeletons that stand straight differ by as much.
    const Vec3 trunk((world[bones[kLeftUpperArm]][3] + world[bones[kRightUpperArm]][3]) / 2.0F -
                     world[spine][3]);
    const float lean = std::max(angleBetween(trunk, up), kUprightLean);
    const Quat raise = blend(kNoRotation, rotationBetween(trunk, up), 1 - kUprightLean / lean);
    setWorldRotation(skeleton, spine, raise * toTransform(world[spine]).rotation, pose);
  }
  setWorldRotation(skeleton, bones[kHead], glm::normalize(sum), pose);
}

/// Even the straightest frame of a walk has a foot in the air. Each takes the tilt that it has when it is
/// lowest.
void flattenFeet(const Skeleton& skeleton, const BoneMap& bones, const std::vector<Pose>& survey,
                 Pose& pose) {
  const std::vector<Mat4> world = worldMatrices(skeleton, pose);
  const Vec3 up = nearestAxis(standingDirection(bones, worldPositions(skeleton, pose)));
  for (const Side side : kSides) {
    const int foot = bones[onSide(side, kLeftFoot)];
    const int toes = bones[onSide(side, kLeftToes)];
    if (toes == kNoNode) continue;
    const auto height = [&](const std::vector<Mat4>& at) {
      return glm::dot(Vec3(at[foot][3] + at[toes][3]), up);
    };
    const Pose& lowest = *std::ranges::min_element(
        survey, {}, [&](const Pose& other) { return height(worldMatrices(skeleton, other)); });
    const std::vector<Mat4> planted = worldMatrices(skeleton, lowest);
    const float footLength = glm::distance(world[foot][3], world[toes][3]);
    const bool standing = uprightness(skeleton, bones, lowest) > kUpright / 2;
    if (!standing || height(world) - height(planted) < 0.1F * footLength) continue;
    const Quat heading = headingChange(bones, kLeftUpperLeg, planted, world, up);
    setWorldRotation(skeleton, foot, heading * toTransform(planted[foot]).rotation, pose);
    pose[toes].rotation = lowest[toes].rotation;
  }
}

}  // namespace

Pose referencePose(const Model& model, const BoneMap& bones) {
  const Skeleton& skeleton = model.skeleton;
  Pose bound = bindPose(model);
  float bestScore = uprightness(skeleton, bones, bound);
  if (bestScore >= kUpright) {
    if (model.clips.empty() || !model.meshes.empty() || model.declaredBones) return bound;
    // Converters add this frame where the zero pose has splayed legs, and level the head in it too.
    Pose first = spreadPoses(model, 1).front();
    return uprightness(skeleton, bones, first) > bestScore + 0.02F && holdsArmsOut(skeleton, bones, first)
               ? first
               : bound;
  }
  const std::vector<Pose> survey = spreadPoses(model, kPosesToSurvey);
  const Pose* straightest = nullptr;
  for (const Pose& pose : survey) {
    const float score = uprightness(skeleton, bones, pose);
    if (score <= bestScore + 1e-3F) continue;
    bestScore = score;
    straightest = &pose;
  }
  if (straightest == nullptr) return bound;
  Pose pose = *straightest;
  if (holdsArmsOut(skeleton, bones, pose)) return pose;
  flattenFeet(skeleton, bones, survey, pose);
  if (bestScore >= kUpright) straightenTrunk(skeleton, bones, survey, pose);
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

}  // namespace gestura::impl::inline body
