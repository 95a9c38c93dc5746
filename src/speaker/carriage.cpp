#include "speaker/carriage.hpp"

namespace gestura::impl::inline speaker {
namespace {

// At a weight of 1.
constexpr float kPelvisRoll = 6 * kDegree;
constexpr float kShoulderRoll = -2.8F * kDegree;
constexpr float kPelvisYaw = 4 * kDegree;  // The free hip comes forward.

}  // namespace

GESTURA_HOT Vec3 followArms(const PerSide<ArmPose>& arms, float reach, float share, Carriage& carriage) {
  const Vec3 apart = (arms[kLeft].wrist - arms[kRight].wrist) * (share / reach);
  const Vec3 both = (arms[kLeft].wrist + arms[kRight].wrist) / (2 * reach);
  const Vec3 turn = Vec3(0, 14 * apart.x - 9 * apart.z, 6 * apart.y) * kDegree;
  carriage.turn += turn.y;
  carriage.tilt += turn.z;
  // The head inclines with the shoulders, and turns part of the way after a hand that goes out.
  carriage.head += Vec3(0, 24 * apart.x, 6 * apart.y) * kDegree;
  // The hips make up for the weight of the arms, and the chest opens as they spread.
  carriage.sway += Vec3(-0.022F * apart.x + 0.012F * apart.y, 0, -0.03F * share * (both.z - 0.13F));
  carriage.lean += share * kDegree * (2.5F * (both.z - 0.13F) - 1.5F * (both.y + 1) - 2 * (both.x - 0.1F));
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

GESTURA_HOT TorsoOffset torsoOf(const Carriage& carriage, const Body& body, float standing,
                                float steadyHead) {
  const float weight = carriage.weight * standing;
  const Vec3 chest(carriage.lean, carriage.turn, carriage.tilt + kShoulderRoll * weight);
  const Vec3 pelvis =
      Vec3(0.35F, 0.72F, 0.4F) * Vec3(carriage.lean, carriage.turn, carriage.tilt) * standing +
      Vec3(0, kPelvisYaw, kPelvisRoll) * weight;
  const Vec3 spine = chest - pelvis;
  const float breath = carriage.breath * kDegree;
  // The hips go back as the trunk goes forward, which keeps the weight over the feet.
  TorsoOffset offset{
      .hips = (carriage.sway + Vec3(0.048F * carriage.weight, 0, -0.12F * carriage.lean)) * standing,
      .clavicle = {0, 0.3F * breath, 0.9F * breath + carriage.shrug}};
  // The pelvis sinks by as much as its roll and sway would stretch a leg, whose knee would snap straight.
  const Vec2 away(offset.hips.x, offset.hips.z);
  const float halfWidth = 1.1F * body.joint[kLeftUpperLeg].x / body.legLength();
  offset.hips.y -= 0.002F * standing +
                   halfWidth * std::sqrt(pelvis.z * pelvis.z + 0.0012F * standing * standing) +
                   0.5F * glm::dot(away, away) + 0.03F * pelvis.y * pelvis.y;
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
  const float share = saturate(arm.worldFixed) * saturate(2 * arm.contact);
  if (share <= 0) return;
  const Vec3 lever = body.joint[onSide(side, kLeftUpperArm)] + asSide(side, arm.wrist) - body.joint[kHips];
  arm.wrist += asSide(side, torso.hips * body.legLength() + glm::cross(torso.turns[kHips], lever) +
                                glm::cross(torso.turns[kSpine], kY * (0.1F * body.legLength()))) *
               share;
}

void addBearing(const Speaker& speaker, float share, Carriage& carriage) {
  carriage.lean += share * speaker.stoop * (speaker.stoop > 0 ? 20.0F : 6.0F) * kDegree;
  carriage.sway += Vec3(0, -0.012F, 0.025F) * (share * std::max(0.0F, speaker.stoop));
  carriage.head.x -= (2.5F + 12 * speaker.chin) * kDegree * share;
}

GESTURA_HOT void hangFrom(const Carriage& carriage, Side side, float reach, Vec3 otherHand, float share,
                          ArmPose& arm) {
  const float hanging = share * easeBetween(0.6F * reach, reach, -arm.wrist.y) * (1 - arm.contact);
  const float roll = (carriage.tilt + kShoulderRoll * carriage.weight) * outward(side);
  // The hip that takes the weight pushes its hand aside, and the hands lag as the shoulders turn.
  const Vec3 swing(0.03F * carriage.weight * outward(side) - roll, 0,
                   carriage.lean + 0.25F * carriage.turn * outward(side) - 0.012F * carriage.breath);
  const Vec3 echo(0.12F * otherHand.x, 0, 0.1F * otherHand.y + 0.06F * otherHand.z);
  const float length = glm::length(arm.wrist);
  arm.wrist = glm::normalize(arm.wrist + (swing + echo) * (hanging * length)) *
              (length * (1 - 0.015F * hanging * std::max(0.0F, otherHand.y)));
  arm.twist -= 12 * kDegree * hanging * (otherHand.y + otherHand.x);
}

}  // namespace gestura::impl::inline speaker
