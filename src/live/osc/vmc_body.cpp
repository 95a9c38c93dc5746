#include "live/osc/vmc_body.hpp"

#include <algorithm>

namespace gestura::live::osc {
namespace {

constexpr float kAdultArm = 0.55F;

bool isZero(Vec3 v) { return glm::length(v) < 1e-5F; }

bool isAcross(Vec3 a, Vec3 b) { return glm::length(glm::cross(a, b)) > 0.15F * glm::dot(a, a); }

Vec3 nearestAxis(Vec3 v) {
  const Vec3 size = glm::abs(v);
  const int largest = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
  Vec3 axis(0);
  axis[largest] = v[largest] < 0 ? -1 : 1;
  return axis;
}

/// The avatar with every bone, in the root's parent.
class Figure {
 public:
  explicit Figure(const VmcAvatar& avatar) : sent_(avatar.bones) {
    // Some senders give rotations alone.
    const bool isMeasured = std::any_of(sent_.begin() + 1, sent_.end(),
                                        [](const auto& bone) { return bone && !isZero(bone->position); });
    for (int bone = 0; bone < kUnityBoneCount; ++bone) {
      const UnityBoneFacts& facts = unityBones()[bone];
      Placing local = sent_[bone].value_or(Placing());
      if (isZero(local.position) && !(isMeasured && (facts.isOptional || sent_[bone])))
        local.position = facts.offset;
      offsets_[bone] = local.position;
      world_[bone] = (facts.parent < 0 ? avatar.root : world_[facts.parent]) * local;
    }
    size_ = (glm::length(offsets_[kLowerArm]) + glm::length(offsets_[kHand])) / kAdultArm;
    isNormalised_ = std::ranges::all_of(
        std::array{kHead, kLowerLeg, kHand, onSide(1, kLowerLeg), onSide(1, kHand)}, [&](UnityBone bone) {
          return glm::dot(offsets_[bone], glm::normalize(unityBones()[bone].offset)) >=
                 0.7F * glm::length(offsets_[bone]);
        });
  }

  /// 1 for an adult's arms.
  float size() const { return size_; }
  bool has(UnityBone bone) const { return sent_[bone].has_value(); }
  Vec3 at(UnityBone bone) const { return world_[bone].position; }

  /// A point that turns with a bone, given for an adult in a T-pose.
  Vec3 near(UnityBone bone, Quat turn, Vec3 place) const { return at(bone) + turn * place * size_; }

  /// From the T-pose with the palms down. A bone's own axes may lie any way, but the knuckles show how.
  std::optional<Quat> handTurn(int side) const {
    const Quat own = world_[onSide(side, kHand)].rotation;
    if (isNormalised_) return own;
    const auto offset = [&](UnityBone bone) { return offsets_[onSide(side, bone)]; };
    Vec3 along = offset(kIndex) + offset(kMiddle) + offset(kRing) + offset(kLittle);
    along = isZero(along) ? handAxis(side) : glm::normalize(along);
    const float palm = std::max(glm::length(offset(kIndex)), 0.03F * size_);
    Vec3 thumbward = offset(kIndex) - offset(has(onSide(side, kLittle)) ? kLittle : kMiddle);
    if (!isAcross(along * palm, thumbward)) thumbward = offset(kThumb);
    if (!isAcross(along * palm, thumbward)) return std::nullopt;
    const Vec3 x = side == 0 ? along : -along;
    return own * rotationWith(x, glm::cross(thumbward, x));
  }

  Vec3 handDirection(int side) const { return world_[onSide(side, kHand)].rotation * handAxis(side); }

  /// From looking straight ahead. Without eyes, the head's axes are taken to lie as the chest's do.
  std::optional<Quat> headTurn() const {
    if (isNormalised_) return world_[kHead].rotation;
    const auto line = [&](UnityBone bone) { return offsets_[bone] - offsets_[onSide(1, bone)]; };
    const Vec3 up = nearestAxis(offsets_[kHead]);
    const Vec3 left = nearestAxis(line(!isZero(line(kEye)) ? kEye : has(kShoulder) ? kShoulder : kUpperArm));
    if (!isAcross(up, left)) return std::nullopt;
    return world_[kHead].rotation * rotationWith(left, up);
  }

  std::optional<Vec3> toes(int side) const {
    if (!isZero(offsets_[onSide(side, kToes)])) return at(onSide(side, kToes));
    if (!isNormalised_) return std::nullopt;
    const UnityBone foot = onSide(side, kFoot);
    return near(foot, world_[foot].rotation, unityBones()[kToes].offset);
  }

  /// In the order of packs/devices/vmc.json. None unless it sends fingers.
  std::vector<TrackedJoint> handJoints(int side) const {
    constexpr float kLastBone = 0.88F;  // Of the one before. VMC has no tips.
    const auto isThere = [&](int bone) { return sent_[bone].has_value() && !isZero(offsets_[bone]); };
    const int thumb = onSide(side, kThumb);
    if (!isThere(onSide(side, kIndex)) && !isThere(onSide(side, kMiddle))) return {};
    const Vec3 wrist = at(onSide(side, kHand));
    std::vector<TrackedJoint> joints(1);
    const auto add = [&](bool isKnown, Vec3 point) {
      joints.push_back(
          {arrayOf(point - wrist), {}, isKnown ? JointTracking::Tracked : JointTracking::NotTracked});
    };
    for (int first = thumb; first <= onSide(side, kLittle); first += 3) {
      for (int bone = first; bone < first + 3; ++bone) add(isThere(bone), world_[bone].position);
      add(isThere(first + 2), world_[first + 2] * (offsets_[first + 2] * kLastBone));
    }
    return joints;
  }

 private:
  /// The hand is taken to lie along the same one of its axes as the forearm does.
  Vec3 handAxis(int side) const { return nearestAxis(offsets_[onSide(side, kHand)]); }

  const PerUnityBone<std::optional<Placing>>& sent_;
  PerUnityBone<Vec3> offsets_{};
  PerUnityBone<Placing> world_;
  float size_ = 1;
  bool isNormalised_ = false;  ///< No bone is rotated in the T-pose.
};

}  // namespace

JointsState bodyOf(const VmcAvatar& avatar) {
  if (std::ranges::none_of(avatar.bones, [](const auto& bone) { return bone.has_value(); }))
    return {.face = {avatar.weights}};
  const Figure figure(avatar);
  if (figure.size() < 1e-3F) return {.state = SkeletonTracking::NotTracked};
  // Capture believes only bones of a human size.
  const float size = figure.size() / avatar.scale.y;
  const Vec3 scale = avatar.scale * (size < 0.4F || size > 1.6F ? size : 1);

  JointsState body{
      .leftHand = figure.handJoints(0), .rightHand = figure.handJoints(1), .face = {avatar.weights}};
  const auto add = [&](std::optional<Vec3> point) {
    body.joints.push_back(point ? TrackedJoint{arrayOf((*point - avatar.offset) / scale)}
                                : TrackedJoint{.state = JointTracking::NotTracked});
  };
  const auto addNear = [&](UnityBone bone, std::optional<Quat> turn, Vec3 place) {
    add(turn ? std::optional(figure.near(bone, *turn, place)) : std::nullopt);
  };

  // In the order of packs/devices/vmc.json.
  const std::optional<Quat> head = figure.headTurn();
  add(figure.at(kHips));
  add(figure.at(kChest));
  add((figure.at(kUpperArm) + figure.at(onSide(1, kUpperArm))) / 2.0F);
  add(head ? figure.near(kHead, *head, {0, 0.06F, 0}) : figure.at(kHead));
  addNear(kHead, head, {0, 0.05F, 0.1F});
  for (const int side : {0, 1}) {
    const UnityBone hand = onSide(side, kHand);
    addNear(kHead, head, onSide(side, {0.07F, 0.05F, 0}));
    add(figure.at(onSide(side, kUpperArm)));
    // An arm that is not sent hangs, and does not stand out in a T.
    const bool hasArm = figure.has(onSide(side, kUpperArm));
    const auto ofArm = [&](Vec3 point) { return hasArm ? std::optional(point) : std::nullopt; };
    const std::optional<Quat> palm = hasArm ? figure.handTurn(side) : std::nullopt;
    add(ofArm(figure.at(onSide(side, kLowerArm))));
    add(ofArm(figure.at(hand)));
    if (palm) body.joints.back().orientation = arrayOf(glm::normalize(*palm));
    add(ofArm(palm ? figure.near(hand, *palm, onSide(side, {0.06F, 0, 0}))
                   : figure.near(hand, kUnturned, 0.06F * figure.handDirection(side))));
    addNear(hand, palm, onSide(side, {0.09F, 0, 0.03F}));
    addNear(hand, palm, onSide(side, {0.09F, 0, -0.03F}));
    for (const UnityBone bone : {kUpperLeg, kLowerLeg, kFoot}) add(figure.at(onSide(side, bone)));
    add(figure.toes(side));
  }

  // The root may be anywhere, and an avatar on high heels must not leave a person floating.
  const float ankle = std::min(figure.at(kFoot).y, figure.at(onSide(1, kFoot)).y);
  const float leg = glm::distance(figure.at(kUpperLeg), figure.at(kLowerLeg)) +
                    glm::distance(figure.at(kLowerLeg), figure.at(kFoot));
  const float floor = std::clamp(avatar.root.position.y, ankle - 0.13F * leg, ankle - 0.04F * leg);
  body.floorPlane = {0, 1, 0, (avatar.offset.y - floor) / scale.y};
  return body;
}

}  // namespace gestura::live::osc
