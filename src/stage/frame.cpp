#include "body/avoidance.hpp"
#include "body/leg.hpp"
#include "gesture/styling.hpp"
#include "stage/performer.hpp"
#include "stage/swell.hpp"

namespace gestura::impl {
namespace {

/// Adds the torso's part to the clavicle. A hand that touches something, or is fixed in the world, stays put.
void followTorso(const Physique& physique, Side side, const Trunk& unmoved, const Trunk& trunk, Vec3 clavicle,
                 ArmPose& arm) {
  if (clavicle == Vec3(0) && arm.worldFixed <= 0) return;
  const Body& body = physique.body;
  const float reach = body.armLength(side);
  const Vec3 inWorld = ArmSpace(body, unmoved, side, arm.clavicle).pointToWorld(arm.wrist);
  const Vec3 onChest = shoulderInChest(body, side, arm.clavicle) + arm.wrist;
  arm.clavicle += clavicle;

  const float distance = glm::length(arm.wrist);
  Vec3 wrist = arm.wrist + (onChest - shoulderInChest(body, side, arm.clavicle) - arm.wrist) * arm.contact;
  wrist +=
      (ArmSpace(body, trunk, side, arm.clavicle).pointFromWorld(inWorld) - wrist) * saturate(arm.worldFixed);
  arm.wrist = shortOfFullReach(wrist, distance, reach);
}

}  // namespace

Vec3 Performer::poseAt(Seconds time, HumanPose& pose) const {
  const Physique& physique = repertoire_->physique();
  const Body& body = physique.body;

  state_.base.trunkAt(time, pose);
  const Trunk unmoved(body, pose);

  TorsoOffset torso;
  bool bends = state_.planner.torso(time, torso);
  // A gesture's own slight lean carries the arms along; in a deeper one they hang.
  const float lean = pitchOf(torso) - softLimit(pitchOf(torso), 5 * kDegree, 8 * kDegree);
  if (const Shape bearing = state_.base.phrasing().shapeAt(kTorso, time); bearing != Shape{}) {
    torso = weightedSum(Term{1.0F, torso}, Term{1.0F, torsoOf(bearing)});
    bends = true;
  }
  if (bends) {
    const PerSide<BoneFrame> feet = footFrames(body, pose);
    addOffset(torso, body.legLength(), pose);
    plantFeet(body, feet, pose);
  }
  const Trunk trunk = bends ? Trunk(body, pose) : unmoved;

  PerSide<ArmPose> arms{state_.planner.arm(kLeft, time, state_.base.armAt(kLeft, time)),
                        state_.planner.arm(kRight, time, state_.base.armAt(kRight, time))};
  for (const Side side : kSides) {
    if (lean > 0) keepPlumb(lean, body.armLength(side), arms[side]);
    followTorso(physique, side, unmoved, trunk, torso.clavicle, arms[side]);
  }
  const PerSide<SolvedArm> solved = keepHandsClear(physique, trunk, arms);
  for (const Side side : kSides) poseArm(side, arms[side], solved[side], pose);
  return torso.swell;
}

void Performer::nodesAt(Seconds time, std::span<Transform> nodes) const {
  const Rig& rig = repertoire_->avatar().rig;
  HumanPose pose;
  const Vec3 swell = poseAt(time, pose);
  rig.apply(pose, nodes);
  if (settings_.squash) swellBone(rig, kUpperChest, 1 + swell[kTorso] / 2, nodes);
  for (const Side side : kSides) {
    if (settings_.limbVolume) swellBone(rig, onSide(side, kLeftUpperArm), 1 + swell[side], nodes);
  }
}

void Performer::measureWrists(Outcome& outcome) const {
  constexpr float kRate = 60;
  PerSide<std::array<Vec3, 4>> recent{};
  HumanPose pose;
  for (int frame = 0; outcome.sync[kStart] + frame / kRate <= outcome.sync[kEnd]; ++frame) {
    poseAt(outcome.sync[kStart] + frame / kRate, pose);
    const BoneFrames frames = boneFrames(repertoire_->physique().body, pose);
    for (const Side side : kSides) {
      if (outcome.hand == (side == kLeft ? Hands::Right : Hands::Left)) continue;
      auto& p = recent[side];
      p = {frames[onSide(side, kLeftHand)].position, p[0], p[1], p[2]};
      if (frame >= 1) outcome.peakSpeed = std::max(outcome.peakSpeed, glm::distance(p[0], p[1]) * kRate);
      if (frame >= 3)
        outcome.peakJerk = std::max(outcome.peakJerk,
                                    glm::length(p[0] - p[3] - 3.0F * (p[1] - p[2])) * kRate * kRate * kRate);
    }
  }
}

}  // namespace gestura::impl
