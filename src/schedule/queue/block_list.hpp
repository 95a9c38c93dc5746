#pragma once

#include "schedule/queue/queued_block.hpp"
#include "schedule/tracks/envelope_track.hpp"

namespace gestura::impl::inline schedule {

/// A character's blocks in order of arrival, with those that are queued or under way listed apart, so that no
/// call has to look at all of a long past or a long queue. Copies share the blocks that neither changes.
class BlockList {
 public:
  std::size_t size() const { return entries_.size(); }
  const QueuedBlock& operator[](std::size_t index) const { return *entries_[index]; }

  /// Null if it has been forgotten.
  const QueuedBlock* find(int serial) const;

  /// The reference lasts, but must not be written through while a later copy of the blocks is to be used.
  QueuedBlock& edit(int serial) { return entries_.edit(placeOf(serial)).edit(); }
  QueuedBlock& add(QueuedBlock entry);

  /// Calls `visit(block)` for those that are not retired, latest first, until it returns false.
  template <typename Visit>
  void forEachOpen(Visit visit) const {
    std::size_t open = size() - retiredCount_;
    for (std::size_t i = size(); open > 0;) {
      const QueuedBlock& entry = *entries_[--i];
      if (entry.retired) continue;
      --open;
      if (!visit(entry)) return;
    }
  }

  /// Sets its start, and lists it as queued or begun.
  void startAt(QueuedBlock& entry, Seconds start, Seconds now);

  /// Lists it as begun, even if it had retired.
  void begin(QueuedBlock& entry);

  /// Of the queued, or never.
  Seconds nextStart() const { return queued_.empty() ? kNever : queued_[0].start; }
  const QueuedBlock& beginNext();

  /// So that beginNext allocates nothing.
  void makeRoomForQueued() { begun_.reserve(begun_.size() + queued_.size()); }

  /// Serials, in order, of those that have begun or been abandoned and are not retired.
  const std::vector<int>& begun() const { return begun_; }

  /// Empties the queue, and returns its serials.
  std::vector<int> takeQueued();

  template <typename Test>
  void retireIf(Test isOver) {
    std::erase_if(begun_, [&](int serial) {
      if (!isOver(*find(serial))) return false;
      edit(serial).retired = true;
      ++retiredCount_;
      return true;
    });
  }

  /// Of those that are retired.
  template <typename Test>
  void forgetIf(Test isSpent) {
    for (std::size_t i = 0, left = retiredCount_; left > 0;) {
      const QueuedBlock& entry = *entries_[i];
      left -= entry.retired ? 1 : 0;
      if (!entry.retired || !isSpent(entry)) {
        ++i;
        continue;
      }
      entries_.erase(i);
      --retiredCount_;
    }
  }

 private:
  struct Queued {
    Seconds start;
    int serial;
  };

  std::size_t placeOf(int serial) const;

  Series<Counted<QueuedBlock>> entries_;
  Series<Queued> queued_;  ///< In order of their starts.
  std::vector<int> begun_;
  std::size_t retiredCount_ = 0;
};

}  // namespace gestura::impl::inline schedule
