#pragma once

#include <set>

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
  const Records& records() const { return records_; }
  void setFeed(std::shared_ptr<const PoseFeed> feed) { layers_.base.setFeed(std::move(feed)); }
  void seek(Seconds time) {
    layers_.base.seek(time);
    layers_.planner.seek(time);
  }

  /// Plans a block, or plans it again: see scheduleBlock.
  void book(const Booking& booking, News& news);

  /// Forgets behaviours, which fade out if they have begun. Call `settle` or `book` afterwards.
  void withdraw(std::span<const int> ids, Seconds now);

  /// Likewise, but their records stay, and say what happened.
  void interrupt(std::span<const int> ids, Seconds now);

  /// Leads the arms on from where they are.
  void settle(const std::string& cause, Seconds now, News& news);

  /// Records behaviours that will not play, as they were `tried`.
  void refuse(std::span<const int> ids, const Records& tried, const std::string& reason);

  /// A gesture of `earlier` ends at its relax if one of `later` takes its arm from there.
  void handOver(std::span<const int> earlier, std::span<const int> later);

  /// Lets go of every shift of posture, gaze and face.
  void returnToNeutral(Seconds now);

  /// Turns the dials: the torso follows at once, and gestures that have not begun are planned again.
  void changeStyle(const StyleChange& change, Seconds now, News& news);

  /// Forgets the movement that ended before `time`.
  void expire(Seconds time);
  void forget(std::span<const int> ids) { records_.erase(ids); }

  /// The ids of those that began before `time`, and have not expired.
  std::set<int> gesturesBegun(Seconds time) const;

 private:
  /// Those of `ids` that have records, the one that starts last first: the layers are quickest to lose that.
  std::vector<int> latestFirst(std::span<const int> ids) const;
  void stop(const Record& record, Seconds now);

  void commit(Schedule schedule, const std::string& cause, Seconds now, News& news);
  void decide(const Decision& decision, Schedule& schedule, Seconds now);
  void aim(const Performed& gesture, const Focus& focus, bool points, Seconds now);
  void review(const std::set<int>& changed, const std::string& cause, Seconds now, News& news) const;

  Layers layers_;
  const Setting* setting_;
  Casting casting_;
  Records records_;
  Counted<Style> lastStyle_;
  bool unsettled_ = false;  ///< Since the last plan, something has been stopped.
};

}  // namespace gestura::impl
