#pragma once

#include <memory>
#include <string>
#include <vector>

#include "gesture/playback.hpp"
#include "gesture/travel.hpp"

namespace gestura::impl {

/// A gesture that the planner has taken on.
struct Cue {
  int id = 0;  ///< The caller's.
  std::string label;
  int priority = 0;
  Playback playback;
  bool required = false;
};
using CuePtr = std::shared_ptr<const Cue>;

/// A travel on an arm's timeline. An end that lies at rest follows the posture as it moves.
struct Transition {
  Travel<ArmPose> travel;
  CuePtr held;      ///< The gesture whose pose it holds first, if any.
  float reach = 0;  ///< Of the arm.
  bool fromRest = false;
  bool toRest = false;
  bool sinks = false;  ///< Part of the way to rest, on the way.

  ArmPose at(Side side, Seconds time, const ArmPose& rest) const;
};

/// Part of a gesture's own playback, or a transition into it.
struct Segment {
  Seconds start = 0;
  Seconds end = 0;
  CuePtr cue;  ///< Null on the way back to rest.
  std::shared_ptr<const Transition> transition;
};

/// What one arm does: segments in order, without overlaps. Between them it follows the posture.
class ArmTimeline {
 public:
  explicit ArmTimeline(Side side) : side_(side) {}

  const std::vector<Segment>& segments() const { return segments_; }
  const Segment* segmentAt(Seconds time) const;
  ArmPose at(Seconds time, const ArmPose& rest) const;

  /// Drops all that lies after `segment` starts, and adds it.
  void replaceFrom(Segment segment);

  void dropAfter(Seconds time);
  void dropBefore(Seconds time);

 private:
  Side side_;
  std::vector<Segment> segments_;
};

}  // namespace gestura::impl
