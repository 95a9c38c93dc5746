#pragma once

#include <limits>
#include <vector>

#include "core/spans.hpp"

namespace gestura::impl::inline schedule {

inline constexpr Seconds kNever = std::numeric_limits<Seconds>::infinity();

/// How much of a behaviour shows: it rises from `start` to `ready`, and falls from `relax` to `end`.
struct Envelope {
  Seconds start = -kNever;
  Seconds ready = -kNever;
  Seconds relax = kNever;  ///< Never, for a shift: that lasts until the next.
  Seconds end = kNever;
  Seconds joined = -kNever;  ///< When it was planned, if that was after its start. It fades in from there.
  Seconds cut = kNever;      ///< When it was interrupted. It fades out from there.
  Seconds cutTime = 0.6;

  static constexpr Seconds kJoinTime = 0.3;

  /// A part of the body may move during only a share of each ramp, `from` 0 `to` 1.
  float at(Seconds time, double from = 0, double to = 1) const {
    if (time >= full() && time < std::min(relax, cut)) return 1;
    const auto ramp = [&](Seconds a, Seconds b) {
      return time >= b ? 1 : time <= a ? 0 : easeBetween(from, to, (time - a) / (b - a));
    };
    return ramp(start, ready) * (1 - ramp(relax, end)) * ramp(joined, joined + kJoinTime) *
           (1 - ramp(cut, cut + cutTime));
  }

  Envelope plannedAt(Seconds now) const {
    Envelope late = *this;
    if (start < now - 1e-6) late.joined = now;
    return late;
  }

  bool isShift() const { return end == kNever; }
  Seconds full() const { return std::max(ready, joined + kJoinTime); }
  Seconds over() const { return std::min(end, cut + cutTime); }
};

/// Behaviours of one kind in time: shifts, which change the state for good, and passing ones above them.
template <typename Part>
class EnvelopeTrack {
 public:
  struct Entry {
    int id;
    Envelope envelope;
    Part part;

    Seconds start() const { return envelope.start; }
    Seconds over() const { return envelope.over(); }
  };

  void add(int id, const Envelope& envelope, Part part) {
    Entry entry{id, envelope, std::move(part)};
    if (envelope.isShift()) return shifts_.insert(shiftsBy(envelope.start), std::move(entry));
    passing_.add({std::move(entry)});
  }

  /// What has not shown by `now` goes. A passing one that has fades out, and a shift runs its course.
  /// The later it starts among the others, the less this costs.
  void stop(int id, Seconds now) {
    const auto isUnseen = [&](const Entry& entry) {
      return std::max(entry.envelope.start, entry.envelope.joined) >= now;
    };
    const auto isMeant = [&](const Entry& entry) { return entry.id == id && entry.envelope.cut == kNever; };
    for (std::size_t back = 1; back <= std::max(shifts_.size(), passing_.size()); ++back) {
      if (const std::size_t i = shifts_.size() - back; back <= shifts_.size() && isMeant(shifts_[i]))
        return shifts_.erase(i, isUnseen(shifts_[i]) ? 1 : 0);
      if (back > passing_.size() || !isMeant(passing_[passing_.size() - back])) continue;
      return passing_.reviseFrom(passing_.size() - back, [&](Entry& entry) {
        if (!isMeant(entry)) return true;
        entry.envelope.cut = now;
        return !isUnseen(entry);
      });
    }
  }

  /// Lets `change(id, envelope)` alter the endings of the passing ones that are over later than `time`.
  template <typename Change>
  void editOutlasting(Seconds time, Change change) {
    std::size_t first = passing_.size();
    passing_.forEachOutlasting(time, passing_.size(), [&](std::size_t index) { first = index; });
    passing_.reviseFrom(first, [&](Entry& entry) {
      if (entry.over() > time) change(entry.id, entry.envelope);
      return true;
    });
  }

  /// Lets `change(entry)` alter a passing one that is not over by `now`, but for its start.
  template <typename Change>
  void revise(int id, Seconds now, Change change) {
    std::size_t own = passing_.size();
    passing_.forEachOutlasting(now, own,
                               [&](std::size_t index) { own = passing_[index].id == id ? index : own; });
    passing_.reviseFrom(own, [&](Entry& entry) {
      if (entry.id == id) change(entry);
      return true;
    });
  }

  /// Calls `visit(entry)` for all that may show at `time`, from the bottom up. Allocates nothing.
  template <typename Visit>
  void forEach(Seconds time, Visit visit) const {
    if (!shifts_.empty()) {
      const std::size_t top = shifts_.back().start() <= time ? shifts_.size() : shiftsBy(time);
      std::size_t bottom = top > 0 ? top - 1 : 0;
      while (bottom > 0 && shifts_[bottom].envelope.full() > time) --bottom;
      for (; bottom < top; ++bottom) visit(shifts_[bottom]);
    }
    if (!passing_.empty()) passing_.forEachAt(time, passing_.countBefore(time), visit);
  }

  /// The uppermost that has begun and is not on its way out. Null if there is none.
  const Part* inForce(Seconds time, bool shiftsOnly = false) const {
    const Part* part = nullptr;
    forEach(time, [&](const Entry& entry) {
      const Envelope& envelope = entry.envelope;
      if (envelope.isShift() || (!shiftsOnly && time < std::min(envelope.relax, envelope.cut)))
        part = &entry.part;
    });
    return part;
  }

  /// Whether a shift, or else a passing one, that starts between `from` and `to` passes `test`.
  template <typename Test>
  bool anyStarting(bool shift, Seconds from, Seconds to, Test test) const {
    const auto search = [&](const auto& entries, std::size_t i) {
      for (; i < entries.size() && entries[i].start() < to; ++i) {
        if (entries[i].start() > from && test(entries[i])) return true;
      }
      return false;
    };
    return shift ? search(shifts_, shiftsBy(from)) : search(passing_, passing_.countBefore(from));
  }

  /// When the last change is over, or 0.
  Seconds end() const {
    return std::max(passing_.end(), shifts_.empty() ? 0 : shifts_.back().envelope.full());
  }

  void expire(Seconds time) {
    passing_.expire(time);
    std::size_t covered = 0;
    while (covered + 1 < shifts_.size() && shifts_[covered + 1].envelope.full() < time) ++covered;
    shifts_.dropFront(covered);
    // The planner looks a moment into the past, where this must still be found.
    if (!shifts_.empty() && shifts_[0].envelope.full() < time) shifts_.edit(0).envelope = {};
  }

 private:
  std::size_t shiftsBy(Seconds time) const {
    return shifts_.partitionPoint([&](const Entry& entry) { return entry.start() <= time; });
  }

  Series<Entry> shifts_;  ///< In order of their starts.
  Spans<Entry> passing_;
};

}  // namespace gestura::impl::inline schedule
