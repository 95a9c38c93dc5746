#include "body/rig/rig.hpp"

#include <glm/matrix.hpp>

#include "body/mapping/anatomy.hpp"
#include "body/mapping/ik_handles.hpp"
#include "body/mapping/wrist.hpp"
#include "body/rig/t_pose.hpp"

namespace gestura::impl::inline body {

Quat properRotation(const Mat3& axes) {
  const Vec3 z = glm::cross(axes[0], axes[1]);
  const float sign = glm::dot(z, axes[2]) < 0 ? -1.0F : 1.0F;
  if (const float area = glm::dot(z, z); area > 1e-20F && area < 1e30F) {
    const Vec3 unitX = axes[0] * (sign / glm::length(axes[0]));
    const Vec3 unitZ = z * (1 / std::sqrt(area));
    return glm::quat_cast(Mat3(unitX, glm::cross(unitZ, unitX), unitZ));
  }
  return frameFromXY(axes[0] * sign, axes[1] * sign);
}

Rig::Rig(const Model& model, const BoneMap& bones, const Pose& reference)
    : skeleton_(model.skeleton), bones_(bones), tPose_(reference), readFrom_(bones.nodes) {
  const TPoseFit fit = fitTPose(model, bones, reference);
  body_ = fit.body;
  placement_ = fit.placement;
  std::vector<Vec3> positions = worldPositions(skeleton_, reference);
  const PerBone<Vec3> joints = jointPlaces(skeleton_, bones, positions);
  const std::vector<int> parents = anatomicalParents(model, positions, jointNames(model));
  chooseDrives(model, positions, parents);
  addHandles(positions, joints);
  std::ranges::sort(drives_, {}, &Drive::node);
  positions = worldPositions(skeleton_, tPose_);
  for (Drive& drive : drives_)
    drive.offset = fit.straightening[drive.pivot] * (positions[drive.node] - joints[drive.pivot]);
  linkDrives();
  straighten(Pose(tPose_), fit.straightening);
  program_ = DriveProgram(drives_, body_);
}

void Rig::chooseDrives(const Model& model, std::span<const Vec3> positions, std::span<const int> parents) {
  for (const Bone bone : kBones) {
    if (!bones_.has(bone)) continue;
    // The last spine joint also takes the rotations of those that are missing above it.
    Bone turnsAs = bone;
    while (turnsAs >= kSpine && turnsAs < kUpperChest && !bones_.has(static_cast<Bone>(turnsAs + 1))) {
      turnsAs = static_cast<Bone>(turnsAs + 1);
    }
    drives_.push_back({.node = bones_[bone], .bone = turnsAs, .pivot = bone});
  }
  const std::vector<bool> visible = movesVertices(model);
  for (const Side side : kSides) {
    const Bone forearm = onSide(side, kLeftLowerArm);
    const int hand = bones_[onSide(side, kLeftHand)];
    // Where the hand is drawn with the forearm, only that can turn the palm.
    if (hand == kNoNode || (visible[bones_[forearm]] && !visible[hand])) body_.forearmTwistShare[side] = 1;
    addTwistDrives(positions, parents, onSide(side, kLeftUpperArm));
    if (hand != kNoNode) {
      addTwistDrives(positions, parents, forearm);
    } else {
      addPalmDrives(side);
    }
  }
  addFollowers(parents);
}

/// Palm bones bend as the hand would, each about its own joint. The one nearest the middle stands for it.
void Rig::addPalmDrives(Side side) {
  const Bone hand = onSide(side, kLeftHand);
  const std::array<int, kFingerCount> roots = fingerRoots(skeleton_, bones_, side);
  for (const int finger : {0, 4, 1, 3, 2}) {
    if (roots[finger] == kNoNode || std::ranges::count(drives_, roots[finger], &Drive::node) > 0) continue;
    drives_.push_back({.node = roots[finger], .bone = hand, .pivot = hand});
    readFrom_[hand] = roots[finger];
  }
}

void Rig::addTwistDrives(std::span<const Vec3> positions, std::span<const int> parents, Bone bone) {
  const auto next = static_cast<Bone>(bone + 1);
  const Vec3 root = positions[bones_[bone]];
  const Vec3 span = positions[bones_[next]] - root;
  const float length = glm::length(span);
  const bool forearm = asLeft(bone) == kLeftLowerArm;
  for (int node = 0; node < skeleton_.size(); ++node) {
    if (!descendsFrom(parents, node, bones_[bone]) || descendsFrom(parents, node, bones_[next]) ||
        std::ranges::count(drives_, node, &Drive::node) > 0) {
      continue;
    }
    const bool inLine = descendsFrom(parents, bones_[next], node);
    const bool named = readJointName(skeleton_.nodes[node].name).part == Part::Twist;
    const float along = saturate(glm::dot(positions[node] - root, span) / (length * length));
    const float offAxis = glm::length(across(positions[node] - root, span / length)) / length;
    // Twisting a joint that carries the rest of the arm must not move it.
    if (inLine ? offAxis > 0.004F : !named || offAxis > 0.25F) continue;
    const float share = inLine ? std::max(along, 0.7F) : along;
    if (forearm) body_.forearmTwistShare[sideOf(bone)] = 0;
    if (forearm || !inLine) {
      drives_.push_back({.node = node,
                         .bone = bone,
                         .pivot = bone,
                         .twistShare = forearm ? share : (share - 1) * 0.6F,
                         .slides = parents[node] != skeleton_.nodes[node].parent});
    }
    if (!forearm && inLine) readFrom_[bone] = node;
  }
}

void Rig::addFollowers(std::span<const int> parents) {
  for (int node = 0; node < skeleton_.size(); ++node) {
    if (parents[node] == skeleton_.nodes[node].parent) continue;
    for (int leader = node; leader != kNoNode; leader = parents[leader]) {
      const auto found = std::ranges::find(drives_, leader, &Drive::node);
      if (found == drives_.end()) continue;
      Drive follower = *found;
      follower.node = node;
      follower.slides = true;
      if (leader != node) drives_.push_back(follower);
      break;
    }
  }
}

/// A handle that belongs on its joint but rests elsewhere is put there, and turned like it.
void Rig::addHandles(std::span<const Vec3> positions, const PerBone<Vec3>& joints) {
  const std::vector<Mat4> reference = worldMatrices(skeleton_, tPose_);
  for (const IkHandle& handle : findIkHandles(skeleton_, bones_, positions, joints)) {
    std::erase_if(drives_, [&](const Drive& drive) { return drive.node == handle.node; });
    drives_.push_back({.node = handle.node, .bone = handle.bone, .pivot = handle.bone, .slides = true});
    const int parent = skeleton_.nodes[handle.node].parent;
    const Mat4 above = parent == kNoNode ? Mat4(1) : worldMatrices(skeleton_, tPose_)[parent];
    const bool astray = handle.onJoint && glm::distance(positions[handle.node], joints[handle.bone]) > 0.01F;
    const Vec3 place = handle.onJoint ? joints[handle.bone] : positions[handle.node];
    Transform& local = tPose_[handle.node];
    local.translation = transformPoint(glm::inverse(above), place);
    local.rotation = glm::conjugate(properRotation(Mat3(above))) *
                     properRotation(Mat3(reference[astray ? carrier(handle.bone) : handle.node]));
  }
}

void Rig::linkDrives() {
  std::vector<int> driveAtOrAbove(skeleton_.nodes.size(), -1);
  auto next = drives_.begin();
  for (int node = 0; node < skeleton_.size(); ++node) {
    const int parent = skeleton_.nodes[node].parent;
    driveAtOrAbove[node] = parent == kNoNode ? -1 : driveAtOrAbove[parent];
    if (next == drives_.end() || next->node != node) continue;
    Drive& drive = *next;
    drive.above = driveAtOrAbove[node];
    driveAtOrAbove[node] = static_cast<int>(next++ - drives_.begin());
    if (drive.node != bones_[drive.pivot]) continue;  // A twist bone, palm bone, follower or handle.

    const Drive* parentDrive = drive.above < 0 ? nullptr : &drives_[drive.above];
    Bone above = parentOf(drive.pivot);
    while (!bones_.has(above) && (parentDrive == nullptr || parentDrive->pivot != above))
      above = parentOf(above);
    const bool spineless = above == kHips && parentOf(drive.pivot) != kHips;
    drive.slides = drive.pivot == kHips || parentDrive == nullptr || parentDrive->pivot != above || spineless;
    drive.direct = !drive.slides && parentDrive->bone == parentOf(drive.bone) && parentDrive->twistShare == 0;
  }
}

void Rig::straighten(const Pose& reference, const PerBone<Quat>& straightening) {
  const std::vector<Mat4> referenceWorld = worldMatrices(skeleton_, reference);
  const Mat4 toEngine = glm::inverse(placement_.matrix());
  std::vector<Mat4> engine(skeleton_.nodes.size());
  auto next = drives_.begin();
  for (int node = 0; node < skeleton_.size(); ++node) {
    const int parent = skeleton_.nodes[node].parent;
    const Mat4& above = parent == kNoNode ? toEngine : engine[parent];
    Transform& local = tPose_[node];
    if (next != drives_.end() && next->node == node) {
      Drive& drive = *next++;
      const Quat parentAxes = properRotation(Mat3(above));
      const Quat referenceAxes =
          parent == kNoNode ? kNoRotation : properRotation(Mat3(referenceWorld[parent]));
      drive.intoParent = glm::conjugate(parentAxes);
      drive.fromRest = glm::normalize(straightening[drive.pivot] * referenceAxes * local.rotation);
      drive.toParentSpace = glm::inverse(above);
      local.rotation = drive.intoParent * drive.fromRest;
      if (drive.slides)
        local.translation = transformPoint(drive.toParentSpace, body_.joint[drive.pivot] + drive.offset);
    }
    engine[node] = above * toMatrix(local);
  }
  for (const Bone bone : kBones) {
    if (readFrom_[bone] != kNoNode) fromTPose_[bone] = glm::inverse(Mat3(engine[readFrom_[bone]]));
  }
  for (const Side side : kSides) {
    wrists_[side] = transformPoint(glm::inverse(engine[bones_[onSide(side, kLeftLowerArm)]]),
                                   body_.joint[onSide(side, kLeftHand)]);
  }
}

int Rig::carrier(Bone bone) const {
  if (asLeft(bone) == kLeftHand && readFrom_[bone] != kNoNode) return readFrom_[bone];
  if (!bones_.has(bone) && (bone == kNeck || asLeft(bone) == kLeftShoulder)) bone = kUpperChest;
  while (!bones_.has(bone)) bone = parentOf(bone);
  return bones_[bone];
}

Vec3 Rig::placeOf(Bone bone, std::span<const Mat4> world) const {
  if (bones_.has(bone) || asLeft(bone) != kLeftHand) return {world[carrier(bone)][3]};
  return transformPoint(world[bones_[parentOf(bone)]], wrists_[sideOf(bone)]);
}

Bone Rig::leader(int node) const {
  for (; node != kNoNode; node = skeleton_.nodes[node].parent) {
    const auto drive = std::ranges::find(drives_, node, &Drive::node);
    if (drive != drives_.end()) return drive->pivot;
  }
  return kHips;
}

BoneFrames Rig::readFrames(std::span<const Transform> pose) const {
  return framesIn(worldMatrices(skeleton_, pose));
}

GESTURA_HOT BoneFrames Rig::framesIn(std::span<const Mat4> world) const {
  BoneFrames frames;
  for (const Bone bone : kBones) {
    const BoneFrame& parent = frames[parentOf(bone)];
    if (readFrom_[bone] == kNoNode) {
      frames[bone] = {parent.toWorld(body_.offset(bone)), parent.rotation};
      continue;
    }
    const Quat turn = properRotation(Mat3(world[readFrom_[bone]]) * fromTPose_[bone]);
    frames[bone] = {placement_.toLocal(placeOf(bone, world)), glm::conjugate(placement_.rotation) * turn};
  }
  // A bone points at its child, even where an unmapped joint between them took part of the turn.
  const auto aim = [&](Bone bone) {
    const auto child = static_cast<Bone>(bone + 1);
    BoneFrame& frame = frames[bone];
    frame.rotation =
        rotationBetween(frame.rotation * body_.offset(child), frames[child].position - frame.position) *
        frame.rotation;
  };
  for (const Bone child : {kChest, kUpperChest, kHead}) {
    const Bone bone = parentOf(child);
    if (bones_.has(bone) && bones_.has(child) && skeleton_.nodes[bones_[child]].parent != bones_[bone])
      aim(bone);
  }
  for (const Side side : kSides) {
    for (const Bone left : {kLeftShoulder, kLeftUpperArm, kLeftLowerArm, kLeftUpperLeg, kLeftLowerLeg}) {
      if (bones_.has(onSide(side, left))) aim(onSide(side, left));
    }
  }
  return frames;
}

HumanPose Rig::read(std::span<const Transform> pose) const { return poseOf(readFrames(pose)); }

}  // namespace gestura::impl::inline body
