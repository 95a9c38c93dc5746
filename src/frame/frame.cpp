#include "core/prefetch.hpp"
#include "frame/performer.hpp"
#include "frame/sample.hpp"
#include "frame/solve/solver.hpp"

namespace gestura::impl::inline frame {

void Performer::nodesAt(Seconds time, std::span<Transform> nodes, FacePose* face) const {
  Goals goals;
  sample(time, face != nullptr, goals);
  solve(repertoire().physique(), repertoire().limbs(), {&goals, 1});
  finish(time, goals, nodes, face);
}

void Performer::prefetch(Seconds time) const {
  impl::prefetch(this, sizeof *this);
  impl::prefetch(context_.get(), sizeof(Context));
  tracks().base.speaker().prefetch();
  tracks().planner.prefetch(time);
}

void Performer::sample(Seconds time, bool withFace, Goals& goals) const {
  const BoneMap& bones = repertoire().avatar().rig.bones();
  impl::sample(tracks(), demeanor_, *context_, time, withFace || bones.has(kLeftEye) || bones.has(kRightEye),
               goals);
}

void Performer::finish(Seconds time, Goals& goals, std::span<Transform> nodes, FacePose* face) const {
  const Avatar& avatar = repertoire().avatar();
  HumanPose& pose = goals.pose;
  const Quat jaw = pose.rotation[kJaw];
  if (face != nullptr || avatar.face.movesBones()) {
    const FacePose shown = sampleFace(tracks(), demeanor_, time, goals);
    avatar.face.moveBones(shown, pose);
    if (face != nullptr) *face = shown;
  }
  for (const Side side : kSides) {
    Quat& eye = pose.rotation[onSide(side, kLeftEye)];
    if (goals.eyesShown < 1) eye = blendByChord(goals.baseEyes[side], eye, goals.eyesShown);
  }
  const HostAnimation* host = tracks().base.host();
  if (host == nullptr) return toNodes(pose, goals.torso.swell, nodes);

  if (pose.rotation[kJaw] != jaw) pose.rotation[kJaw] = jaw * pose.rotation[kJaw];
  std::optional<HostRoom> own;
  HostRoom& room = host_->isShared ? own.emplace(host_->room) : host_->room;
  host->poseAt(time, room.own, room.human);
  returnArms(room, goals);
  avatar.rig.apply(pose, nodes);
  layOverHost(avatar.rig, room, nodes);
  swell(goals.torso.swell, nodes);
}

void Performer::toNodes(const HumanPose& pose, Vec3 shares, std::span<Transform> nodes) const {
  repertoire().avatar().rig.apply(pose, nodes);
  swell(shares, nodes);
}

void Performer::swell(Vec3 shares, std::span<Transform> nodes) const {
  const Rig& rig = repertoire().avatar().rig;
  if (settings().squash) swellBone(rig, kUpperChest, 1 + shares[kTorso] / 2, nodes);
  for (const Side side : kSides) {
    if (settings().limbVolume) swellBone(rig, onSide(side, kLeftUpperArm), 1 + shares[side], nodes);
  }
}

Vec3 Performer::poseAt(Seconds time, HumanPose& pose) const {
  Goals goals;
  sample(time, true, goals);
  solve(repertoire().physique(), repertoire().limbs(), {&goals, 1});
  pose = goals.pose;
  return goals.torso.swell;
}

FacePose Performer::faceAt(Seconds time, const HumanPose& pose) const {
  Goals goals;
  sample(time, true, goals);
  goals.pose = pose;
  return sampleFace(tracks(), demeanor_, time, goals);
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

}  // namespace gestura::impl::inline frame
