#pragma once

#include <memory>

#include "gesture/timing.hpp"
#include "gesture/warp.hpp"

namespace gestura::impl {

/// One gesture laid out in time as if it were alone: from rest, through its stroke, and back to rest.
class Playback {
 public:
  /// The gesture outlives this. Nothing moves before `earliest`, even if `timing` starts sooner.
  Playback(const FittedGesture& gesture, const Timing& timing, const HoldNoise& noise,
           std::uint64_t noiseStream, Seconds earliest);

  const FittedGesture& gesture() const { return *gesture_; }
  const Timing& timing() const { return timing_; }
  const SyncTimes& sync() const { return timing_.sync; }
  /// When it begins to move.
  Seconds entry() const { return entry_; }
  const Warp& warp() const { return warp_; }

  /// `rest` is the posture's arm at the same time.
  ArmPose arm(Side side, Seconds time, const ArmPose& rest) const;

  /// Ignores the posture and the noise, so it holds from the ready pose to the retraction.
  ArmOutline outline(Side side, Seconds time) const { return gesture_->outlines[side].at(warp_.at(time)); }

  TorsoOffset torso(Seconds time) const;

  /// Rises from 0 at the start to 1 at `peak`, and falls back during the retraction.
  float presence(Seconds time, SyncPoint peak) const;

  NoisyHold noiseDuring(Interval hold) const { return {noise_, noiseStream_, hold.start, hold.end}; }

 private:
  const FittedGesture* gesture_;
  Timing timing_;
  Warp warp_;
  HoldNoise noise_;
  std::uint64_t noiseStream_;
  Seconds entry_;
};

}  // namespace gestura::impl
