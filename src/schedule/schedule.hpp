#pragma once

#include <set>

#include "schedule/behaviors/scheduler.hpp"

namespace gestura::impl::inline schedule {

/// Every behaviour that a character has taken on, laid out in time. It knows nothing of whole blocks.
/// No call changes a pose before its `now`, which never decreases.
class Schedule {
 public:
  explicit Schedule(const Context& context);

  const Tracks& tracks() const { return tracks_; }
  const Records& records() const { return records_; }
  BaseLayer& base() { return tracks_.base; }
  Overlays& overlays() { return tracks_.overlays; }
  void seek(Seconds time) {
    tracks_.base.seek(time);
    tracks_.planner.seek(time);
  }

  /// Plans a block, or plans it again: see scheduleBlock.
  void planBlock(const BlockRequest& request, Diagnostics& found);

  /// Forgets behaviours, which fade out if they have begun. Call `settle` or `planBlock` afterwards.
  void withdraw(std::span<const int> ids, Seconds now);

  /// Likewise, but their records stay, and say what happened.
  void interrupt(std::span<const int> ids, Seconds now);

  /// Leads the arms on from where they are.
  void settle(const std::string& cause, Seconds now, Diagnostics& found);

  /// Records behaviours that will not play, as they were `tried`.
  void refuse(std::span<const int> ids, const Records& tried, const std::string& reason);

  /// A gesture of `earlier` ends at its relax if one of `later` takes its arm from there.
  void handOver(std::span<const int> earlier, std::span<const int> later);

  /// Lets go of every shift of posture, gaze and face.
  void returnToNeutral(Seconds now);

  /// Plans the gestures that have not begun again, for the style and the free hands that there are now.
  void replanUnstarted(const std::string& cause, Seconds now, Diagnostics& found);

  /// Forgets the movement that ended before `time`.
  void expire(Seconds time);
  void forget(std::span<const int> ids) { records_.erase(ids); }

  /// The ids of those that began before `time`, and have not expired.
  std::set<int> gesturesBegun(Seconds time) const;

 private:
  /// Those of `ids` that have records, the one that starts last first: the tracks are quickest to lose that.
  std::vector<int> latestFirst(std::span<const int> ids) const;
  void stop(const Record& record, Seconds now);

  void commit(BlockDraft draft, const std::string& cause, Seconds now, Diagnostics& found);
  void decide(const Decision& decision, BlockDraft& draft, Seconds now);
  void express(const Record& gesture, Seconds now);
  void aim(const Performed& gesture, const Focus& focus, bool points, Seconds now);
  void review(const std::set<int>& changed, const std::string& cause, Seconds now, Diagnostics& found) const;

  Tracks tracks_;
  const Context* context_;
  Picker picker_;
  Records records_;
  StylingCache stylings_;
  bool unsettled_ = false;  ///< Since the last plan, something has been stopped.
};

}  // namespace gestura::impl::inline schedule
