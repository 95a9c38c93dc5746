#include "body/rig/t_pose.hpp"

#include <limits>

#include "body/mapping/wrist.hpp"
#include "body/model/reference_pose.hpp"

namespace gestura::impl::inline body {
namespace {

/// Knuckles are never quite in a row, so a hand that is off by less is taken as modelled.
constexpr float kNegligible = 4 * kDegree;

/// Works in the reference pose turned upright to face +Z, where a T-posed rig needs no correction.
class TPoseFitter {
 public:
  TPoseFitter(const Model& model, const BoneMap& bones, const Pose& reference)
      : model_(model),
        bones_(bones),
        children_(model.skeleton.childLists()),
        world_(worldMatrices(model.skeleton, reference)),
        positions_(worldPositions(model.skeleton, reference)),
        joints_(jointPlaces(model.skeleton, bones, positions_)),
        holdsMesh_(positions_.size()) {
    for (const Mesh& mesh : model.meshes) {
      if (mesh.node != kNoNode) holdsMesh_[mesh.node] = true;
    }
    correction_.fill(kNoRotation);
    const Vec3 standing = standingDirection(bones, positions_);
    up_ = angleBetween(standing, nearestAxis(standing)) < 20 * kDegree ? nearestAxis(standing)
                                                                       : glm::normalize(standing);
    Vec3 left = across(at(kLeftUpperLeg) - at(kRightUpperLeg) + at(kLeftUpperArm) - at(kRightUpperArm), up_);
    if (angleBetween(left, nearestAxis(left)) < 5 * kDegree) left = across(nearestAxis(left), up_);
    facing_ = frameFromXY(left, up_);
    for (Vec3& position : positions_) position = glm::conjugate(facing_) * position;
    for (Vec3& joint : joints_) joint = glm::conjugate(facing_) * joint;
  }

  TPoseFit fit() {
    for (const Side side : kSides) {
      straightenArm(side);
      straightenHand(side);
      straightenLeg(side);
    }
    TPoseFit result;
    placeJoints(result.body);
    for (const Side side : kSides) {
      placeFingers(result.body, side);
      placeToes(result.body, side);
    }
    placeHead(result.body);

    const float soles = soleHeight();
    const float ankle = std::min(at(kLeftFoot).y, at(kRightFoot).y) - soles;
    const Vec3 origin(at(kHips).x,
                      std::min(result.body.joint[kLeftFoot].y, result.body.joint[kRightFoot].y) - ankle,
                      at(kHips).z);
    moveBy(result.body, -origin);
    // A reference that lies on its back says nothing about where the model stands.
    if (up_.y > 0.99F) result.placement = {facing_ * Vec3(origin.x, soles, origin.z), facing_};
    for (const Bone bone : kBones) result.straightening[bone] = correction_[bone] * glm::conjugate(facing_);
    return result;
  }

 private:
  Vec3 at(Bone bone) const { return joints_[bone]; }
  bool has(Bone bone) const { return bones_.has(bone) || asLeft(bone) == kLeftHand; }

  /// The descendant of `bone` that lies farthest along `direction`, from the bone's joint.
  std::optional<Vec3> farthestBelow(Bone bone, Vec3 direction) const {
    std::optional<Vec3> best;
    std::vector<int> open = children_[bones_[bone]];
    while (!open.empty()) {
      const int node = open.back();
      open.pop_back();
      if (holdsMesh_[node]) continue;
      open.insert(open.end(), children_[node].begin(), children_[node].end());
      const Vec3 offset = positions_[node] - at(bone);
      if (glm::dot(offset, direction) > (best ? glm::dot(*best, direction) : 1e-3F)) best = offset;
    }
    return best;
  }

  /// Adds the shortest turn that takes `direction`, in the reference, to `goal`.
  static Quat aimed(Quat correction, Vec3 direction, Vec3 goal) {
    return rotationBetween(correction * direction, goal) * correction;
  }

  void straightenArm(Side side) {
    const Bone upper = onSide(side, kLeftUpperArm);
    const Bone lower = onSide(side, kLeftLowerArm);
    const Vec3 out = outward(side) * kX;
    const Vec3 forearm = at(onSide(side, kLeftHand)) - at(lower);
    Quat turn = aimed(kNoRotation, at(lower) - at(upper), out);
    // A clearly bent elbow shows its hinge. A slight bend counts only if it is about where it should be.
    const float bend = angleBetween(turn * forearm, out);
    const float roll = signedAngle(turn * forearm, kZ, out);
    if (bend > 30 * kDegree || (bend > 8 * kDegree && std::abs(roll) < 50 * kDegree)) {
      turn = glm::angleAxis(roll, out) * turn;
    }
    correction_[upper] = turn;
    correction_[lower] = aimed(turn, forearm, out);
  }

  /// The first joint that the rig has of a finger.
  std::optional<Bone> knuckle(Side side, int finger) const {
    for (int segment = 0; segment < 3; ++segment) {
      if (bones_.has(fingerBone(side, finger, segment))) return fingerBone(side, finger, segment);
    }
    return std::nullopt;
  }

  /// From a finger bone's joint to the next joint or the tip.
  std::optional<Vec3> fingerSpan(Bone bone, Vec3 roughly) const {
    for (auto next = static_cast<Bone>(bone + 1);
         next < kBoneCount && parentOf(next) == next - 1 && isFinger(next);
         next = static_cast<Bone>(next + 1)) {
      if (bones_.has(next)) return at(next) - at(bone);
    }
    for (const int child : children_[bones_[bone]]) {
      const Vec3 span = positions_[child] - at(bone);
      if (glm::length(span) > 1e-3F && angleBetween(span, roughly) < 100 * kDegree) return span;
    }
    return std::nullopt;
  }

  void straightenHand(Side side) {
    const Bone hand = onSide(side, kLeftHand);
    const Vec3 out = outward(side) * kX;
    Quat turn = correction_[onSide(side, kLeftLowerArm)];
    std::vector<Vec3> knuckles;
    Vec3 along(0);
    for (int finger = 1; finger < kFingerCount; ++finger) {
      if (const auto bone = knuckle(side, finger)) along += knuckles.emplace_back(at(*bone) - at(hand));
    }
    const bool hasPalm =
        knuckles.size() >= 2 &&
        (bones_.has(hand) || glm::length(along) > 1e-3F * glm::distance(at(hand), at(parentOf(hand))));
    if (hasPalm && angleBetween(turn * along, out) > kNegligible) turn = aimed(turn, along, out);

    float roll = 0;
    if (knuckles.size() >= 2 && glm::distance(knuckles.front(), knuckles.back()) > 1e-3F) {
      roll = signedAngle(turn * (knuckles.front() - knuckles.back()), kZ, out);
    } else if (const auto thumb = knuckle(side, 0)) {
      // A thumb may hang well below the palm's plane, so it only reveals a palm that faces another way.
      const Vec3 tip =
          at(*thumb) - at(hand) + farthestBelow(*thumb, glm::conjugate(turn) * out).value_or(Vec3(0));
      roll = signedAngle(turn * tip, kZ, out);
      roll = std::abs(roll) < 65 * kDegree ? 0 : std::round(roll / (kPi / 2)) * (kPi / 2);
    }
    const float square = std::round(roll / (kPi / 2)) * (kPi / 2);
    if (std::abs(roll - square) < kNegligible) roll = square;
    correction_[hand] = glm::angleAxis(roll, out) * turn;
    if (bones_.has(hand)) {
      bindTwist_[side] = -roll * outward(side);
    } else {  // The forearm carries the palm.
      correction_[parentOf(hand)] = glm::angleAxis(roll, out) * correction_[parentOf(hand)];
    }

    for (int finger = 0; finger < kFingerCount; ++finger) {
      const Vec3 goal = fingerDirection(side, finger);
      Quat carried = correction_[hand];
      for (int segment = 0; segment < 3; ++segment) {
        const Bone bone = fingerBone(side, finger, segment);
        if (bones_.has(bone)) {
          if (const auto span = fingerSpan(bone, glm::conjugate(carried) * goal))
            carried = aimed(carried, *span, goal);
        }
        correction_[bone] = carried;
      }
    }
  }

  static Vec3 fingerDirection(Side side, int finger) {
    return finger == 0 ? glm::normalize(outward(side) * kX + kZ) : outward(side) * kX;
  }

  void straightenLeg(Side side) {
    const Bone upper = onSide(side, kLeftUpperLeg);
    const Bone lower = onSide(side, kLeftLowerLeg);
    const Bone foot = onSide(side, kLeftFoot);
    correction_[upper] = aimed(kNoRotation, at(lower) - at(upper), -kY);
    correction_[lower] = aimed(correction_[upper], at(foot) - at(lower), -kY);
    // A modelled foot stands flat however wide the stance. Mocap skeletons splay the whole leg, foot and all.
    const float splay = signedAngle(at(foot) - at(upper), -kY, kZ);
    if (model_.meshes.empty() && std::abs(splay) > 12 * kDegree)
      correction_[foot] = glm::angleAxis(splay, kZ);
    correction_[onSide(side, kLeftToes)] = correction_[foot];
  }

  void placeJoints(Body& body) const {
    for (const Bone bone : kBones) {
      body.present[bone] = has(bone);
      Bone above = parentOf(bone);
      while (!has(above)) above = parentOf(above);
      if (bone == kHips) {
        body.joint[bone] = at(bone);
      } else {
        body.joint[bone] =
            body.joint[above] + (has(bone) ? correction_[above] * (at(bone) - at(above)) : Vec3(0));
      }
    }
    for (const Bone bone : {kNeck, kLeftShoulder, kRightShoulder}) {
      if (!bones_.has(bone)) body.joint[bone] = body.joint[bone + 1];
    }
    for (const Side side : kSides) body.bindTwist[side] = bindTwist_[side];
  }

  void placeFingers(Body& body, Side side) const {
    const Bone hand = onSide(side, kLeftHand);
    const float scale = body.armLength(side) / standard_.armLength(side);
    for (int finger = 0; finger < kFingerCount; ++finger) {
      const Bone first = fingerBone(side, finger, 0);
      const Vec3 direction = fingerDirection(side, finger);
      const auto standardLength = [&](int segment) {
        const Vec3 end =
            segment < 2 ? standard_.joint[first + segment + 1] : standard_.fingertip[side][finger];
        return glm::distance(standard_.joint[first + segment], end);
      };
      const std::optional<Bone> root = knuckle(side, finger);
      if (!root) body.joint[first] = body.joint[hand] + standard_.offset(first) * scale;
      int last = 0;  // The last segment that has a real joint; those before the first sit on it.
      for (int segment = 0; segment < 3; ++segment) {
        if (root && first + segment < *root) body.joint[first + segment] = body.joint[*root];
        if (bones_.has(static_cast<Bone>(first + segment))) last = segment;
      }
      float remaining = 0;
      for (int segment = last; segment < 3; ++segment) remaining += standardLength(segment);
      float stretch = scale;
      if (last > 0 && body.lengthTo(static_cast<Bone>(first + last)) > 0) {
        stretch = body.lengthTo(static_cast<Bone>(first + last)) / standardLength(last - 1);
      }
      if (root) {
        const auto end = static_cast<Bone>(first + last);
        const auto span = fingerSpan(end, glm::conjugate(correction_[end]) * direction);
        if (span) stretch = std::clamp(glm::length(*span) / remaining, stretch / 2, stretch * 1.5F);
      }
      Vec3 position = body.joint[first + last];
      for (int segment = last; segment < 3; ++segment) {
        body.joint[first + segment] = position;
        position += direction * standardLength(segment) * stretch;
      }
      body.fingertip[side][finger] = position;
    }
  }

  /// From the ankle to the foremost vertex of the rigid parts on a foot.
  std::optional<Vec3> frontOfParts(Bone foot) const {
    std::optional<Vec3> front;
    for (const Mesh& mesh : model_.meshes) {
      if (!isRigidPartOf(mesh, foot)) continue;
      for (const Vec3 vertex : mesh.positions) {
        const Vec3 offset = glm::conjugate(facing_) * transformPoint(world_[mesh.node], vertex) - at(foot);
        if (offset.z > front.value_or(Vec3(0)).z) front = offset;
      }
    }
    return front;
  }

  void placeToes(Body& body, Side side) const {
    const Bone foot = onSide(side, kLeftFoot);
    const Bone toes = onSide(side, kLeftToes);
    const float scale = body.legLength() / standard_.legLength();
    Vec3 tip = (standard_.toeTip[side] - standard_.joint[foot]) * scale;
    if (const auto farthest = farthestBelow(foot, kZ)) tip = correction_[foot] * *farthest;
    if (const auto front = frontOfParts(foot); front && !bones_.has(toes)) tip.z = std::max(tip.z, front->z);
    if (!bones_.has(toes)) body.joint[toes] = body.joint[foot] + tip * Vec3(0.68F, 1, 0.68F);
    const Vec3 ball = body.offset(toes);
    body.toeTip[side] = body.joint[foot] + (tip.z > 1.15F * ball.z ? tip : ball * Vec3(1.45F, 1, 1.45F));
  }

  void placeHead(Body& body) const {
    const float standardHeight = standard_.headTop.y - standard_.joint[kHead].y;
    const float byBody =
        body.legLength() / standard_.legLength() / 2 + body.armLength() / standard_.armLength() / 2;
    float scale = byBody;
    if (const auto top = farthestBelow(kHead, kY))
      scale = std::clamp(top->y / standardHeight, 0.95F * byBody, 1.2F * byBody);
    const auto estimate = [&](Vec3 place) {
      return body.joint[kHead] + (place - standard_.joint[kHead]) * scale;
    };
    body.headTop = estimate(standard_.headTop);
    for (const Bone bone : {kJaw, kLeftEye, kRightEye}) {
      if (!bones_.has(bone)) body.joint[bone] = estimate(standard_.joint[bone]);
    }
  }

  bool isRigidPartOf(const Mesh& mesh, Bone bone) const {
    return mesh.skin < 0 && mesh.node != kNoNode &&
           (mesh.node == bones_[bone] || model_.skeleton.isAncestor(bones_[bone], mesh.node));
  }

  /// The height of the lowest vertex of the skins, or of the rigid parts below the knees.
  float lowestVertex(bool skinned) const {
    float lowest = std::numeric_limits<float>::infinity();
    for (const Mesh& mesh : model_.meshes) {
      const auto carries = [&](Bone bone) { return isRigidPartOf(mesh, bone); };
      if (skinned ? mesh.skin < 0
                  : std::ranges::none_of(std::array{kLeftLowerLeg, kLeftFoot, kRightLowerLeg, kRightFoot},
                                         carries))
        continue;
      const std::vector<Mat4> matrices = vertexMatrices(model_, mesh, world_);
      for (std::size_t i = 0; i < matrices.size(); ++i)
        lowest = std::min(lowest, glm::dot(transformPoint(matrices[i], mesh.positions[i]), up_));
    }
    return lowest;
  }

  /// The floor in the reference: under the skin of the feet, else at the origin, else under their rigid
  /// parts, else just under their joints.
  float soleHeight() const {
    const float ankle = std::min(at(kLeftFoot).y, at(kRightFoot).y);
    const float leg = glm::distance(at(kLeftUpperLeg), at(kLeftFoot));
    float lowestJoint = ankle;
    for (const Bone foot : {kLeftFoot, kRightFoot}) {
      lowestJoint = std::min(lowestJoint, at(foot).y + farthestBelow(foot, -kY).value_or(Vec3(0)).y);
    }
    const auto underMesh = [&](bool skinned) -> std::optional<float> {
      const float lowest = lowestVertex(skinned);
      if (!(lowest < ankle && lowest > ankle - 0.6F * leg)) return std::nullopt;
      return std::abs(lowest) < 0.01F * leg ? 0 : lowest;
    };
    if (const auto sole = underMesh(true)) return *sole;
    if (lowestJoint > -0.02F * leg && ankle > 0.03F * leg && ankle < 0.3F * leg) return 0;
    return underMesh(false).value_or(std::min(lowestJoint - 0.015F * leg, ankle - 0.07F * leg));
  }

  static void moveBy(Body& body, Vec3 offset) {
    for (Vec3& joint : body.joint) joint += offset;
    for (const Side side : kSides) {
      for (Vec3& tip : body.fingertip[side]) tip += offset;
      body.toeTip[side] += offset;
    }
    body.headTop += offset;
  }

  const Model& model_;
  const BoneMap& bones_;
  const Body standard_ = standardBody();
  std::vector<std::vector<int>> children_;
  std::vector<Mat4> world_;
  std::vector<Vec3> positions_;
  PerBone<Vec3> joints_;
  std::vector<bool> holdsMesh_;
  Vec3 up_ = kY;
  Quat facing_ = kNoRotation;
  PerBone<Quat> correction_;
  PerSide<float> bindTwist_{};
};

}  // namespace

TPoseFit fitTPose(const Model& model, const BoneMap& bones, const Pose& reference) {
  return TPoseFitter(model, bones, reference).fit();
}

}  // namespace gestura::impl::inline body
