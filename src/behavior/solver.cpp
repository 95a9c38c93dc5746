#include "behavior/solver.hpp"

#include <fmt/core.h>

#include <limits>
#include <map>
#include <set>

#include "core/text.hpp"

namespace gestura::impl {
namespace {

/// Variable 0 is time zero; the others are the behaviours' sync points.
constexpr std::size_t kClock = 0;
std::size_t variableOf(std::size_t behavior, int point) { return 1 + behavior * kSyncPointCount + point; }
std::size_t behaviorOf(std::size_t variable) { return (variable - 1) / kSyncPointCount; }

struct Offset {
  std::size_t variable;
  Seconds by;
};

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

/// Groups of variables whose differences are known.
class Groups {
 public:
  explicit Groups(std::size_t count) : sizes_(count, 1) {
    for (std::size_t i = 0; i < count; ++i) links_.push_back({i, 0});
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

class Solver {
 public:
  Solver(const Block& block, Seconds start, const Layout& layout)
      : block_(block),
        start_(start),
        layout_(layout),
        groups_(variableOf(block.behaviors.size(), 0)),
        times_(variableOf(block.behaviors.size(), 0)),
        members_(times_.size()),
        follows_(block.behaviors.size()),
        followers_(block.behaviors.size()),
        solved_(block.behaviors.size()),
        done_(block.behaviors.size()) {
    for (std::size_t i = 0; i < block.behaviors.size(); ++i) byId_.emplace(block.behaviors[i].id, i);
  }

  void addEquations(const EarlierTime& earlier, const WarningHandler& warnings) {
    for (const Equation& equation : block_.equations) {
      const Location where{block_.file, equation.line};
      const std::optional<Offset> subject = resolve(equation.subject, earlier, where, warnings);
      const std::optional<Offset> reference = resolve(equation.reference, earlier, where, warnings);
      if (!subject || !reference) continue;
      if (const Seconds error = std::abs(groups_.equate(*subject, *reference)); error > 1e-5) {
        warn(warnings, where,
             fmt::format("the time of {}:{} contradicts the others by {:.3g} s and is ignored",
                         equation.subject.behavior, kSyncNames[equation.subject.point], error));
        continue;
      }
      if (subject->variable == kClock || reference->variable == kClock) continue;
      const std::size_t follower = behaviorOf(subject->variable);
      const std::size_t leader = behaviorOf(reference->variable);
      if (follower == leader) continue;
      ++follows_[follower];
      followers_[leader].push_back(follower);
    }
  }

  std::vector<SolvedBehavior> solve(const std::vector<Pin>& pins) && {
    for (std::size_t variable = 1; variable < times_.size(); ++variable) {
      if (!groups_.isAlone(variable)) members_[groups_.rooted({variable, 0}).variable].push_back(variable);
    }
    setTime(kClock, 0);
    for (const Pin& pin : pins) {
      if (!timeOf(pin.variable)) setTime(pin.variable, pin.time);
    }
    settleQueue(start_);
    // Ids, not the document, order what is left, leaders first.
    for (const bool leadersOnly : {true, false}) {
      for (const auto& [id, behavior] : byId_) {
        if (!done_[behavior] && (!leadersOnly || follows_[behavior] == 0)) solveFloating(behavior);
      }
    }
    return std::move(solved_);
  }

 private:
  std::optional<Offset> resolve(const TimeRef& ref, const EarlierTime& earlier, const Location& where,
                                const WarningHandler& warnings) const {
    const bool here = ref.block.empty() || ref.block == block_.id;
    if (here && ref.behavior.empty()) return Offset{kClock, start_ + ref.offset};
    if (const auto found = byId_.find(ref.behavior); here && found != byId_.end()) {
      return Offset{variableOf(found->second, ref.point), ref.offset};
    }
    if (const std::optional<Seconds> time = here ? std::nullopt : earlier(ref))
      return Offset{kClock, *time + ref.offset};
    std::vector<std::string> ids;
    ids.reserve(byId_.size());
    for (const auto& entry : byId_) ids.push_back(entry.first);
    warn(warnings, where,
         here ? fmt::format("ignored a reference to the unknown behaviour \"{}\"{}", ref.behavior,
                            suggestion(ref.behavior, ids, 1))
              : fmt::format("ignored a reference to \"{}:{}\", which no earlier block has", ref.block,
                            ref.behavior));
    return std::nullopt;
  }

  std::optional<Seconds> timeOf(std::size_t variable) const {
    const Offset root = groups_.rooted({variable, 0});
    return times_[root.variable] ? std::optional(*times_[root.variable] + root.by) : std::nullopt;
  }

  void setTime(std::size_t variable, Seconds time) {
    const Offset root = groups_.rooted({variable, 0});
    times_[root.variable] = time - root.by;
    for (const std::size_t member : members_[root.variable]) enqueue(behaviorOf(member));
  }

  void enqueue(std::size_t behavior) {
    if (!done_[behavior]) queue_.emplace(follows_[behavior] > 0, block_.behaviors[behavior].id, behavior);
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
      const std::size_t behavior = std::get<2>(queue_.extract(queue_.begin()).value());
      if (done_[behavior]) continue;
      done_[behavior] = true;
      settle(behavior, earliest);
      settled.push_back(behavior);
      for (const std::size_t follower : followers_[behavior]) {
        --follows_[follower];
        enqueue(follower);
      }
    }
    return settled;
  }

  void settle(std::size_t behavior, Seconds earliest) {
    SolvedBehavior& result = solved_[behavior];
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
    for (const std::size_t behavior : group) first = std::min(first, solved_[behavior].sync[kStart]);
    for (const std::size_t behavior : group) {
      SolvedBehavior& result = solved_[behavior];
      for (const SyncPoint point : kSyncPoints) {
        result.sync[point] += start_ - first;
        if (result.fixed[point]) *result.fixed[point] += start_ - first;
        if (result.asked[point]) *result.asked[point] += start_ - first;
      }
    }
    if (startIsFree) solved_[seed].fixed[kStart] = solved_[seed].asked[kStart] = std::nullopt;
  }

  const Block& block_;
  Seconds start_;
  const Layout& layout_;
  Groups groups_;
  std::map<std::string, std::size_t> byId_;
  std::vector<std::optional<Seconds>> times_;      ///< By root variable.
  std::vector<std::vector<std::size_t>> members_;  ///< By root variable.
  std::vector<int> follows_;                       ///< How many unsettled behaviours each refers to.
  std::vector<std::vector<std::size_t>> followers_;
  std::set<std::tuple<bool, std::string_view, std::size_t>>
      queue_;  ///< Those that wait for no other come first.
  std::vector<SolvedBehavior> solved_;
  std::vector<bool> done_;
};

}  // namespace

std::vector<SolvedBehavior> solveTimes(const Block& block, Seconds start, const Layout& layout,
                                       const EarlierTime& earlier, const WarningHandler& warnings) {
  const auto attempt = [&](const std::vector<Pin>& pins, const WarningHandler& handler) {
    Solver solver(block, start, layout);
    solver.addEquations(earlier, handler);
    return std::move(solver).solve(pins);
  };
  std::vector<SolvedBehavior> solved = attempt({}, warnings);
  // Where a referrer had to let go of a point, its reference may be able to come to it instead.
  constexpr int kRounds = 4;
  std::vector<Pin> pins;
  for (int round = 0; round < kRounds; ++round) {
    const std::vector<Pin> misses = missedPoints(solved);
    if (misses.empty()) break;
    pins.insert(pins.end(), misses.begin(), misses.end());
    std::vector<SolvedBehavior> again = attempt(pins, {});
    if (missedPoints(again).size() >= misses.size()) break;
    solved = std::move(again);
  }
  return solved;
}

}  // namespace gestura::impl
