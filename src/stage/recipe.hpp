#pragma once

#include "gesture/playback.hpp"
#include "stage/repertoire.hpp"
#include "stage/targets.hpp"

namespace gestura::impl {

/// `own` on top of the character's style. The character's torso Shape is its bearing, not a behaviour's.
Style styleOver(Style character, const Style& own);

/// All that it takes to lay one gesture out in time, in whatever style the character has by then.
struct Recipe {
  const FittedGesture* plain = nullptr;
  Style own;                 ///< Of its mood, block and behaviour.
  PerSide<ArmOutline> rest;  ///< Of the posture.
  Seconds preStrokeHold = 0;
  Seconds postStrokeHold = 0;
  NoiseRequest noise;
  std::uint64_t noiseStream = 0;
  FixedTimes fixed;
  Seconds notBefore = 0;
  std::optional<Focus> focus;
  std::optional<Vec3> aim;  ///< Where a pointing gesture's focus is at the stroke, in the chest's frame.

  std::shared_ptr<const FittedGesture> gesture(const Repertoire& repertoire, const Style& style,
                                               float restraint) const;
  Timing timing(const FittedGesture& gesture, const SpeedLimits& limits, Seconds earliest) const;
  Playback playback(std::shared_ptr<const FittedGesture> gesture, const Timing& timing,
                    Seconds earliest) const;
};

}  // namespace gestura::impl
