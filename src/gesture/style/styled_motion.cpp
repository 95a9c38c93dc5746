#include "gesture/style/styled_motion.hpp"

#include "body/ik/leg.hpp"
#include "body/retarget/fit_arms.hpp"

namespace gestura::impl::inline gesture {
namespace {

TorsoOffset torsoAt(const StyleWeights& weights, float time) {
  constexpr float kBreathSeconds = 3;
  const float breath = std::fmod(time / kBreathSeconds, 1.0F);
  TorsoOffset torso;
  styleTorso(torsoBasisAt(breath, 1, easeBetween(1, 0.7, breath)), weights, {}, torso);
  return torso;
}

}  // namespace

StylableMotion::StylableMotion(BodyMotion plain, const Physique& physique) : motion(std::move(plain)) {
  for (const Side side : kSides) {
    reach[side] = physique.body.armLength(side);
    std::vector<float> freedom;
    freedom.reserve(motion.poses.size());
    for (const ArmPose& arm : motion.arms[side].frames)
      freedom.push_back((1 - arm.contact) * easeBetween(0.97, 0.8, -arm.wrist.y / reach[side]));
    bases[side] = findStyleBases(physique, side,
                                 {motion.arms[side], smoothed(freedom, 0.08F * motion.fps), motion.poses});
  }
}

float StylableMotion::tempoWithin(const StyleWeights& weights, float from, float to) const {
  float tempo = (weights.arms[kLeft].tempo + weights.arms[kRight].tempo) / 2;
  for (const Side side : kSides) {
    const std::vector<ArmMove>& moves = bases[side].moves;
    for (auto move = std::ranges::lower_bound(moves, from, {}, &ArmMove::end);
         move != moves.end() && move->start <= to; ++move)
      tempo = std::min(tempo, std::max(1.0F, kRoomForTiming * headroomOf(*move, weights.arms[side])));
  }
  return tempo;
}

ArmPose StylableMotion::armAt(Side side, const StyleWeights& weights, float time, float tempo) const {
  const ArmWeights& own = weights.arms[side];
  const FrameMix mix = motion.arms[side].mixAt(retimedArm(bases[side], own, {time}, tempo).time);
  ArmPose arm = motion.arms[side].at(mix);
  if (!own.isNeutral) addOffset(offsetOf(bases[side], own, mix), reach[side], arm);
  if (!weights.shapesTorso && weights.squash == 0) return arm;
  const TorsoOffset torso = torsoAt(weights, time);
  arm.clavicle += torso.clavicle;
  keepPlumb(pitchOf(torso), reach[side], arm);
  return arm;
}

void StylableMotion::styleTrunk(const Body& body, const StyleWeights& weights, float time,
                                HumanPose& pose) const {
  if (!weights.shapesTorso && weights.squash == 0) return;
  const PerSide<BoneFrame> feet = footFrames(body, pose);
  TorsoOffset torso = torsoAt(weights, time);
  torso.hips = pose.rotation[kHips] * torso.hips;
  addOffset(torso, body.legLength(), pose);
  plantFeet(body, feet, pose);
}

std::vector<Seconds> styleMotion(BodyMotion& motion, const Physique& physique, const Style& style) {
  const StylableMotion plain(motion, physique);
  const StyleWeights weights = weightsOf(style, 0);
  const auto timeOf = [&](std::size_t frame) { return static_cast<float>(frame) / motion.fps; };

  // The tempo has come down before a fast move begins.
  constexpr float kChange = 0.25F;
  std::vector<float> tempos(motion.poses.size());
  for (std::size_t frame = 0; frame < tempos.size(); ++frame)
    tempos[frame] =
        plain.tempoWithin(weights, timeOf(frame) - 2.5F * kChange, timeOf(frame) + 2.5F * kChange);
  tempos = smoothed(tempos, kChange * motion.fps);

  std::vector<Seconds> times(tempos.size());
  for (std::size_t frame = 0; frame < tempos.size(); ++frame) {
    if (frame > 0) times[frame] = times[frame - 1] + 1 / (double{motion.fps} * tempos[frame]);
    plain.styleTrunk(physique.body, weights, timeOf(frame), motion.poses[frame]);
    for (const Side side : kSides)
      motion.arms[side].frames[frame] = plain.armAt(side, weights, timeOf(frame), tempos[frame]);
  }
  motion.arms = refitArms(physique, motion.arms, plain.motion.arms, motion.poses);
  for (std::size_t frame = 0; frame < tempos.size(); ++frame) {
    for (const Side side : kSides)
      poseArm(physique.body, side, motion.arms[side].frames[frame], motion.poses[frame]);
  }
  return times;
}

}  // namespace gestura::impl::inline gesture
