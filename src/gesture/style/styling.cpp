#include "gesture/style/styling.hpp"

#include "body/retarget/fit_arms.hpp"
#include "body/ik/leg.hpp"
#include "gesture/style/arm_styling.hpp"
#include "laban/flourish.hpp"

namespace gestura::impl {
namespace {

/// Arms that move together share one clock, so they share the mean of their tempos.
float tempoOf(const Style& style, const PerSide<bool>& moves) {
  const float left = parametersOf(style[moves[kLeft] ? kLeft : kRight].effort).tempo;
  const float right = parametersOf(style[moves[kRight] ? kRight : kLeft].effort).tempo;
  return (left + right) / 2;
}

/// Without joint scale, a breath shows as the chest lifting and opening.
TorsoOffset breathOf(const Style& style, const PerSide<bool>& moves, float t) {
  const float squash = squashAt(parametersOf(style[kTorso].effort), t);
  TorsoOffset offset{.clavicle = {0, 0.1F * squash, 0.25F * squash}, .swell = {0, 0, squash}};
  offset.turns[kChest].x = offset.turns[kUpperChest].x = -0.15F * squash;
  offset.turns[kNeck].x = 0.2F * squash;
  for (const Side side : kSides)
    offset.swell[side] = moves[side] ? limbVolumeAt(parametersOf(style[side].effort), t) : 0;
  return offset;
}

}  // namespace

TorsoOffset torsoOf(const Shape& shape) {
  const TorsoShape angles = torsoShapeOf(shape);
  // The hips move back as the trunk goes forward, which keeps the weight over the feet.
  TorsoOffset offset{.hips = {0, -0.05F * std::max(0.0F, angles.spineFlexion) * std::abs(shape.vertical),
                              -0.12F * angles.pelvisPitch - 0.08F * angles.spineFlexion},
                     .clavicle = {0, -angles.clavicleSwing, angles.clavicleLift}};
  offset.turns[kHips].x = angles.pelvisPitch;
  for (const Bone bone : {kSpine, kChest, kUpperChest}) offset.turns[bone].x = angles.spineFlexion / 3;
  offset.turns[kNeck].x = offset.turns[kHead].x = angles.neckFlexion / 2;
  return offset;
}

float pitchOf(const TorsoOffset& offset) {
  float pitch = 0;
  for (int bone = kHips; bone <= kUpperChest; ++bone) pitch += offset.turns[bone].x;
  return pitch;
}

GESTURA_HOT void keepPlumb(float pitch, float reach, ArmPose& arm) {
  // It lets go over most of the arm's rise; any faster and a rising hand would dip backwards.
  const float hanging = easeBetween(0.2F * reach, reach, -arm.wrist.y) * (1 - arm.contact);
  arm.wrist = fromRotationVector(kX * (-pitch * hanging)) * arm.wrist;
}

FittedGesture styleGesture(const FittedGesture& gesture, const Physique& physique, const Style& style,
                           float restraint) {
  FittedGesture styled = gesture;
  styled.tempo = limitedTempo(
      tempoOf(style, gesture.moves), std::ranges::max(gesture.phases, {}, &PhaseMotion::peakSpeed).peakSpeed,
      std::ranges::max(gesture.phases, {}, &PhaseMotion::peakAcceleration).peakAcceleration, gesture.size);
  const SyncTimes& sync = gesture.sync;
  const float fps = gesture.torso.fps;
  const int last = static_cast<int>(gesture.torso.frames.size()) - 1;
  const auto frameOf = [&](SyncPoint point) {
    return std::min(static_cast<int>(std::lround(sync[point] * fps)), last);
  };
  const auto away = [&](int frame, SyncPoint arrived) {
    return easeBetween(0, std::max(1, frameOf(arrived)), frame) *
           easeBetween(last, std::min(last - 1, frameOf(kStrokeEnd)), frame);
  };

  const TorsoOffset shaped = torsoOf(style[kTorso].shape);
  std::vector<HumanPose> poses(last + 1, gesture.stance);
  for (int frame = 0; frame <= last; ++frame) {
    TorsoOffset& torso = styled.torso.frames[frame];
    const float share = static_cast<float>(frame) / static_cast<float>(std::max(last, 1));
    torso = weightedSum(Term{1 - restraint, torso}, Term{away(frame, kStroke), shaped},
                        Term{away(frame, kStroke), breathOf(style, gesture.moves, share)});
    addOffset(torso, physique.body.legLength(), poses[frame]);
  }

  for (const Side side : kSides) {
    if (!gesture.moves[side]) continue;
    std::vector<float> freedom;
    for (int frame = 0; frame <= last; ++frame) {
      const float raised = easeBetween(0, std::max(1, frameOf(kStrokeStart)), frame) *
                           easeBetween(last, std::min(last - 1, frameOf(kRelax)), frame);
      const ArmPose& pose = gesture.arms[side].frames[frame];
      freedom.push_back(raised * (1 - pose.contact) * (1 - pose.worldFixed));
    }
    const ArmToStyle arm{gesture.arms[side], freedom, frameOf(kStroke), frameOf(kStrokeStart),
                         frameOf(kStrokeEnd)};
    styled.arms[side] = styleArm(physique, side, arm, style[side], restraint, styled.tempo);
  }
  styled.arms = refitArms(physique, styled.arms, gesture.arms, poses);

  changeTempo(physique.body, styled.tempo, styled);
  return styled;
}

void styleMotion(BodyMotion& motion, const Physique& physique, const Style& style) {
  const Body& body = physique.body;
  PerSide<std::vector<float>> freedom;
  float peakSpeed = 0;
  float peakAcceleration = 0;

  for (const Side side : kSides) {
    Track<ArmOutline> outline{motion.fps};
    for (const ArmPose& arm : motion.arms[side].frames) {
      outline.frames.push_back(outlineOf(body, side, arm));
      freedom[side].push_back((1 - arm.contact) *
                              easeBetween(0.97, 0.8, -arm.wrist.y / body.armLength(side)));
    }
    const PhaseMotion whole = measurePhase(outline, 0, motion.duration());
    peakSpeed = std::max(peakSpeed, whole.peakSpeed);
    peakAcceleration = std::max(peakAcceleration, whole.peakAcceleration);
  }
  // A long take nearly always has one glitch, which must not veto the whole change of pace.
  constexpr float kLongestGesture = 6;
  const float wanted = tempoOf(style, {true, true});
  const float tempo = motion.duration() > kLongestGesture
                          ? wanted
                          : limitedTempo(wanted, peakSpeed, peakAcceleration, physique.size());

  const TorsoOffset shaped = torsoOf(style[kTorso].shape);
  PerSide<Track<ArmPose>> arms;
  for (const Side side : kSides) {
    freedom[side] = smoothed(freedom[side], 0.08F * motion.fps);
    arms[side] = styleArm(physique, side, {motion.arms[side], freedom[side]}, style[side], 0, tempo);
  }
  for (std::size_t frame = 0; frame < motion.poses.size(); ++frame) {
    constexpr float kBreathSeconds = 3;
    const float breath = std::fmod(static_cast<float>(frame) / motion.fps / kBreathSeconds, 1.0F);
    const TorsoOffset offset =
        weightedSum(Term{1.0F, shaped}, Term{easeBetween(1, 0.7, breath), breathOf(style, {}, breath)});
    HumanPose& pose = motion.poses[frame];
    const PerSide<BoneFrame> feet = footFrames(body, pose);
    TorsoOffset facing = offset;
    facing.hips = pose.rotation[kHips] * offset.hips;
    addOffset(facing, body.legLength(), pose);
    plantFeet(body, feet, pose);
    for (const Side side : kSides) {
      arms[side].frames[frame].clavicle += offset.clavicle;
      keepPlumb(pitchOf(offset), body.armLength(side), arms[side].frames[frame]);
    }
  }
  motion.arms = refitArms(physique, arms, motion.arms, motion.poses);
  motion.fps = motion.arms[kLeft].fps = motion.arms[kRight].fps = motion.fps * tempo;
  for (std::size_t frame = 0; frame < motion.poses.size(); ++frame) {
    for (const Side side : kSides) poseArm(body, side, motion.arms[side].frames[frame], motion.poses[frame]);
  }
}

}  // namespace gestura::impl
