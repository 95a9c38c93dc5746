#pragma once

#include "core/series.hpp"
#include "gesture/plan/playback.hpp"

namespace gestura::impl::inline gesture {

/// A gesture that the planner has taken on.
struct Cue {
  Playback playback;
  int id = 0;  ///< The caller's.
  int priority = 0;
  bool required = false;
};
using CuePtr = Counted<Cue>;

/// One end of a transition. It is nearly always a moment of a gesture, whose frames every character shares.
struct TravelEnd {
  /// All of it, if it is not; else what noise and the base pose add to that moment, if anything.
  Counted<Moving<ArmPose>> own;
  Moment moment{-1};   ///< Negative if it is not.
  float distance = 0;  ///< Of the wrist from the shoulder.
};

/// An arm's time with one gesture: a transition from `start`, if any, then its own playback from `arrive`.
struct Segment {
  enum class Kind : std::uint8_t {
    Own,       ///< There is no transition.
    FromRest,  ///< An end that lies at rest follows the posture as it moves.
    ToRest,
    Direct,
    Sinking  ///< Part of the way to rest, on the way.
  };
  static constexpr float kSinkDepth = 0.4F;  ///< Of the way to rest.

  Seconds start = 0;
  Seconds end = 0;  ///< Before `arrive`, if it was cut short.
  Seconds arrive = 0;
  CuePtr cue;  ///< Null on the way back to rest.
  Seconds leave = 0;
  CuePtr held;  ///< The gesture whose pose it holds until it leaves, if any.
  TravelEnd from;
  [[no_unique_address]] TravelEnd to;  ///< What follows takes up its padding.
  /// Of the wrist, half way along. In sinking it is the whole share of rest, as rest was when it was planned.
  Vec3 detour{0};
  float length = 0;  ///< Of the straight line between the wrist's ends.
  Kind kind = Kind::Own;

  TravelTimes times() const { return {start, leave, arrive}; }

  /// The transition's curve at `time`, without noise. `rest` is the base pose's arm, which a direct one
  /// ignores. Without `phrasing`, it is in the style that was planned.
  ArmPose travelled(Side side, Seconds time, const ArmPose* rest, const Phrasing* phrasing,
                    float reach) const;
};

/// What one arm does: segments in order, without overlaps. Between them it follows the posture.
class ArmTimeline {
 public:
  ArmTimeline(Side side, float reach) : reach_(reach), side_(side) {}

  const Series<Segment>& segments() const { return segments_; }

  /// The index of the first segment that ends later than `time`.
  std::size_t firstOutlasting(Seconds time) const;
  const Segment* segmentAt(Seconds time) const;

  /// It asks `base` for the posture's arm only where that shows.
  ArmPose at(Seconds time, const BaseMotion& base) const;

  /// Spares later calls about `time` their search.
  void seek(Seconds time);

  /// Drops all that lies after `segment` starts, and adds it.
  void replaceFrom(Segment segment);

  /// Drops the segments after the one at `index`, and lets that one run until `end`.
  void endWith(std::size_t index, Seconds end);

  void dropAfter(Seconds time);
  void dropBefore(Seconds time);

 private:
  void rewind() { sought_ = 0; }

  Series<Segment> segments_;
  Seconds soughtFrom_ = 0;  ///< The segments before `sought_` have ended by then.
  std::uint32_t sought_ = 0;
  float reach_;
  Side side_;
};

}  // namespace gestura::impl::inline gesture
