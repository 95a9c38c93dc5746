#pragma once

#include <memory>

#include "gesture/plan/timing.hpp"
#include "gesture/plan/warp.hpp"

namespace gestura::impl {

/// Takes a hand round the front of the body as it goes `along` from one place of rest to another.
inline Vec3 bowBetweenRests(Vec3 from, Vec3 to, float along) {
  constexpr float kNearby = 0.1F;  // Metres, below which the bow dies away smoothly.
  const Vec3 way = to - from;
  return kZ * (1.3F * along * (1 - along) * (std::sqrt(glm::dot(way, way) + kNearby * kNearby) - kNearby));
}

/// One gesture laid out in time as if it were alone: from rest, through its stroke, and back to rest.
class Playback {
 public:
  /// Nothing moves before `earliest`, even if `timing` starts sooner.
  Playback(std::shared_ptr<const FittedGesture> gesture, const Timing& timing, const HoldNoise& noise,
           std::uint64_t noiseStream, Seconds earliest);

  const FittedGesture& gesture() const { return *gesture_; }
  const std::shared_ptr<const FittedGesture>& shared() const { return gesture_; }
  const Timing& timing() const { return timing_; }
  const SyncTimes& sync() const { return timing_.sync; }
  /// When it begins to move.
  Seconds entry() const { return entry_; }
  /// When a gesture that is pressed for time may take its arms: at `strokeEnd`, or before, if the stroke's
  /// last part only lowers the hand.
  Seconds earliestLeave() const {
    return timing_.fixed[kStrokeEnd] ? sync()[kStrokeEnd]
                                     : std::lerp(sync()[kStroke], sync()[kStrokeEnd], gesture_->raisedShare);
  }
  const Warp& warp() const { return warp_; }

  /// `rest` is the posture's arm at the same time.
  ArmPose arm(Side side, Seconds time, const ArmPose& rest) const;

  /// In its preparation or retraction. At any other time the posture has no part in the arm.
  bool isNearRest(Seconds time) const {
    return time < warp_.preparation().end || time > warp_.retraction().start;
  }
  ArmPose raisedArm(Side side, Seconds time) const;

  /// Ignores the posture and the noise, so it holds from the ready pose to the retraction.
  ArmOutline outline(Side side, Seconds time) const { return gesture_->outlines[side].at(warp_.at(time)); }

  TorsoOffset torso(Seconds time) const;

  /// Rises from 0 at the start to 1 at `peak`, and falls back during the retraction.
  float presence(Seconds time, SyncPoint peak) const;

  NoisyHold noiseDuring(Interval hold) const { return {noise_, noiseStream_, hold.start, hold.end}; }

 private:
  void addNoise(ArmPose& pose, Side side, Seconds time) const;

  std::shared_ptr<const FittedGesture> gesture_;
  Warp warp_;
  Seconds entry_;
  Timing timing_;
  HoldNoise noise_;
  std::uint64_t noiseStream_;
};

}  // namespace gestura::impl
