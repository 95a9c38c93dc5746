#pragma once

#include <string>
#include <vector>

#include "core/spans.hpp"
#include "gesture/plan/linker.hpp"

namespace gestura::impl::inline gesture {

struct GestureRequest {
  int id = 0;
  int priority = 0;
  bool required = false;  ///< Outranks any priority.
  /// The ways to perform it, best first, with about the same stroke time. Later ones are used only to avoid
  /// pruning, so the first is enough until the planner asks for them.
  std::vector<Playback> candidates;
};

/// What the planner may ask of its caller.
class Requester {
 public:
  virtual ~Requester() = default;

  /// For messages.
  virtual std::string labelOf(int id) const = 0;
  virtual void addOtherCandidates(std::vector<GestureRequest>& requests) = 0;
};

/// What the planner decided about a request, or changed in an earlier one.
struct Decision {
  int id = 0;
  int request = -1;    ///< Its index, if it is new.
  int candidate = -1;  ///< Of a new request that is kept.
  std::string pruned;  ///< The reason. Empty if it is kept.
};

/// A gesture's sync points as its arms have them. Next to a transition, the earlier gesture relaxes and the
/// later one starts as the hand leaves, and the earlier one ends as it arrives.
struct Performed {
  CuePtr cue;
  SyncTimes sync;
};

/// What one plan has changed.
struct Replanning {
  std::vector<Decision> decisions;
  std::vector<Performed> performed;  ///< All that may have, in order of their starts.
  Seconds since = 0;                 ///< What is over by then has not.
};

/// A gesture on the torso.
struct Playing {
  static constexpr Seconds kReleaseTime = 0.8;

  Seconds from;
  Seconds until;
  /// When the torso lets go, if the arms have left its hold early or it was abandoned. Else infinity.
  Seconds release;
  CuePtr cue;
  bool abandoned = false;  ///< It only fades.

  Seconds start() const { return from; }
  Seconds over() const { return until; }
};

/// Joins gestures into one movement for each arm, and blends what they add to the torso.
class Planner {
 public:
  Planner(const Physique& physique, const PlanSettings& settings);

  /// Adds `requests` and replans after `now`, from the arms' position and velocity there. Nothing else has
  /// changed before `from`, so what is over well before that stays as it is.
  Replanning plan(Seconds now, Seconds from, std::vector<GestureRequest> requests, const BaseMotion& base,
                  Requester& requester);

  /// Takes out the gestures that no arm has set out for. They must be requested again in the next plan.
  std::vector<CuePtr> withdrawUnstarted(Seconds now);

  /// Takes a gesture out, wherever it has got to. The next plan leads its arms on or home from there.
  void abandon(int id, Seconds now);

  /// Forgets what ended before `time`.
  void expire(Seconds time);

  /// Spares the poses about `time` their search. It changes none.
  void seek(Seconds time);
  void prefetch(Seconds time) const;

  ArmPose arm(Side side, Seconds time, const BaseMotion& base) const {
    return settings_.autoGestureTransition ? timelines_[side].at(time, base) : blendedArm(side, time, base);
  }

  TorsoOffset torso(Seconds time, const Phrasing& phrasing) const;

  /// From 0 to 1, and changing slowly: how far some gesture is under way.
  float engagementAt(Seconds time) const;

  /// All that have not expired.
  const Spans<Playing>& playing() const { return playing_; }

  /// Whether it has neither expired nor been abandoned.
  bool has(const CuePtr& cue) const;

  /// Empty with plain blending.
  const ArmTimeline& timeline(Side side) const { return timelines_[side]; }

  /// When the last movement ends, or 0.
  Seconds end() const;

 private:
  /// Calls `visit(playback, kept)` for each gesture under way. `kept` falls to 0 as it is let go.
  template <typename Visit>
  void forEachPlaying(Seconds time, Visit visit) const;
  std::size_t countBegun(Seconds time) const;
  ArmPose blendedArm(Side side, Seconds time, const BaseMotion& base) const;

  /// The indices, in order, of those that are kept and over later than `time`.
  std::vector<std::size_t> outlasting(Seconds time) const;

  /// The gestures whose strokes come before this need not be planned again.
  Seconds settledUntil(Seconds now, Seconds from) const;
  void drop(const std::vector<Decision>& decisions, Seconds now);
  void releaseTorsos(Seconds now, Replanning& result);

  /// countBegun is `begun` later than `after`, and up to `until`.
  struct Sought {
    Seconds after = 0;
    Seconds until = 0;
    std::size_t begun = 0;
  };

  PlanSettings settings_;
  Sought sought_;
  Spans<Playing> playing_;
  PerSide<ArmTimeline> timelines_;
  const Physique* physique_;
};

}  // namespace gestura::impl::inline gesture
