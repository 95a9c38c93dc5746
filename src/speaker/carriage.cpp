#include "speaker/carriage.hpp"

#include "body/ik/leg.hpp"

namespace gestura::impl::inline speaker {

void Support::standIn(const Body& body, const HumanPose& pose) {
  const PerSide<BoneFrame> feet = footFrames(body, pose);
  const float leg = body.legLength();
  for (const Side side : kSides) {
    joints[side] = body.offset(onSide(side, kLeftUpperLeg)) / leg;
    spans[side] = (pose.hips - feet[side].position) / leg;
  }
  // A leg that was modelled bent stays so.
  stretch = std::min(stretch, glm::distance(body.joint[kLeftUpperLeg], body.joint[kLeftFoot]) / leg);
}

GESTURA_HOT Vec3 followArms(const PerSide<ArmPose>& arms, float reach, float share, Carriage& carriage) {
  const Vec3 apart = (arms[kLeft].wrist - arms[kRight].wrist) * (share / reach);
  const Vec3 both = (arms[kLeft].wrist + arms[kRight].wrist) / (2 * reach);
  // The farther one hand goes out alone, the more the trunk turns after it and leans away to balance it.
  const float far = apart.x * std::abs(apart.x) / (1 + apart.x * apart.x);
  const Vec3 turn = Vec3(0, 14 * apart.x - 9 * apart.z + 20 * far, 6 * apart.y + 13 * far) * kDegree;
  carriage.turn += turn.y;
  carriage.tilt += turn.z;
  // The head inclines with the shoulders, and turns part of the way after that hand.
  carriage.head += Vec3(0, 13 * apart.x, 4 * apart.y) * kDegree;
  // The hips make up for the weight of the arms, and the chest opens as they spread.
  carriage.sway += Vec3(-0.022F * apart.x + 0.012F * apart.y, 0, -0.03F * share * (both.z - 0.13F));
  carriage.lean += share * kDegree * (5 * (both.z - 0.13F) - 2.5F * (both.y + 1) - 6 * (both.x - 0.1F));
  return turn;
}

GESTURA_HOT void keepPath(Vec3 turn, const Body& body, Side side, float reach, ArmPose& arm) {
  const float raised = easeBetween(reach, 0.6F * reach, -arm.wrist.y) *
                       easeBetween(0.5F * reach, 0.8F * reach, glm::length(arm.wrist)) *
                       (1 - saturate(arm.worldFixed));
  const Vec3 lever = body.joint[onSide(side, kLeftUpperArm)] - body.joint[kHips] + asSide(side, arm.wrist);
  arm.wrist = shortOfFullReach(arm.wrist - asSide(side, glm::cross(turn, lever)) * (0.8F * raised),
                               glm::length(arm.wrist), reach);
}

GESTURA_HOT TorsoOffset torsoOf(const Carriage& carriage, const Support& support, const TorsoOffset& others,
                                float standing, float steadyHead) {
  constexpr float kPelvisYaw = 4 * kDegree;  // The free hip comes forward.
  const float weight = carriage.weight * standing;
  const Vec3 chest(carriage.lean, carriage.turn, carriage.tilt + support.shoulderRoll * weight);
  const Vec3 pelvis =
      Vec3(0.35F, 0.68F, 0.25F) * Vec3(carriage.lean, carriage.turn, carriage.tilt) * standing +
      Vec3(0, kPelvisYaw, support.pelvisRoll) * weight;
  const Vec3 spine = chest - pelvis;
  const float breath = carriage.breath * kDegree;
  // The hips go back as the trunk goes forward, which keeps the weight over the feet.
  TorsoOffset offset{
      .hips = (carriage.sway + Vec3(support.shift * carriage.weight, 0, -0.12F * carriage.lean)) * standing,
      .clavicle = {0, 0.3F * breath, 0.9F * breath + carriage.shrug}};
  // The pelvis is as high as the straighter leg can hold it, whose knee never snaps quite straight.
  const Vec3 hips = (offset.hips + others.hips) * Vec3(1, 0, 1);
  const Vec3 turn = pelvis + others.turns[kHips];
  PerSide<float> room;
  for (const Side side : kSides) {
    const Vec3 moved = glm::cross(turn, support.joints[side]);
    const Vec3 span =
        support.spans[side] + hips + support.joints[side] + moved + 0.5F * glm::cross(turn, moved);
    room[side] = support.stretch - span.y - 0.51F * (span.x * span.x + span.z * span.z);
  }
  constexpr float kSoft = 0.004F;
  const float gap = room[kLeft] - room[kRight];
  offset.hips.y += standing * (0.5F * (room[kLeft] + room[kRight] - std::sqrt(gap * gap + kSoft * kSoft)) -
                               std::max(0.0F, others.hips.y));
  offset.turns[kHips] = pelvis;
  offset.turns[kSpine] = spine * Vec3(0.25F, 0.25F, 0.45F) + kX * (0.4F * breath);
  offset.turns[kChest] = spine * Vec3(0.35F, 0.35F, 0.35F) - kX * (0.7F * breath);
  offset.turns[kUpperChest] = spine * Vec3(0.4F, 0.4F, 0.2F) - kX * (0.7F * breath);
  const Vec3 back = (kX * breath - chest) * steadyHead;
  offset.turns[kNeck] = back * Vec3(0.2F, 0.45F, 0.5F);
  offset.turns[kHead] = back - offset.turns[kNeck];
  return offset;
}

void rideOnHips(const TorsoOffset& torso, const Body& body, Side side, ArmPose& arm) {
  const float pinned = saturate(arm.worldFixed);
  const float share = pinned * saturate(2 * arm.contact);
  if (share <= 0) return;
  const Vec3 lever = body.joint[onSide(side, kLeftUpperArm)] + asSide(side, arm.wrist) - body.joint[kHips];
  arm.wrist += asSide(side, torso.hips * body.legLength() + glm::cross(torso.turns[kHips], lever) +
                                glm::cross(torso.turns[kSpine], kY * (0.1F * body.legLength()))) *
               share;
  // It lifts off before it leaves, so that the thumb does not drag through the waist.
  arm.wrist += Vec3(0.1F, 0, 0.04F) * (share * (1 - pinned) * body.legLength());
}

GESTURA_HOT void hangFrom(const Carriage& carriage, const Support& support, Side side, float reach,
                          Vec3 otherHand, float share, ArmPose& arm) {
  const float hanging = share * easeBetween(0.6F * reach, reach, -arm.wrist.y) * (1 - arm.contact);
  const float roll = (carriage.tilt + support.shoulderRoll * carriage.weight) * outward(side);
  // The hip that takes the weight pushes its hand aside, and the hands lag as the shoulders turn.
  Vec3 swing(0.04F * carriage.weight * outward(side) - roll, 0,
             carriage.lean + 0.18F * carriage.turn * outward(side) - 0.012F * carriage.breath);
  swing += Vec3(0.12F * otherHand.x, 0, 0.1F * otherHand.y + 0.06F * otherHand.z);
  // The thigh stops it from swinging in, and it goes round the thigh as it swings forward.
  const float length = glm::length(arm.wrist);
  swing.x = 0.1F * easeBetween(-0.04F, 0.28F, swing.z) - softLimit(-swing.x, 0, 0.045F);
  arm.wrist = glm::normalize(arm.wrist + swing * (hanging * length)) *
              (length * (1 - 0.006F * hanging * std::max(0.0F, otherHand.y)));
  arm.twist -= 12 * kDegree * hanging * (otherHand.y + otherHand.x);
}

}  // namespace gestura::impl::inline speaker
