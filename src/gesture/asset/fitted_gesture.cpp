#include "gesture/asset/fitted_gesture.hpp"

#include <utility>

#include "body/retarget/fit_arms.hpp"
#include "body/retarget/retarget.hpp"

namespace gestura::impl::inline gesture {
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

std::vector<HumanPose> trunksOf(const HumanPose& stance, const Track<TorsoOffset>& torso, const Body& body) {
  std::vector<HumanPose> poses(torso.frames.size(), stance);
  for (std::size_t frame = 0; frame < poses.size(); ++frame)
    addOffset(torso.frames[frame], body.legLength(), poses[frame]);
  return poses;
}

/// Style comes in as the hands rise, and leaves alone those that touch something or are fixed in the world.
void addStyleBases(const Physique& physique, std::span<const HumanPose> trunks, FittedGesture& gesture) {
  const int last = static_cast<int>(trunks.size()) - 1;
  const auto frameOf = [&](SyncPoint point) {
    return std::min(static_cast<int>(std::lround(gesture.sync[point] * gesture.torso.fps)), last);
  };
  const auto between = [&](SyncPoint arrived, SyncPoint leaving, int frame) {
    return easeBetween(0, std::max(1, frameOf(arrived)), frame) *
           easeBetween(last, std::min(last - 1, frameOf(leaving)), frame);
  };
  std::vector<float> torsoShare;
  std::vector<float> raised;
  gesture.torsoBases = {gesture.torso.fps};
  for (int frame = 0; frame <= last; ++frame) {
    raised.push_back(between(kStrokeStart, kRelax, frame));
    const float share = torsoShare.emplace_back(between(kStroke, kStrokeEnd, frame));
    gesture.torsoBases.frames.push_back(
        torsoBasisAt(static_cast<float>(frame) / static_cast<float>(std::max(last, 1)), share, share));
  }
  for (const Side side : kSides) {
    if (!gesture.moves[side]) continue;
    std::vector<float> freedom;
    for (int frame = 0; frame <= last; ++frame) {
      const ArmPose& pose = gesture.arms[side].frames[frame];
      freedom.push_back(raised[frame] * (1 - pose.contact) * (1 - pose.worldFixed));
    }
    const std::array stroke{frameOf(kStrokeStart), frameOf(kStroke), frameOf(kStrokeEnd)};
    gesture.bases[side] =
        findStyleBases(physique, side, {gesture.arms[side], freedom, trunks, torsoShare, stroke, raised});
  }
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
  const std::vector<HumanPose> poses = trunksOf(gesture.stance, gesture.torso, target.body);
  const FitOptions options{.fps = gesture.torso.fps,
                           .native = sameProportions(gesture.performer->body, target.body)};
  FittedGesture fitted{.sync = gesture.sync,
                       .moves = gesture.moves,
                       .arms = fitArms(target, gesture.arms, poses, options),
                       .torso = gesture.torso,
                       .noise = gesture.noise,
                       .reach = {target.body.armLength(kLeft), target.body.armLength(kRight)},
                       .size = target.size(),
                       .stance = gesture.stance};
  addStyleBases(target, poses, fitted);
  measureGesture(target.body, fitted);
  return fitted;
}

FittedGesture refitGesture(FittedGesture gesture, const Physique& target, const HumanPose& stance) {
  gesture.stance = stance;
  const std::vector<HumanPose> poses = trunksOf(stance, gesture.torso, target.body);
  gesture.arms = refitArms(target, gesture.arms, gesture.arms, poses);
  addStyleBases(target, poses, gesture);
  measureGesture(target.body, gesture);
  return gesture;
}

FittedGesture endingRaised(const Body& body, FittedGesture gesture) {
  SyncTimes& sync = gesture.sync;
  sync[kStrokeEnd] = sync[kRelax] = std::lerp(sync[kStroke], sync[kStrokeEnd], gesture.raisedShare);
  measureGesture(body, gesture);
  return gesture;
}

FittedGesture withoutStroke(const Physique& physique, FittedGesture gesture) {
  const auto ready = static_cast<float>(gesture.sync[kReady]);
  const int half = 1 + static_cast<int>(1.2F * ready * gesture.torso.fps);  // Longer, to come to a stop.
  const float step = kPi / 2 / static_cast<float>(half);
  const auto turnBack = [&](auto& track) {
    const auto whole = std::exchange(track, {track.fps});
    for (int frame = 0; frame <= 2 * half; ++frame)
      track.frames.push_back(whole.at(ready * std::sin(step * static_cast<float>(frame))));
  };
  turnBack(gesture.torso);
  for (Track<ArmPose>& arm : gesture.arms) turnBack(arm);
  const Seconds top = half / static_cast<double>(gesture.torso.fps);
  gesture.sync = {0, top, top, top, top, top, 2 * top};
  return refitGesture(gesture, physique, gesture.stance);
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

}  // namespace gestura::impl::inline gesture
