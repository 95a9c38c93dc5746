#pragma once

#include "stage/act.hpp"
#include "stage/lane.hpp"

namespace gestura::impl {

/// A character's acts in order of arrival, with those that are queued or under way listed apart, so that no
/// call has to look at all of a long past or a long queue. Copies share the acts that neither changes.
class Playbill {
 public:
  std::size_t size() const { return acts_.size(); }
  const Act& operator[](std::size_t index) const { return *acts_[index]; }

  /// Null if it has been forgotten.
  const Act* find(int serial) const;

  /// The reference lasts, but must not be written through while a later copy of the playbill is to be used.
  Act& edit(int serial) { return acts_.edit(placeOf(serial)).edit(); }
  Act& add(Act act);

  /// Calls `visit(act)` for those that are not retired, latest first, until it returns false.
  template <typename Visit>
  void forEachOpen(Visit visit) const {
    std::size_t open = size() - retiredCount_;
    for (std::size_t i = size(); open > 0;) {
      const Act& act = *acts_[--i];
      if (act.retired) continue;
      --open;
      if (!visit(act)) return;
    }
  }

  /// Sets its start, and lists it as queued or begun.
  void startAt(Act& act, Seconds start, Seconds now);

  /// Lists it as begun, even if it had retired.
  void begin(Act& act);

  /// Of the queued, or never.
  Seconds nextStart() const { return queued_.empty() ? kNever : queued_[0].start; }
  const Act& beginNext();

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
      const Act& act = *acts_[i];
      left -= act.retired ? 1 : 0;
      if (!act.retired || !isSpent(act)) {
        ++i;
        continue;
      }
      acts_.erase(i);
      --retiredCount_;
    }
  }

 private:
  struct Queued {
    Seconds start;
    int serial;
  };

  std::size_t placeOf(int serial) const;

  Series<Counted<Act>> acts_;
  Series<Queued> queued_;  ///< In order of their starts.
  std::vector<int> begun_;
  std::size_t retiredCount_ = 0;
};

}  // namespace gestura::impl
