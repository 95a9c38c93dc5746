#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "gesture/linker.hpp"

namespace gestura::impl {

struct GestureRequest {
  int id = 0;
  std::string label;
  int priority = 0;
  /// The ways to perform it, best first, with about the same stroke time. Later ones are used only to avoid
  /// pruning.
  std::vector<Playback> candidates;
  bool required = false;  ///< Outranks any priority.
};

/// What the planner decided about a request, or changed in an earlier one.
struct Decision {
  int id = 0;
  int candidate = -1;  ///< Of a new request that is kept.
  std::string pruned;  ///< The reason. Empty if it is kept.
};

/// Joins gestures into one movement for each arm, and blends what they add to the torso.
class Planner {
 public:
  Planner(const Physique& physique, const PlanSettings& settings)
      : physique_(&physique), settings_(settings) {}

  /// Adds `requests` and replans everything after `now`, from the arms' position and velocity there.
  std::vector<Decision> plan(Seconds now, std::vector<GestureRequest> requests, const BaseMotion& base);

  /// Takes out the gestures that no arm has set out for. They must be requested again in the next plan.
  std::vector<CuePtr> withdrawUnstarted(Seconds now);

  /// Takes a gesture out, wherever it has got to. The next plan leads its arms on or home from there.
  void abandon(int id, Seconds now);

  /// Forgets what ended before `time`.
  void expire(Seconds time);

  /// `rest` is the base motion's arm at the same time.
  ArmPose arm(Side side, Seconds time, const ArmPose& rest) const;

  /// False, leaving `offset` alone, if no gesture is under way.
  bool torso(Seconds time, TorsoOffset& offset) const;

  /// Those that are kept and not expired, in order of their starts.
  const std::vector<CuePtr>& cues() const { return cues_; }

  bool has(int id) const {
    return std::ranges::any_of(cues_, [&](const CuePtr& cue) { return cue->id == id; });
  }

  /// Empty with plain blending.
  const ArmTimeline& timeline(Side side) const { return timelines_[side]; }

  /// When the last movement ends, or 0.
  Seconds end() const;

 private:
  /// A gesture that was abandoned under way, and fades from the torso.
  struct Fading {
    CuePtr cue;
    Seconds since;
  };

  /// Calls `visit(playback, kept)` for each gesture under way. `kept` falls to 0 as it is let go.
  template <typename Visit>
  void forEachPlaying(Seconds time, Visit visit) const;

  std::vector<Decision> blendAll(Seconds now, std::vector<GestureRequest>& requests);
  void releaseTorsos(Seconds now);
  void indexCues();
  Seconds endOf(const Cue& cue) const;

  /// The cues that may be under way at `time`.
  std::span<const CuePtr> cuesAround(Seconds time) const;

  const Physique* physique_;
  PlanSettings settings_;
  std::vector<CuePtr> cues_;
  std::vector<Fading> fading_;
  /// By id, when the torso lets go of a gesture whose hold the arms have left early.
  std::map<int, Seconds> releases_;
  std::vector<Seconds> lastEnd_;  ///< Of each cue or any before it.
  PerSide<ArmTimeline> timelines_{ArmTimeline(kLeft), ArmTimeline(kRight)};
};

}  // namespace gestura::impl
