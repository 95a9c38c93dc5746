#include "gesture/asset/keypoint.hpp"

#include <limits>

#include "body/ik/avoidance.hpp"
#include "body/ik/pinch.hpp"

namespace gestura::impl::inline gesture {
namespace {

/// The elbow falls down and back, and comes out as the hand crosses the body.
float naturalSwivel(Vec3 wrist) {
  const Vec3 direction = unitOr(wrist, -kY);
  return swivelTowards(wrist, {0.3F + 0.9F * std::max(0.0F, -direction.x), -0.85F, -0.45F});
}

/// The shoulder rises with the elbow and comes forward with the reach.
Vec3 clavicleFor(const ArmLengths& lengths, const ArmPose& arm, float shrug) {
  const Vec3 upperArm = solveArm(lengths, arm).elbow / lengths.upper;
  const float raised = std::max(0.0F, angleBetween(upperArm, -kY) - 15 * kDegree);
  return {0, -7 * kDegree * upperArm.z - 4 * kDegree * shrug,
          -3 * kDegree + 0.16F * raised + 24 * kDegree * shrug};
}

float wristStrain(const ArmPose& arm) {
  const auto beyond = [](float angle, float comfortable) {
    return std::pow(std::max(0.0F, std::abs(angle) - comfortable * kDegree), 2.0F);
  };
  return beyond(arm.twist, 80) + beyond(arm.extension, 50) + 2 * beyond(arm.deviation - 5 * kDegree, 20);
}

/// Arms move with the chest, so only the head's turn changes where a hand must go.
HumanPose withHeadTurned(HumanPose pose, const Body& body, Vec3 head) {
  addOffset(torsoOf({.head = head}), body.legLength(), pose);
  return pose;
}

Vec3 indexTipFromWrist(const Physique& physique, const ArmSpace& space, const ArmPose& arm) {
  constexpr std::size_t kIndexTip = 2;
  const SolvedArm solved = solveArm({physique.body, kLeft}, arm);
  const HandProbes probes(physique, kLeft, space, arm, solved);
  return space.pointFromWorld(probes.centres[kIndexTip]) - solved.wrist;
}

}  // namespace

ArmPose solveKeypoint(const Physique& physique, const HumanPose& stance, const Keypoint& key) {
  const ArmLengths lengths(physique.body, kLeft);
  const Trunk trunk(physique.body, withHeadTurned(stance, physique.body, key.head));
  const Landmark landmark = physique.landmark(key.place, kLeft);
  const Vec3 goal = trunk[landmark.bone].toWorld(landmark.local) + key.offset * physique.size();
  const Quat hand = frameFromXY(key.fingers, -key.palm);

  ArmPose arm{.fingers = key.shape};
  keepPinches(physique.body, kLeft, closedIfNear(pinchGaps(physique.body, kLeft, key.shape)), arm.fingers);
  const float toMiddle = 0.55F * lengths.hand;
  Vec3 fromWrist = hand * kX * (key.fingertip ? lengths.hand : toMiddle);
  // The shoulder follows the arm, and a strained wrist gives way, so the pose settles over a few rounds.
  for (int round = 0; round < (key.fingertip ? 5 : 3); ++round) {
    const ArmSpace space(physique.body, trunk, kLeft, arm.clavicle);
    const Vec3 wrist = space.pointFromWorld(goal) - fromWrist;
    arm.wrist =
        unitOr(wrist, -kY) * softLimit(glm::length(wrist), 0.93F * lengths.reach(), 0.99F * lengths.reach());

    const float natural = naturalSwivel(arm.wrist) + key.elbow;
    float lowestCost = std::numeric_limits<float>::infinity();
    ArmPose trial = arm;
    for (int step = -15; step <= 30; ++step) {
      const float lift = 2 * kDegree * static_cast<float>(step);
      trial.swivel = natural + lift;
      trial.twist = 0;
      orientHand(lengths, hand, trial);
      const float sunk =
          std::max(0.0F, elbowIntrusion(physique, trunk, space, solveArm(lengths, trial), 0).depth);
      const float cost = lift * lift + wristStrain(trial) + 600 * sunk * sunk;
      if (cost >= lowestCost) continue;
      lowestCost = cost;
      arm = trial;
    }
    limitWrist(arm);
    fromWrist =
        key.fingertip ? indexTipFromWrist(physique, space, arm) : solveArm(lengths, arm).hand * kX * toMiddle;
    arm.clavicle = clavicleFor(lengths, arm, key.shrug);
  }
  return arm;
}

TorsoOffset torsoOf(const Keypoint& key) {
  constexpr Vec3 kTiltIsNegativeZ{1, 1, -1};
  TorsoOffset offset;
  for (const Bone bone : {kSpine, kChest, kUpperChest})
    offset.turns[bone] = key.chest * kTiltIsNegativeZ / 3.0F;
  offset.turns[kNeck] = key.head * kTiltIsNegativeZ * 0.4F;
  offset.turns[kHead] = key.head * kTiltIsNegativeZ * 0.6F;
  // The hips go back to keep the weight over the feet.
  offset.turns[kHips].x = key.bow;
  offset.hips.z = -0.16F * key.bow;
  return offset;
}

ArmPose hangingArm(const Body& body) {
  ArmPose arm{.wrist = glm::normalize(Vec3(0.10F, -1, 0.13F)) * (0.978F * body.armLength(kLeft)),
              .twist = 2 * kDegree,
              .deviation = 4 * kDegree,
              .extension = -2 * kDegree,
              .clavicle = {0, 0, -3 * kDegree},
              .fingers = relaxedHand()};
  arm.swivel = swivelTowards(arm.wrist, {0.35F, 0, -1});
  return arm;
}

Vec3 arcBetween(Vec3 from, Vec3 to) {
  // Away from the shoulder, as a limb swings, and a little outwards and upwards.
  const Vec3 bias = unitOr(from + to, kZ) + Vec3(0.35F, 0.35F, 0);
  const Vec3 sideways = across(bias, unitOr(to - from, kY));
  return sideways * (0.11F * glm::distance(from, to) / std::max(glm::length(sideways), 0.5F));
}

}  // namespace gestura::impl::inline gesture
