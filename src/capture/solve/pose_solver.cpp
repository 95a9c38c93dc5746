#include "capture/solve/pose_solver.hpp"

#include "body/ik/arm.hpp"
#include "body/ik/leg.hpp"
#include "capture/calibrate/performer_body.hpp"
#include "capture/solve/shoulders.hpp"

namespace gestura::impl::inline capture {
namespace {

Vec3 orElse(const Estimate& cue, Vec3 atRest) { return glm::mix(atRest, cue.value, cue.trust); }
Vec3 directionOr(const Estimate& cue, Vec3 atRest) { return unitOr(orElse(cue, atRest), atRest); }

Vec3 limited(Vec3 turn, float knee, float limit) {
  const float angle = glm::length(turn);
  return angle > knee ? turn * (softLimit(angle, knee, limit) / angle) : turn;
}

float torsoLengthOf(const Cues& cues, const Body& body) {
  const float usual = torsoLength(body);
  return std::clamp(orElse(cues[kTorsoLengthCue], kX * usual).x, 0.8F * usual, 1.15F * usual);
}

/// No tracker shows the pelvis's pitch. In a lean it takes the larger part, and the spine curls for the rest.
void poseTrunk(const Cues& cues, const Footing& footing, const Body& body, Quat torso, HumanPose& pose) {
  const Vec3 upward = torso * kY;
  const Vec3 shoulders = cues[kShoulderLineCue].value;
  const float usual = torsoLength(body);
  const float length = torsoLengthOf(cues, body);
  const float lean = std::atan2(-(torso * kZ).y, std::abs(upward.y));
  const float slump = easeBetween(0.98F * usual, 0.88F * usual, length) * easeBetween(0, 0.4, lean);
  const float curl = 0.3F * std::copysign(softLimit(std::abs(lean), 0.6F, 1), lean) + 0.45F * slump;

  const Vec3 waist =
      limited(toRotationVector(rotationBetween(torso * kX, directionOr(cues[kHipLineCue], torso * kX))),
              45 * kDegree, 70 * kDegree);
  const Quat hips = frameFromXY(fromRotationVector(waist) * (torso * kX), upward) * aboutX(-curl);
  const Quat chest = frameFromXY(shoulders + torso * kX, upward) * aboutX(0.7F * curl);
  const Quat third = fromRotationVector(toRotationVector(glm::conjugate(hips) * chest) / 3.0F);
  pose.rotation[kHips] = hips;
  pose.rotation[kSpine] = pose.rotation[kChest] = pose.rotation[kUpperChest] = third;
  pose.hips = footing.root - hips * pelvisInHips(body);
}

void poseHead(const Cues& cues, const Setup& setup, Quat torso, Quat chest, HumanPose& pose) {
  const Vec3 neck =
      toRotationVector(rotationBetween(setup.neckAtRest, directionOr(cues[kNeckCue], setup.neckAtRest)));
  const Quat face = fromRotationVector(cues[kFaceCue].value) * aboutX(-setup.facePitchAtRest);
  const Vec3 head = glm::mix(neck, toRotationVector(face), cues[kFaceCue].trust);
  const Quat neckTurn =
      torso * fromRotationVector(limited(neck + kY * (0.4F * head.y), 35 * kDegree, 55 * kDegree));
  pose.rotation[kNeck] = glm::conjugate(chest) * neckTurn;
  pose.rotation[kHead] =
      glm::conjugate(neckTurn) * torso * fromRotationVector(limited(head, 55 * kDegree, 80 * kDegree));
}

std::array<Quat, 3> solveArmBones(const Cues& cues, const Body& body, Side side, Quat torso) {
  const auto cue = [&](CueId left) -> const Estimate& { return cues[onSide(side, left)]; };
  const auto inTorso = [&](Vec3 v) { return asSide(side, glm::conjugate(torso) * v); };
  const Vec3 hanging = glm::normalize(torso * kX * (0.17F * outward(side)) - kY);
  const Vec3 upperArm = directionOr(cue(kUpperArmCue), hanging);
  const Vec3 forearm = directionOr(cue(kForearmCue), unitOr(upperArm + torso * kZ * 0.25F, upperArm));
  const EasyArm easy(inTorso(upperArm), inTorso(forearm));

  float roll = orElse(cue(kElbowRollCue), Vec3(0)).x;
  // Left to itself, a palm faces the thigh, and turns down and forwards as the forearm rises.
  const float easyTwist = (15 + 55 * easeBetween(-0.6, 0.8, forearm.y)) * kDegree;
  const float palmRoll = orElse(cue(kPalmRollCue), kX * (roll + easyTwist)).x;
  // A straight arm turns its palm from the shoulder too.
  const float twist = palmRoll - roll;
  const float straight = easeBetween(0.8, 0.97, glm::dot(upperArm, forearm));
  roll += straight * (twist - std::copysign(softLimit(std::abs(twist), 45 * kDegree, 85 * kDegree), twist));

  const Vec3 bend = toRotationVector(rotationBetween(kX, aboutX(-palmRoll) * directionOr(cue(kHandCue), kX)));
  ArmPose wrist{.twist = palmRoll - roll, .deviation = bend.y, .extension = bend.z};
  limitWrist(wrist);
  shareTwist(body, side, wrist);
  const Quat lower = easy.lower * aboutX(roll);
  const Quat hand = lower * aboutX(wrist.twist) * fromRotationVector({0, wrist.deviation, wrist.extension});
  return {torso * asSide(side, easy.upper * aboutX(roll)),
          torso * asSide(side, lower * aboutX(wrist.forearmRoll)), torso * asSide(side, hand)};
}

void aimLeg(const Cues& cues, Side side, const BoneFrame& foot, HumanPose& pose) {
  const Quat hips = pose.rotation[kHips];
  Vec3 thigh = directionOr(cues[onSide(side, kThighCue)], -kY);
  Vec3 shin = directionOr(cues[onSide(side, kShinCue)], -kY);
  // The kneecap points between the hips and the foot, until the knee bends enough to show it.
  const Vec3 usual = unitOr(hips * kX + foot.rotation * kX * 0.7F, kX);
  const Vec3 line = unitOr(thigh + shin, -kY);
  const Vec3 ahead = unitOr(glm::cross(line, usual), kZ);
  Vec3 knee = across(thigh, line);
  const float forwards = std::max(0.0F, glm::dot(knee, ahead));
  const Vec3 aside = across(knee, ahead);
  knee = ahead * forwards + limited(aside, 0.03F + forwards, 0.06F + 2 * forwards);
  const Vec3 along = line * std::sqrt(std::max(0.0F, 1 - glm::dot(knee, knee)));
  thigh = along + knee;
  shin = along - knee;
  const Vec3 hinge = glm::cross(knee + ahead * 0.08F, line);
  const auto frame = [&](Vec3 bone) {
    return frameFromXY(across(hinge, glm::normalize(bone)) * 10.0F, -bone);
  };
  pose.rotation[onSide(side, kLeftUpperLeg)] = glm::conjugate(hips) * frame(thigh);
  pose.rotation[onSide(side, kLeftLowerLeg)] = glm::conjugate(frame(thigh)) * frame(shin);
}

/// Near full stretch a millimetre is degrees at the knee, so the pelvis rolls a little to suit both legs.
void levelHips(const Body& body, const PerSide<BoneFrame>& feet, HumanPose& pose) {
  const PerSide<BoneFrame> posed = footFrames(body, pose);
  const Quat hips = pose.rotation[kHips];
  float uneven = 0;
  float matters = 1;
  for (const Side side : kSides) {
    const Vec3 hip = pose.hips + hips * body.offset(onSide(side, kLeftUpperLeg));
    const float stretch = glm::distance(hip, posed[side].position);
    uneven += (stretch - glm::distance(hip, feet[side].position)) * outward(side);
    matters *= easeBetween(0.9, 0.97, (hip.y - feet[side].position.y) / body.legLength());
  }
  const Vec3 roll = limited(kZ * (matters * uneven / widthAt(body, kLeftUpperLeg)), 2 * kDegree, 5 * kDegree);
  pose.rotation[kHips] = hips * fromRotationVector(roll);
  for (const Bone child : {kSpine, kLeftUpperLeg, kRightUpperLeg})
    pose.rotation[child] = fromRotationVector(-roll) * pose.rotation[child];
  pose.hips += (hips * pelvisInHips(body)) - pose.rotation[kHips] * pelvisInHips(body);
}

void poseLegs(const Cues& cues, const Footing& footing, const Setup& setup, HumanPose& pose) {
  const Body& body = setup.body;
  PerSide<BoneFrame> feet;
  for (const Side side : kSides) {
    feet[side] = standFoot(setup, side, footing.feet[side], hipsLeftward(cues));
    aimLeg(cues, side, feet[side], pose);
  }
  levelHips(body, feet, pose);
  const float tracked = pose.hips.y;
  keepKneeBend(body, feet, pose);
  // Legs that are out of sight stay straight, unless the hips clearly drop.
  const float seen = std::max(cues[onSide(kLeft, kShinCue)].trust, cues[onSide(kRight, kShinCue)].trust);
  pose.hips.y =
      std::lerp(tracked, pose.hips.y, std::max(seen, easeBetween(0.2, 0.06, pose.hips.y - tracked)));
  plantFeet(body, feet, pose);
}

}  // namespace

Quat calmed(Quat before, Quat wanted, float seconds) {
  const float mostSwing = 18.5F * 60 * kDegree * seconds;
  const float mostTwist = 30.0F * 60 * kDegree * seconds;
  const Quat step = glm::conjugate(before) * wanted;
  if (2 * std::sqrt(std::max(0.0F, 1 - step.w * step.w)) < 0.6F * mostSwing) return wanted;
  const Vec3 swing = toRotationVector(rotationBetween(kX, step * kX));
  const float twist = std::clamp(twistAngle(step, kX), -mostTwist, mostTwist);
  return glm::normalize(before * fromRotationVector(limited(swing, mostSwing, mostSwing)) * aboutX(twist));
}

PoseSolver::PoseSolver() {
  const HandShape shape = relaxedHand();
  for (const Side side : kSides) {
    for (int i = 0; i < kFingerBoneCount; ++i)
      relaxed_.rotation[fingerBone(side, 0, i)] = asSide(side, fromRotationVector(shape[i]));
  }
}

HumanPose PoseSolver::solve(const Cues& cues, const Footing& footing, const Setup& setup, float seconds) {
  const Body& body = setup.body;
  const Quat torso = torsoFrame(cues[kShoulderLineCue].value, directionOr(cues[kTorsoCue], kY));
  HumanPose pose = relaxed_;
  poseTrunk(cues, footing, body, torso, pose);
  poseLegs(cues, footing, setup, pose);
  legs_.calm(cues, footing, seconds, pose);
  fitShoulders(body, torso * kY * torsoLengthOf(cues, body), cues[kShoulderLineCue].value, pose);
  BoneFrames frames;
  placeTorso(body, pose, frames);
  poseHead(cues, setup, torso, frames[kUpperChest].rotation, pose);

  PerSide<ArmBones> arms;
  for (const Side side : kSides) {
    arms[side] = solveArmBones(cues, body, side, torso);
    Quat parent = frames[onSide(side, kLeftShoulder)].rotation;
    for (int i = 0; i < 3; ++i) {
      Quat& bone = arms[side][i];
      if (lastArms_) bone = calmed((*lastArms_)[side][i], bone, seconds);
      pose.rotation[onSide(side, kLeftUpperArm) + i] = glm::conjugate(parent) * bone;
      parent = bone;
    }
  }
  lastArms_ = arms;
  return pose;
}

}  // namespace gestura::impl::inline capture
