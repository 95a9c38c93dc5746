#pragma once

#include "gesture/asset/fitted_gesture.hpp"
#include "gesture/plan/plan_settings.hpp"

namespace gestura::impl::inline gesture {

/// How fast an arm may be moved between strokes, for one body.
struct SpeedLimits {
  float meanSpeed;         ///< m/s.
  float peakSpeed;         ///< m/s.
  float peakAcceleration;  ///< m/s².
  float peakTurning;       ///< rad/s², of the elbow's swivel, the forearm, the wrist and the fingers.

  static constexpr Seconds kShortestMove = 0.1;

  /// All follow from the threshold, which is the mean speed for the standard adult.
  SpeedLimits(const PlanSettings& settings, float size);

  /// For a smooth move from rest to rest.
  Seconds shortestMove(float distance) const;
  Seconds shortestTurn(float angle) const;
};

/// How long each phase takes, by the sync point that begins it.
struct Durations {
  using Phases = std::array<Seconds, kEnd>;
  Phases natural{};
  Phases shortest{};
  Phases shortestUnasked{};  ///< When only the clock is pressing, a stroke also keeps within the peak limits.
};

/// A fitted gesture, with how it is to be played.
struct StyledGesture {
  std::shared_ptr<const FittedGesture> gesture;
  Counted<Styling> styling;
  float tempo = 1;        ///< Its durations are divided by it.
  PerSide<bool> moves{};  ///< Those of its arms that take part.
  Sparse<Variation> variation;

  bool displaces(const ArmWeights& weights) const { return !weights.isNeutral || !variation.isDefault(); }
  ArmOffset offsetAt(Side side, const ArmWeights& weights, const FrameMix& mix) const {
    return offsetOf(gesture->bases[side], weights, mix,
                    variation.isDefault() ? nullptr : &(*variation)[side]);
  }
};

/// The mean of the arms' own, or less if a wrist would pass the limits of style.
float tempoOf(const FittedGesture& gesture, const StyleWeights& weights, PerSide<bool> moves);

/// `rest` is where the arms are in the posture: the farther from the gesture's own, the longer they need.
Durations durationsOf(const StyledGesture& styled, const PerSide<ArmOutline>& rest,
                      const SpeedLimits& limits);

struct Timing {
  SyncTimes sync{};
  std::array<bool, kSyncPointCount> fixed{};  ///< The requested points that were met.
  std::uint8_t released = 0;                  ///< How many could not be.
  /// Seconds by which even the fastest preparation would have to begin before the earliest time.
  Seconds shortfall = 0;
};

/// Spare time between fixed points becomes a hold. Missing time comes out of holds, then preparation and
/// retraction, then the stroke; beyond that the point farthest from the stroke is released.
Timing fitTiming(const Durations& durations, FixedTimes fixed, Seconds earliest);

/// For a plain animation: phases between fixed points stretch evenly, and the others keep their length.
Timing stretchTiming(const SyncTimes& natural, FixedTimes fixed, Seconds earliest);

}  // namespace gestura::impl::inline gesture
