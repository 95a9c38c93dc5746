#include "body/ik/arm.hpp"

#include "core/simd/scalar.hpp"

namespace gestura::impl::inline body {
namespace {

/// Where the elbow points at zero swivel: "down", carried by the shortest turn from the middle of the arm's
/// range. Any such rule fails in one direction; this one's lies inside the back.
Vec3 unswivelledElbow(Vec3 toWrist) {
  const float closeness = 1 + glm::dot(kMiddleOfReach, toWrist);
  if (closeness < 1e-4F) return -kY;
  return glm::normalize(-kY + (kMiddleOfReach + toWrist) * (toWrist.y / closeness));
}

float softRange(float value, float knee, float limit, float allowed) {
  if (std::abs(value) <= knee * kDegree) return value;
  const float extra = std::max(0.0F, std::abs(allowed) - knee * kDegree);
  const float reached = softLimit(std::abs(value), knee * kDegree + extra,
                                  std::max(limit * kDegree, (knee + 5) * kDegree + extra));
  return std::copysign(reached, value);
}

/// `allowed` is a twist, a deviation and an extension.
void limitWristTo(Vec3 allowed, ArmPose& arm) {
  arm.twist = softRange(arm.twist, 85, 105, allowed.x);
  arm.deviation = arm.deviation > 0 ? softRange(arm.deviation, 25, 38, allowed.y)
                                    : softRange(arm.deviation, 15, 25, allowed.y);
  arm.extension = softRange(arm.extension, 55, 75, allowed.z);
}

}  // namespace

#include "body/ik/arm.inc"

float swivelTowards(Vec3 wrist, Vec3 direction) {
  const Vec3 toWrist = unitOr(wrist, -kY);
  constexpr float kUsualSwivel = 0.8F;
  return nearestTurn(signedAngle(unswivelledElbow(toWrist), direction, toWrist), kUsualSwivel);
}

void orientHand(const ArmLengths& lengths, Quat orientation, ArmPose& arm) {
  const Quat local = glm::conjugate(solveArm(lengths, arm).lower) * orientation;
  arm.twist = nearestTurn(twistAngle(local, kX), arm.twist);
  const Vec3 bend = toRotationVector(aboutX(-arm.twist) * local);
  arm.deviation = bend.y;
  arm.extension = bend.z;
}

void limitWrist(ArmPose& arm, const ArmPose& allowed) {
  limitWristTo({allowed.twist, allowed.deviation, allowed.extension}, arm);
}

GESTURA_HOT void turnWrist(Vec3 angles, ArmPose& arm) {
  const Vec3 before(arm.twist, arm.deviation, arm.extension);
  arm.twist += angles.x;
  arm.deviation += angles.y;
  arm.extension += angles.z;
  limitWristTo(before, arm);
}

void shareTwist(const Body& body, Side side, ArmPose& arm) {
  arm.forearmRoll = body.forearmTwistShare[side] * (arm.twist - body.bindTwist[side]);
}

GESTURA_HOT Vec3 shoulderInChest(const Body& body, Side side, Vec3 clavicle) {
  return asSide(side, body.offset(onSide(side, kLeftShoulder))) +
         fromRotationVector(clavicle) * asSide(side, body.offset(onSide(side, kLeftUpperArm)));
}

GESTURA_HOT ArmPose measureArm(const Body& body, const BoneFrames& frames, Side side) {
  const BoneFrame& chest = frames[kUpperChest];
  const auto position = [&](Bone left) {
    return asSide(side, chest.toLocal(frames[onSide(side, left)].position));
  };
  const auto rotation = [&](Bone left) {
    return asSide(side, glm::conjugate(chest.rotation) * frames[onSide(side, left)].rotation);
  };

  ArmPose arm;
  arm.clavicle = toRotationVector(rotation(kLeftShoulder));
  const Vec3 shoulder = shoulderInChest(body, side, arm.clavicle);
  arm.wrist = position(kLeftHand) - shoulder;

  // A straight arm's joints do not show where its elbow points, but the upper arm's rotation does.
  const Vec3 elbow = position(kLeftLowerArm) - shoulder;
  const float flexion = angleBetween(elbow, arm.wrist - elbow);
  const float byHinge =
      swivelTowards(arm.wrist, rotation(kLeftUpperArm) * -kZ + unitOr(elbow, Vec3(0)) * 0.5F);
  const float byJoints = nearestTurn(swivelTowards(arm.wrist, elbow), byHinge);
  arm.swivel = std::lerp(byHinge, byJoints, easeBetween(2 * kDegree, 14 * kDegree, flexion));

  const ArmLengths lengths(body, side);
  orientHand(lengths, rotation(kLeftHand), arm);
  const SolvedArm solved = solveArm(lengths, arm);
  arm.upperRoll = twistAngle(glm::conjugate(solved.upper) * rotation(kLeftUpperArm), kX);
  arm.forearmRoll = twistAngle(glm::conjugate(solved.lower) * rotation(kLeftLowerArm), kX);
  for (int i = 0; i < kFingerBoneCount; ++i) {
    const auto bone = static_cast<Bone>(kLeftThumbMetacarpal + i);
    arm.fingers[i] = toRotationVector(glm::conjugate(rotation(parentOf(bone))) * rotation(bone));
  }
  return arm;
}

void poseArm(const Body& body, Side side, const ArmPose& arm, HumanPose& pose) {
  int bone = onSide(side, kLeftShoulder);
  for (const Quat rotation : armRotations(arm, solveArm({body, side}, arm)))
    pose.rotation[bone++] = asSide(side, rotation);
  for (const Vec3 joint : arm.fingers) pose.rotation[bone++] = asSide(side, fromRotationVector(joint));
}

void unwrap(ArmPose& arm, const ArmPose& previous) {
  for (float ArmPose::* angle :
       {&ArmPose::swivel, &ArmPose::upperRoll, &ArmPose::forearmRoll, &ArmPose::twist}) {
    arm.*angle = nearestTurn(arm.*angle, previous.*angle);
  }
}

}  // namespace gestura::impl::inline body
