#pragma once

#include "gesture/playback.hpp"
#include "stage/repertoire.hpp"

namespace gestura::impl {

/// All that it takes to lay one gesture out in time, in whatever style the character has by then.
struct Recipe {
  const FittedGesture* plain = nullptr;
  Style own;  ///< Of its mood, block and behaviour.
  const BodyMotion* posture = nullptr;
  Seconds preStrokeHold = 0;
  Seconds postStrokeHold = 0;
  NoiseRequest noise;
  std::uint64_t noiseStream = 0;
  FixedTimes fixed;

  /// `own` on top of the character's style. The character's torso Shape is its bearing, not the gesture's.
  Style styleOver(Style character) const;

  Timing timing(const FittedGesture& gesture, const Body& body, const SpeedLimits& limits,
                Seconds earliest) const;
  Playback playback(std::shared_ptr<const FittedGesture> gesture, const Timing& timing,
                    Seconds earliest) const;
};

}  // namespace gestura::impl
