#include "body/ik/avoidance.hpp"

#include "core/simd/scalar.hpp"

namespace gestura::impl::inline body {

#include "body/ik/avoidance.inc"

namespace {

GESTURA_HOT void addToVolumes(const Physique& physique, const Trunk& trunk, Vec3 centre, float radius,
                              Escape& escape) {
  for (const Volume& volume : physique.volumes) addSphere(volume, trunk[volume.bone], centre, radius, escape);
}

/// In the hand's frame.
GESTURA_HOT Vec3 fingertip(const Body& body, Side side, const ArmPose& arm, int finger) {
  const Vec3 lengths = fingerLengths(body, side, finger);
  Vec3 tip(0);
  for (int bone = 2; bone >= 0; --bone)
    tip = fromRotationVector(arm.fingers[3 * finger + bone]) * (tip + kX * lengths[bone]);
  return asSide(side, body.offset(fingerBone(side, finger, 0))) + tip;
}

}  // namespace

Vec3 fingerLengths(const Body& body, Side side, int finger) {
  const Vec3* joints = &body.joint[fingerBone(side, finger, 0)];
  return glm::abs(Vec3(joints[1].x, joints[2].x, body.fingertip[side][finger].x) -
                  Vec3(joints[0].x, joints[1].x, joints[2].x));
}

Trunk::Trunk(const Body& body, const HumanPose& pose) {
  spine[kHips] = {pose.hips, pose.rotation[kHips]};
  for (const Bone bone : {kSpine, kChest, kUpperChest, kNeck, kHead})
    spine[bone] = childFrame(body, pose, bone, spine[bone - 1]);
  for (const Side side : kSides)
    thighs[side] = childFrame(body, pose, onSide(side, kLeftUpperLeg), spine[kHips]);
}

HandProbes::HandProbes(const Physique& physique, Side side, const ArmSpace& space, const ArmPose& arm,
                       const SolvedArm& solved)
    : centres{Vec3(0), asSide(side, physique.body.offset(fingerBone(side, 2, 0))),
              fingertip(physique.body, side, arm, 1), fingertip(physique.body, side, arm, 4)},

      elbow(space.pointToWorld(solved.elbow)),
      thickness(physique.handRadius) {
  for (Vec3& point : centres)
    point = space.pointToWorld(solved.wrist + solved.hand * point * physique.handScale);
}

std::array<Vec3, 6> outerJoints(const Physique& physique, Side side, const ArmSpace& space,
                                const ArmPose& arm, const SolvedArm& solved) {
  const auto at = [&](int finger, int bones) {
    Vec3 point(0);
    for (int bone = bones - 1; bone >= 0; --bone)
      point = fromRotationVector(arm.fingers[3 * finger + bone]) *
              (point + asSide(side, physique.body.offset(fingerBone(side, finger, bone + 1))));
    point += asSide(side, physique.body.offset(fingerBone(side, finger, 0)));
    return space.pointToWorld(solved.wrist + solved.hand * point * physique.handScale);
  };
  return {at(0, 1), at(0, 2), at(1, 0), at(1, 1), at(1, 2), at(4, 2)};
}

Intrusion elbowIntrusion(const Physique& physique, const Trunk& trunk, const ArmSpace& space,
                         const SolvedArm& solved, float allowed) {
  Escape escape(allowed, kPushSoftness * physique.size());
  for (const Vec3 centre : {solved.elbow, (solved.elbow + solved.wrist) / 2.0F})
    addToVolumes(physique, trunk, space.pointToWorld(centre), physique.elbowRadius, escape);
  return {escape.deepest, escape.way()};
}

GESTURA_HOT Intrusion handIntrusion(const Physique& physique, const Trunk& trunk, const HandProbes& hand,
                                    float allowed, std::span<const Vec3> joints, float jointRadius) {
  Escape escape(allowed, kPushSoftness * physique.size());
  const float far = 0.16F * physique.size();
  escape.deepest = -far;
  float extent = 0;
  for (const Vec3 centre : hand.centres) extent = std::max(extent, glm::distance(centre, hand.centres[1]));
  for (const Volume& volume : physique.volumes) {
    const BoneFrame& frame = trunk[volume.bone];
    if (distanceTo(volume, frame.toLocal(hand.centres[1])).distance > far + extent + hand.thickness) continue;
    for (std::size_t i = 0; i < hand.centres.size(); ++i)
      addSphere(volume, frame, hand.centres[i], kProbeRadii[i] * hand.thickness, escape);
    for (const Vec3 joint : joints) addSphere(volume, frame, joint, jointRadius * hand.thickness, escape);
  }
  return {escape.deepest, escape.way()};
}

Intrusion handsIntrusion(const PerSide<HandProbes>& hands, float allowed) {
  Escape escape(allowed,
                2 * hands[kLeft].thickness);  // Hands meet at twice the speed that either meets the body.
  for (const Side side : kSides) addOtherHand(hands[side], hands[opposite(side)], outward(side), escape);
  return {escape.deepest, escape.way()};
}

Intrusion forearmsIntrusion(const Physique& physique, const PerSide<HandProbes>& hands, float allowed) {
  Escape escape(allowed, physique.forearmRadius());
  for (const Side side : kSides)
    addOtherForearm(physique, hands[side], hands[opposite(side)], outward(side), escape);
  return {escape.deepest, escape.way()};
}

}  // namespace gestura::impl::inline body
