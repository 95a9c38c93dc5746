#include "gesture/asset/fitted_gesture.hpp"

#include "body/retarget/fit_arms.hpp"
#include "body/retarget/retarget.hpp"

namespace gestura::impl {
namespace {

/// Judged by the hand that is farther from rest at the stroke.
float raisedShareOf(const FittedGesture& gesture) {
  const auto raised = [&](Side side, Seconds time) {
    const Track<ArmOutline>& track = gesture.outlines[side];
    return gesture.moves[side]
               ? glm::distance(track.at(static_cast<float>(time)).wrist, track.frames.back().wrist)
               : 0.0F;
  };
  const Seconds stroke = gesture.sync[kStroke];
  const Side side = raised(kLeft, stroke) >= raised(kRight, stroke) ? kLeft : kRight;
  const float height = raised(side, stroke);
  Seconds end = gesture.sync[kStrokeEnd];
  if (height < 0.12F * gesture.size || raised(side, end) > 0.5F * height) return 1;
  while (end > stroke && raised(side, end) < 0.92F * height) end -= 1 / gesture.outlines[side].fps;
  return static_cast<float>(std::max(0.0, end - stroke) / (gesture.sync[kStrokeEnd] - stroke));
}

}  // namespace

PhaseMotion measurePhase(const Track<ArmOutline>& track, Seconds from, Seconds to) {
  PhaseMotion motion;
  const int steps = static_cast<int>(std::ceil((to - from) * track.fps));
  const float frame = 1 / track.fps;
  const auto wrist = [&](float time) { return track.at(time).wrist; };
  for (int step = 0; step < steps; ++step) {
    const auto time = static_cast<float>(std::lerp(from, to, static_cast<double>(step) / steps));
    motion.path +=
        glm::distance(wrist(time), wrist(time + static_cast<float>(to - from) / static_cast<float>(steps)));
    const Vec3 before = wrist(time) - wrist(time - frame);
    const Vec3 after = wrist(time + frame) - wrist(time);
    motion.peakSpeed = std::max(motion.peakSpeed, glm::length(after) / frame);
    motion.peakAcceleration =
        std::max(motion.peakAcceleration, glm::distance(before, after) / (frame * frame));
  }
  return motion;
}

ArmOutline outlineOf(const Body& body, Side side, const ArmPose& arm) {
  return {shoulderInChest(body, side, arm.clavicle) + arm.wrist,
          {arm.swivel, arm.twist, arm.extension, arm.fingers[6].z}};
}

FittedGesture fitGesture(const Gesture& gesture, const Physique& target) {
  std::vector<HumanPose> poses(gesture.arms.size(), gesture.stance);
  for (std::size_t frame = 0; frame < poses.size(); ++frame) {
    addOffset(gesture.torso.frames[frame], target.body.legLength(), poses[frame]);
  }
  const FitOptions options{.fps = gesture.torso.fps,
                           .native = sameProportions(gesture.performer->body, target.body)};
  FittedGesture fitted{.sync = gesture.sync,
                       .moves = gesture.moves,
                       .arms = fitArms(target, gesture.arms, poses, options),
                       .stance = gesture.stance,
                       .torso = gesture.torso,
                       .noise = gesture.noise,
                       .reach = {target.body.armLength(kLeft), target.body.armLength(kRight)},
                       .size = target.size()};

  measureGesture(target.body, fitted);
  return fitted;
}

void changeTempo(const Body& body, float factor, FittedGesture& gesture) {
  for (Seconds& time : gesture.sync) time /= factor;
  gesture.arms[kLeft].fps = gesture.arms[kRight].fps = gesture.torso.fps *= factor;
  measureGesture(body, gesture);
}

FittedGesture endingRaised(const Body& body, FittedGesture gesture) {
  SyncTimes& sync = gesture.sync;
  sync[kStrokeEnd] = sync[kRelax] = std::lerp(sync[kStroke], sync[kStrokeEnd], gesture.raisedShare);
  measureGesture(body, gesture);
  return gesture;
}

void measureGesture(const Body& body, FittedGesture& gesture) {
  gesture.phases = {};
  for (const Side side : kSides) {
    if (!gesture.moves[side]) continue;
    Track<ArmOutline>& outline = gesture.outlines[side] = {gesture.arms[side].fps};
    for (const ArmPose& arm : gesture.arms[side].frames) outline.frames.push_back(outlineOf(body, side, arm));
    for (int phase = kStart; phase < kEnd; ++phase) {
      const PhaseMotion own = measurePhase(outline, gesture.sync[phase], gesture.sync[phase + 1]);
      PhaseMotion& most = gesture.phases[phase];
      most = {std::max(most.path, own.path), std::max(most.peakSpeed, own.peakSpeed),
              std::max(most.peakAcceleration, own.peakAcceleration)};
    }
  }
  gesture.raisedShare = raisedShareOf(gesture);
}

}  // namespace gestura::impl
