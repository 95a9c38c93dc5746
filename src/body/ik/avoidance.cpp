#include "body/ik/avoidance.hpp"

#include <limits>

namespace gestura::impl {
namespace {

/// Blends the ways out of several overlaps, the deepest counting most.
class Escape {
 public:
  /// A gap to keep is a cushion: the push builds up across it, and so comes more gently.
  Escape(float allowed, float softness)
      : allowed_(allowed), softness_(softness + 2 * std::max(0.0F, -allowed)) {}

  bool matters(float depth) {
    deepest_ = std::max(deepest_, depth);
    return depth > allowed_;
  }

  void add(float depth, Vec3 normal) {
    const float excess = depth - allowed_;
    const float push = excess < softness_ ? excess * excess / (2 * softness_) : excess - softness_ / 2;
    sum_ += normal * (push * excess * excess);
    weight_ += excess * excess;
  }

  Intrusion result() const { return {deepest_, weight_ > 0 ? sum_ / weight_ : Vec3(0)}; }

 private:
  float allowed_;
  float softness_;
  float deepest_ = -std::numeric_limits<float>::infinity();
  Vec3 sum_{0};
  float weight_ = 0;
};

GESTURA_HOT void addSphere(const Physique& physique, const Trunk& trunk, Vec3 centre, float radius,
                           Escape& escape) {
  for (const Volume& volume : physique.volumes) {
    const BoneFrame& frame = trunk[volume.bone];
    const SurfaceDistance surface = distanceTo(volume, frame.toLocal(centre));
    const float depth = radius - surface.distance;
    if (escape.matters(depth)) escape.add(depth, frame.rotation * surface.normal);
  }
}

/// In the hand's frame.
GESTURA_HOT Vec3 fingertip(const Body& body, Side side, const ArmPose& arm, int finger) {
  const Bone first = fingerBone(side, finger, 0);
  Vec3 tip = asSide(side, body.offset(first));
  Quat turn = kNoRotation;
  for (int segment = 0; segment < 3; ++segment) {
    const Vec3 end = segment < 2 ? body.joint[first + segment + 1] : body.fingertip[side][finger];
    turn *= fromRotationVector(arm.fingers[3 * finger + segment]);
    tip += turn * (kX * std::abs(end.x - body.joint[first + segment].x));
  }
  return tip;
}

Vec3 nearestOnSegment(Vec3 point, Vec3 from, Vec3 to) {
  const Vec3 span = to - from;
  return from + span * saturate(glm::dot(point - from, span) / std::max(glm::dot(span, span), 1e-9F));
}

}  // namespace

void Trunk::placeTorso(const Body& body, const HumanPose& pose) {
  spine[kHips] = {pose.hips, pose.rotation[kHips]};
  for (const Bone bone : {kSpine, kChest, kUpperChest})
    spine[bone] = childFrame(body, pose, bone, spine[bone - 1]);
  for (const Side side : kSides)
    thighs[side] = childFrame(body, pose, onSide(side, kLeftUpperLeg), spine[kHips]);
}

void Trunk::placeHead(const Body& body, const HumanPose& pose) {
  for (const Bone bone : {kNeck, kHead}) spine[bone] = childFrame(body, pose, bone, spine[bone - 1]);
}

HandProbes::HandProbes(const Physique& physique, Side side, const ArmSpace& space, const ArmPose& arm,
                       const SolvedArm& solved)
    : centres{Vec3(0), asSide(side, physique.body.offset(fingerBone(side, 2, 0))),
              fingertip(physique.body, side, arm, 1), fingertip(physique.body, side, arm, 4)},
      thickness(physique.handRadius) {
  for (Vec3& centre : centres)
    centre = space.pointToWorld(solved.wrist + solved.hand * centre * physique.handScale);
}

Intrusion elbowIntrusion(const Physique& physique, const Trunk& trunk, const ArmSpace& space,
                         const SolvedArm& solved, float allowed) {
  Escape escape(allowed, kPushSoftness * physique.size());

  for (const Vec3 centre : {solved.elbow, (solved.elbow + solved.wrist) / 2.0F}) {
    addSphere(physique, trunk, space.pointToWorld(centre), physique.elbowRadius, escape);
  }
  return escape.result();
}

Intrusion handIntrusion(const Physique& physique, const Trunk& trunk, const HandProbes& hand, float allowed) {
  Escape escape(allowed, kPushSoftness * physique.size());
  for (std::size_t i = 0; i < hand.centres.size(); ++i) {
    addSphere(physique, trunk, hand.centres[i], HandProbes::kRadii[i] * hand.thickness, escape);
  }
  return escape.result();
}

Intrusion handsIntrusion(const PerSide<HandProbes>& hands, float allowed) {
  const float thickness = hands[kLeft].thickness + hands[kRight].thickness;
  Escape escape(allowed, thickness);  // Hands meet at twice the speed that either meets the body.
  for (const Side side : kSides) {
    const auto& other = hands[opposite(side)].centres;
    for (std::size_t i = 0; i < other.size(); ++i) {
      const Vec3 probe = hands[side].centres[i];
      // The other hand is its palm and, from there, its fingers.
      for (const auto& [from, to] :
           {std::pair(other[0], other[1]), {other[1], (other[2] + other[3]) / 2.0F}}) {
        const Vec3 apart = probe - nearestOnSegment(probe, from, to);
        const float distance = glm::length(apart);
        const float depth = thickness * (0.4F + HandProbes::kRadii[i] / 2) - distance;
        if (escape.matters(depth))
          escape.add(depth,
                     apart * (outward(side) / std::sqrt(distance * distance + thickness * thickness / 4)));
      }
    }
  }
  return escape.result();
}

void shiftWrist(const ArmLengths& lengths, Vec3 shift, ArmPose& arm) {
  const float before = glm::length(arm.wrist);

  const Vec3 moved = arm.wrist + shift;
  // Near full reach a millimetre at the wrist is a centimetre at the elbow.
  const float room = easeBetween(lengths.reach(), 0.8F * lengths.reach(), before);
  const Vec3 swung = unitOr(moved, -kY) * std::lerp(before, glm::length(moved), room);
  arm.wrist = shortOfFullReach(swung, before, lengths.reach());
}

PerSide<SolvedArm> keepHandsClear(const Physique& physique, const Trunk& trunk, PerSide<ArmPose>& arms) {
  const Body& body = physique.body;
  const PerSide<ArmLengths> lengths{{{body, kLeft}, {body, kRight}}};
  const PerSide<ArmSpace> spaces{
      {{body, trunk, kLeft, arms[kLeft].clavicle}, {body, trunk, kRight, arms[kRight].clavicle}}};
  for (const Side side : kSides) {
    const float reach = lengths[side].reach();
    arms[side].wrist = shortOfFullFold(arms[side].wrist, 0.3F * reach, 0.24F * reach);
  }
  PerSide<SolvedArm> solved{solveArm(lengths[kLeft], arms[kLeft]), solveArm(lengths[kRight], arms[kRight])};
  const PerSide<HandProbes> hands{{{physique, kLeft, spaces[kLeft], arms[kLeft], solved[kLeft]},
                                   {physique, kRight, spaces[kRight], arms[kRight], solved[kRight]}}};

  const bool near = glm::distance(hands[kLeft].centres[1], hands[kRight].centres[1]) <
                    3 * lengths[kLeft].hand * physique.handScale;
  const float allowed = std::max(arms[kLeft].handOverlap, arms[kRight].handOverlap);
  const Vec3 parting = near ? handsIntrusion(hands, allowed).escape / 2.0F : Vec3(0);
  for (const Side side : kSides) {
    const Vec3 escape =
        handIntrusion(physique, trunk, hands[side], arms[side].bodyOverlap).escape + parting * outward(side);
    if (escape == Vec3(0)) continue;
    shiftWrist(lengths[side], spaces[side].directionFromWorld(escape), arms[side]);
    solved[side] = solveArm(lengths[side], arms[side]);
  }
  return solved;
}

}  // namespace gestura::impl
