#pragma once

#include <limits>
#include <vector>

#include "core/math.hpp"

namespace gestura::impl {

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
class Lane {
 public:
  struct Entry {
    int id;
    Envelope envelope;
    Part part;
  };

  void add(int id, const Envelope& envelope, Part part) {
    std::vector<Entry>& entries = envelope.isShift() ? shifts_ : passing_;
    entries.insert(std::ranges::upper_bound(entries, envelope.start, {}, startOf),
                   {id, envelope, std::move(part)});
    index();
  }

  /// What has not shown by `now` goes. A passing one that has fades out, and a shift runs its course.
  void stop(int id, Seconds now) {
    const auto unseen = [&](const Entry& entry) {
      return entry.id == id && std::max(entry.envelope.start, entry.envelope.joined) >= now;
    };
    std::erase_if(shifts_, unseen);
    std::erase_if(passing_, unseen);
    edit(id, [&](Envelope& envelope) { envelope.cut = std::min(envelope.cut, now); });
  }

  /// Changes the ending of the passing ones of that id.
  template <typename Change>
  void edit(int id, Change change) {
    for (Entry& entry : passing_) {
      if (entry.id == id) change(entry.envelope);
    }
    index();
  }

  /// Calls `visit(entry)` for all that may show at `time`, from the bottom up. Allocates nothing.
  template <typename Visit>
  void forEach(Seconds time, Visit visit) const {
    const auto top = std::ranges::upper_bound(shifts_, time, {}, startOf);
    auto bottom = top;
    while (bottom != shifts_.begin()) {
      --bottom;
      if (bottom->envelope.full() <= time) break;
    }
    for (; bottom != top; ++bottom) visit(*bottom);
    for (auto entry = passing_.begin() + (std::ranges::upper_bound(lastEnd_, time) - lastEnd_.begin());
         entry != passing_.end() && entry->envelope.start < time; ++entry) {
      if (time < entry->envelope.over()) visit(*entry);
    }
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

  template <typename Test>
  bool any(Test test) const {
    return std::ranges::any_of(shifts_, test) || std::ranges::any_of(passing_, test);
  }

  /// When the last change is over, or 0.
  Seconds end() const {
    return std::max(
        {0.0, lastEnd_.empty() ? 0 : lastEnd_.back(), shifts_.empty() ? 0 : shifts_.back().envelope.full()});
  }

  void expire(Seconds time) {
    std::erase_if(passing_, [&](const Entry& entry) { return entry.envelope.over() < time; });
    while (shifts_.size() > 1 && shifts_[1].envelope.full() < time) shifts_.erase(shifts_.begin());
    // The planner looks a moment into the past, where this must still be found.
    if (!shifts_.empty() && shifts_[0].envelope.full() < time) shifts_[0].envelope = {};
    index();
  }

 private:
  static Seconds startOf(const Entry& entry) { return entry.envelope.start; }

  void index() {
    lastEnd_.clear();
    for (const Entry& entry : passing_)
      lastEnd_.push_back(std::max(entry.envelope.over(), lastEnd_.empty() ? -kNever : lastEnd_.back()));
  }

  std::vector<Entry> shifts_;  ///< Both in order of their starts.
  std::vector<Entry> passing_;
  std::vector<Seconds> lastEnd_;  ///< Of each passing one or any before it.
};

}  // namespace gestura::impl
