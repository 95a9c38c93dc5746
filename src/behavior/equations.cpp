#include "behavior/equations.hpp"

#include <limits>
#include <queue>

namespace gestura::impl::inline behavior {
namespace {

struct Pin {
  std::size_t variable;
  Seconds time;
};

/// The points that were asked for and not met, at the times that they took instead.
std::vector<Pin> missedPoints(const std::vector<SolvedBehavior>& solved) {
  std::vector<Pin> misses;
  for (std::size_t behavior = 0; behavior < solved.size(); ++behavior) {
    for (const SyncPoint point : kSyncPoints) {
      if (solved[behavior].misses(point))
        misses.push_back({variableOf(behavior, point), solved[behavior].sync[point]});
    }
  }
  return misses;
}

/// Many short lists of numbers, in two allocations.
class Lists {
 public:
  explicit Lists(std::size_t count) : heads_(count, kEndOfList) { items_.reserve(count / 4); }

  void add(std::size_t list, std::size_t value) {
    items_.push_back({value, heads_[list]});
    heads_[list] = items_.size() - 1;
  }

  template <typename Visit>
  void forEach(std::size_t list, Visit visit) const {
    for (std::size_t i = heads_[list]; i != kEndOfList; i = items_[i].next) visit(items_[i].value);
  }

 private:
  static constexpr std::size_t kEndOfList = ~std::size_t{0};
  struct Item {
    std::size_t value;
    std::size_t next;
  };

  std::vector<std::size_t> heads_;
  std::vector<Item> items_;
};

/// Groups of variables whose differences are known.
class Groups {
 public:
  explicit Groups(std::size_t count) : links_(count), sizes_(count, 1) {
    for (std::size_t i = 0; i < count; ++i) links_[i].variable = i;
  }

  /// The same time, counted from the group's root.
  Offset rooted(Offset time) const {
    while (links_[time.variable].variable != time.variable)
      time = {links_[time.variable].variable, time.by + links_[time.variable].by};
    return time;
  }

  /// By how much the two already differ, if they are in one group; else joins them and gives 0.
  Seconds equate(Offset a, Offset b) {
    a = rooted(a);
    b = rooted(b);
    if (a.variable == b.variable) return a.by - b.by;
    if (sizes_[a.variable] > sizes_[b.variable]) std::swap(a, b);
    links_[a.variable] = {b.variable, b.by - a.by};
    sizes_[b.variable] += sizes_[a.variable];
    return 0;
  }

  bool isAlone(std::size_t variable) const {
    return links_[variable].variable == variable && sizes_[variable] == 1;
  }

 private:
  std::vector<Offset> links_;
  std::vector<std::size_t> sizes_;
};

class Settler {
 public:
  Settler(std::span<const std::size_t> byId, Seconds start, const Layout& layout)
      : byId_(byId),
        start_(start),
        layout_(layout),
        groups_(variableOf(byId.size(), 0)),
        times_(variableOf(byId.size(), 0)),
        members_(times_.size()),
        follows_(byId.size()),
        followers_(byId.size()),
        result_{std::vector<SolvedBehavior>(byId.size()),
                std::vector<int>(byId.size(), Settlement::kAnchored)},
        done_(byId.size()),
        places_(byId.size()) {
    for (std::size_t place = 0; place < byId.size(); ++place) places_[byId[place]] = place;
  }

  void add(const Tie& tie) {
    if (const Seconds error = std::abs(groups_.equate(tie.subject, tie.reference)); error > 1e-5) {
      result_.contradictions.emplace_back(tie, error);
      return;
    }
    if (tie.subject.variable == kClock || tie.reference.variable == kClock) return;
    const std::size_t follower = behaviorOf(tie.subject.variable);
    const std::size_t leader = behaviorOf(tie.reference.variable);
    if (follower == leader) return;
    ++follows_[follower];
    followers_.add(leader, follower);
  }

  Settlement solve(const std::vector<Pin>& pins) && {
    for (std::size_t variable = 1; variable < times_.size(); ++variable) {
      if (!groups_.isAlone(variable)) members_.add(groups_.rooted({variable, 0}).variable, variable);
    }
    setTime(kClock, 0);
    for (const Pin& pin : pins) {
      if (!timeOf(pin.variable)) setTime(pin.variable, pin.time);
    }
    settleQueue(start_);
    // Ids, not the document, order what is left, leaders first.
    for (const bool leadersOnly : {true, false}) {
      for (const std::size_t behavior : byId_) {
        if (!done_[behavior] && (!leadersOnly || follows_[behavior] == 0)) solveFloating(behavior);
      }
    }
    return std::move(result_);
  }

 private:
  std::optional<Seconds> timeOf(std::size_t variable) const {
    const Offset root = groups_.rooted({variable, 0});
    return times_[root.variable] ? std::optional(*times_[root.variable] + root.by) : std::nullopt;
  }

  void setTime(std::size_t variable, Seconds time) {
    const Offset root = groups_.rooted({variable, 0});
    times_[root.variable] = time - root.by;
    members_.forEach(root.variable, [&](std::size_t member) { enqueue(behaviorOf(member)); });
  }

  void enqueue(std::size_t behavior) {
    if (!done_[behavior]) queue_.push(places_[behavior] + (follows_[behavior] > 0 ? byId_.size() : 0));
  }

  FixedTimes knownTimes(std::size_t behavior) const {
    FixedTimes known;
    for (const SyncPoint point : kSyncPoints) known[point] = timeOf(variableOf(behavior, point));
    return known;
  }

  /// Lays out each behaviour that has a known time, and so makes more times known.
  std::vector<std::size_t> settleQueue(Seconds earliest) {
    std::vector<std::size_t> settled;
    while (!queue_.empty()) {
      const std::size_t behavior = byId_[queue_.top() % byId_.size()];
      queue_.pop();
      if (done_[behavior]) continue;
      done_[behavior] = true;
      settle(behavior, earliest);
      settled.push_back(behavior);
      followers_.forEach(behavior, [&](std::size_t follower) {
        --follows_[follower];
        enqueue(follower);
      });
    }
    return settled;
  }

  void settle(std::size_t behavior, Seconds earliest) {
    SolvedBehavior& result = result_.behaviors[behavior];
    FixedTimes known = result.asked = knownTimes(behavior);
    result.sync = layout_(behavior, known, earliest);
    for (const SyncPoint point : kSyncPoints) {
      const std::size_t variable = variableOf(behavior, point);
      if (known[point] || groups_.isAlone(variable)) continue;
      setTime(variable, result.sync[point]);
      known[point] = timeOf(variable);
      // A behaviour that refers to itself has just fixed another of its own points.
      if (knownTimes(behavior) == known) continue;
      known = result.asked = knownTimes(behavior);
      result.sync = layout_(behavior, known, earliest);
    }
    result.fixed = known;
  }

  /// Solves a group that has no absolute time, then slides it so that it begins with the block.
  void solveFloating(std::size_t seed) {
    constexpr Seconds kUnbounded = -std::numeric_limits<Seconds>::infinity();
    const std::size_t variable = variableOf(seed, kStart);
    const bool startIsFree = groups_.isAlone(variable);
    setTime(variable, start_);
    enqueue(seed);
    const std::vector<std::size_t> group = settleQueue(kUnbounded);
    Seconds first = start_;
    for (const std::size_t behavior : group)
      first = std::min(first, result_.behaviors[behavior].sync[kStart]);
    for (const std::size_t behavior : group) {
      result_.delay(behavior, start_ - first);
      result_.groups[behavior] = static_cast<int>(seed);
    }
    if (startIsFree)
      result_.behaviors[seed].fixed[kStart] = result_.behaviors[seed].asked[kStart] = std::nullopt;
  }

  std::span<const std::size_t> byId_;
  Seconds start_;
  const Layout& layout_;
  Groups groups_;
  std::vector<std::optional<Seconds>> times_;  ///< By root variable.
  Lists members_;                              ///< By root variable.
  std::vector<int> follows_;                   ///< How many unsettled behaviours each refers to.
  Lists followers_;
  /// Places in `byId_`, plus its size for those that wait for another, which so come last.
  std::priority_queue<std::size_t, std::vector<std::size_t>, std::greater<>> queue_;
  Settlement result_;
  std::vector<bool> done_;
  std::vector<std::size_t> places_;  ///< In `byId_`, by behaviour.
};

}  // namespace

Seconds Settlement::timeOf(Offset time) const {
  if (time.variable == kClock) return time.by;
  return behaviors[behaviorOf(time.variable)].sync[(time.variable - 1) % kSyncPointCount] + time.by;
}

std::size_t Settlement::missCount() const { return missedPoints(behaviors).size(); }

void Settlement::delay(std::size_t behavior, Seconds by) {
  SolvedBehavior& solved = behaviors[behavior];
  for (const SyncPoint point : kSyncPoints) {
    solved.sync[point] += by;
    if (solved.fixed[point]) *solved.fixed[point] += by;
    if (solved.asked[point]) *solved.asked[point] += by;
  }
}

Settlement settleEquations(std::span<const std::size_t> byId, std::span<const Tie> ties, Seconds start,
                           const Layout& layout) {
  const auto attempt = [&](const std::vector<Pin>& pins) {
    Settler settler(byId, start, layout);
    for (const Tie& tie : ties) settler.add(tie);
    return std::move(settler).solve(pins);
  };
  Settlement settled = attempt({});
  // Where a referrer had to let go of a point, its reference may be able to come to it instead.
  constexpr int kRounds = 4;
  std::vector<Pin> pins;
  for (int round = 0; round < kRounds; ++round) {
    const std::vector<Pin> misses = missedPoints(settled.behaviors);
    if (misses.empty()) break;
    pins.insert(pins.end(), misses.begin(), misses.end());
    Settlement again = attempt(pins);
    if (again.missCount() >= misses.size()) break;
    settled = std::move(again);
  }
  return settled;
}

}  // namespace gestura::impl::inline behavior
