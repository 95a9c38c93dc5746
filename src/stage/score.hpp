#pragma once

#include "stage/scheduler.hpp"

namespace gestura::impl {

/// What planning has to tell.
struct News {
  std::vector<Notice> notices;
  std::vector<std::string> log;
};

/// Every behaviour that a character has taken on, laid out in time. It knows nothing of whole blocks.
/// No call changes a pose before its `now`, which never decreases.
class Score {
 public:
  explicit Score(const Setting& setting);

  const Layers& layers() const { return layers_; }
  const std::map<int, Outcome>& outcomes() const { return outcomes_; }
  void setFeed(std::shared_ptr<const PoseFeed> feed) { layers_.base.setFeed(std::move(feed)); }

  /// Plans a block, or plans it again: see scheduleBlock.
  void book(const Booking& booking, News& news);

  /// Forgets a behaviour, which fades out if it has begun. Call `settle` or `book` afterwards.
  void withdraw(int id, Seconds now);

  /// Likewise, but its outcome stays, and says what happened.
  void interrupt(int id, Seconds now);

  /// Leads the arms on from where they are.
  void settle(const std::string& cause, Seconds now, News& news);

  /// Records a behaviour that will not play.
  void refuse(int id, Outcome outcome, const std::string& reason);

  /// A gesture of `earlier` ends at its relax if one of `later` takes its arm from there.
  void handOver(std::span<const int> earlier, std::span<const int> later);

  /// Lets go of every shift of posture, gaze and face.
  void returnToNeutral(Seconds now);

  /// Turns the dials: the torso follows at once, and gestures that have not begun are planned again.
  void changeStyle(const StyleChange& change, Seconds now, News& news);

  /// Forgets the movement that ended before `time`.
  void expire(Seconds time);
  void forget(int id) { outcomes_.erase(id); }

 private:
  void commit(Schedule schedule, const std::string& cause, Seconds now, News& news);
  void decide(const Decision& decision, Schedule& schedule, Seconds now);
  void aim(const Cue& cue, const Recipe& recipe, const SyncTimes& sync, Seconds now);

  const Setting* setting_;
  Casting casting_;
  Layers layers_;
  std::map<int, Outcome> outcomes_;
  std::map<int, Recipe> recipes_;
};

}  // namespace gestura::impl
