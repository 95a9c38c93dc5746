#pragma once

#include <memory>

#include "behavior/block.hpp"
#include "stage/base_layer.hpp"
#include "stage/casting.hpp"
#include "stage/plan.hpp"
#include "stage/scheduler.hpp"

namespace gestura::impl {

struct Listeners {
  WarningHandler warn;
  WarningHandler log;  ///< Takes the lines of `gestureLog`.
};

/// One character: what it has been asked to do, as a function of time.
class Performer {
 public:
  Performer(std::shared_ptr<const Repertoire> repertoire, const CharacterSettings& settings,
            Listeners listeners = {});

  /// Plans `block` from `now`, which never decreases. No pose before `now` changes.
  /// If a warning handler throws, the character is as it was.
  void perform(Block block, Seconds now);

  /// Turns the dials: the torso follows at once, and gestures that have not begun are planned again.
  void changeStyle(const StyleChange& change, Seconds now);

    /// Lays live motion over the posture, beneath the gestures. Null for none.
  void setFeed(std::shared_ptr<const PoseFeed> feed) { state_.base.setFeed(std::move(feed)); }

  /// Both allocate nothing and take no lock. The first returns the swell of a TorsoOffset.
  Vec3 poseAt(Seconds time, HumanPose& pose) const;
  void nodesAt(Seconds time, std::span<Transform> nodes) const;

  /// Forgets what ended before `time`. Poses before it are lost, and so are references to those behaviours.
  void expire(Seconds time);

  Plan plan() const;

  const Repertoire& repertoire() const { return *repertoire_; }

 private:
  /// All that performing changes.
  struct State {
    Casting casting;
    BaseLayer base;
    Planner planner;
    int blocks = 0;
    int nextId = 0;
  };

  /// Runs the planner on `next`, and makes it the state if nothing throws.
  void commit(State next, Schedule schedule, const std::string& cause, Seconds now);
  void measureWrists(Outcome& outcome) const;
  std::optional<Seconds> earlierTime(const TimeRef& ref) const;

  std::shared_ptr<const Repertoire> repertoire_;
  CharacterSettings settings_;
  Listeners listeners_;
  State state_;
  std::map<int, Outcome> outcomes_;
  std::map<int, Recipe> recipes_;
};

}  // namespace gestura::impl
