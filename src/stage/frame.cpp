#include <utility>

#include "gesture/style/styling.hpp"
#include "stage/performer.hpp"
#include "stage/swell.hpp"

namespace gestura::impl {
namespace {

/// Adds the torso's part to the clavicle. A hand that touches something, or is fixed in the world, stays put.
GESTURA_HOT void followTorso(const Body& body, Side side, const BoneFrame& unmovedChest,
                             const BoneFrame& chest, Vec3 clavicle, ArmPose& arm) {
  const Vec3 ownClavicle = std::exchange(arm.clavicle, arm.clavicle + clavicle);
  if ((arm.contact == 0 || clavicle == Vec3(0)) && arm.worldFixed <= 0) return;
  const Vec3 onChest = shoulderInChest(body, side, ownClavicle) + arm.wrist;
  const Vec3 shoulder = shoulderInChest(body, side, arm.clavicle);
  Vec3 wrist = arm.wrist + (onChest - shoulder - arm.wrist) * arm.contact;
  if (arm.worldFixed > 0) {
    const Vec3 stayed = asSide(side, chest.toLocal(unmovedChest.toWorld(asSide(side, onChest))));
    wrist += (stayed - shoulder - wrist) * saturate(arm.worldFixed);
  }
  arm.wrist = shortOfFullReach(wrist, glm::length(arm.wrist), body.armLength(side));
}

/// For a rig whose eyes are morphs, and for the lids of one whose eyes are bones.
void addEyeShapes(const HumanPose& pose, float blink, FacePose& face) {
  for (const Side side : kSides) {
    addLook(side, bearingOf(pose.rotation[onSide(side, kLeftEye)] * kZ), face);
    float& lid = face.shapes[+kEyeBlinkLeft + side];
    lid = std::lerp(saturate(lid + 0.25F * face.shapes[+kEyeLookDownLeft + side]), 1.0F, blink);
    face.shapes[+kEyeWideLeft + side] *= 1 - blink;
  }
}

}  // namespace

Vec3 Performer::poseAt(Seconds time, HumanPose& pose, bool withEyes) const {
  const Poser& poser = repertoire().poser();
  const Body& body = poser.body();
  const auto& [base, planner, overlays] = agenda_.score().layers();
  const Targets& targets = world_->targets;

  base.trunkAt(time, pose);
  PerSide<ArmPose> arms{planner.arm(kLeft, time, base), planner.arm(kRight, time, base)};
  const BoneFrame unmovedHips{pose.hips, pose.rotation[kHips]};
  bool isAiming = false;
  overlays.aims.forEach(time, [&](const auto&) { isAiming = true; });
  Trunk trunk;
  if (isAiming || arms[kLeft].worldFixed > 0 || arms[kRight].worldFixed > 0) poser.placeTorso(pose, trunk);
  const BoneFrame unmovedChest = trunk[kUpperChest];

  TorsoOffset torso;
  bool bends = planner.torso(time, torso);
  // A gesture's own slight lean carries the arms along; in a deeper one they hang.
  const float lean = pitchOf(torso) - softLimit(pitchOf(torso), 5 * kDegree, 8 * kDegree);
  const auto add = [&](const TorsoOffset& offset) {
    torso = weightedSum(Term{1.0F, torso}, Term{1.0F, offset});
    bends = true;
  };
  if (const std::optional<TorsoOffset> bearing = base.bearingAt(time)) add(*bearing);
  if (isAiming)
    add(torsoTurn({pointingTurn(overlays.aims, targets, time, unmovedChest), 0}, Influence::Waist));
  if (bends) {
    poser.bendTorso(torso, pose);
    poser.keepFeet(unmovedHips, pose);
  }
  if (const float speaking = overlays.speakingAt(time); speaking > 0)
    addHeadTurn(demeanor_.swayAt(time) * speaking, pose);
  poser.placeTorso(pose, trunk);
  poser.placeHead(pose, trunk);

  const Gazing gazing(body, overlays.glances, overlays.gazes, targets, time, trunk);
  if (const std::optional<TorsoOffset> turn = gazing.torso(trunk[kUpperChest])) {
    poser.bendTorso(*turn, pose);
    if (turn->turns[kHips] != Vec3(0)) poser.keepFeet(trunk[kHips], pose);
    poser.placeTorso(pose, trunk);
  }
  const Quat ahead = gazing.turnHead(trunk[kUpperChest], pose);
  const Demeanor::Look look = demeanor_.lookAt(time);
  addHeadTurn(overlays.headAt(time) + look.head, pose);
  poser.placeHead(pose, trunk);
  if (withEyes) gazing.turnEyes(trunk[kHead], ahead, look.eyes + demeanor_.saccadeAt(time), pose);

  for (const Side side : kSides) {
    if (lean > 0) keepPlumb(lean, poser.armLength(side), arms[side]);
    followTorso(body, side, unmovedChest, trunk[kUpperChest], torso.clavicle, arms[side]);
  }
  if (isAiming) followTargets(overlays.aims, targets, time, body, trunk, arms);
  poser.poseArms(trunk, arms, pose);
  return torso.swell;
}

void Performer::prefetch(Fetch round, Seconds time) const {
  const auto& [base, planner, overlays] = agenda_.score().layers();
  planner.prefetch(round, time);
  if (round == Fetch::Cues) world_->targets.prefetch();
  if (round != Fetch::Lists) return;
  impl::prefetch(world_.get(),
                 sizeof world_->repertoire + sizeof(Targets) + 2 * sizeof(bool));  // With squash.
  base.prefetch();
  overlays.prefetch();
}

FacePose Performer::faceAt(Seconds time, const HumanPose& pose) const {
  const Overlays& overlays = agenda_.score().layers().overlays;
  FacePose face = overlays.faceAt(time);
  demeanor_.addFace(time, face);
  addEyeShapes(pose, std::max(demeanor_.blinkAt(time), overlays.blinkAt(time)), face);
  clampShapes(face);
  face.speaking = saturate(20 * overlays.speakingAt(time));  // The lips start long before the sway is full.
  return face;
}

void Performer::nodesAt(Seconds time, std::span<Transform> nodes, FacePose* face) const {
  const Avatar& avatar = repertoire().avatar();
  HumanPose pose;
  const bool hasEyes = avatar.rig.bones().has(kLeftEye) || avatar.rig.bones().has(kRightEye);
  const Vec3 swell = poseAt(time, pose, hasEyes || face != nullptr);
  if (face != nullptr || avatar.face.movesBones()) {
    const FacePose shown = faceAt(time, pose);
    avatar.face.moveBones(shown, pose);
    if (face != nullptr) *face = shown;
  }
  toNodes(pose, swell, nodes);
}

void Performer::toNodes(const HumanPose& pose, Vec3 swell, std::span<Transform> nodes) const {
  const Rig& rig = repertoire().avatar().rig;
  repertoire().poser().toNodes(pose, nodes);
  if (settings().squash) swellBone(rig, kUpperChest, 1 + swell[kTorso] / 2, nodes);
  for (const Side side : kSides) {
    if (settings().limbVolume) swellBone(rig, onSide(side, kLeftUpperArm), 1 + swell[side], nodes);
  }
}

void Performer::measureWrists(Outcome& outcome) const {
  constexpr float kRate = 60;
  PerSide<std::array<Vec3, 4>> recent{};
  HumanPose pose;
  for (int frame = 0; outcome.sync[kStart] + frame / kRate <= outcome.sync[kEnd]; ++frame) {
    poseAt(outcome.sync[kStart] + frame / kRate, pose);
    const BoneFrames frames = boneFrames(repertoire().physique().body, pose);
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
