#include "stage/scheduler.hpp"

#include <fmt/core.h>

#include <numeric>

#include "core/text.hpp"

namespace gestura::impl {
namespace {

/// Whether a behaviour that was planned `before` is left alone, now that its times would be `sync`.
bool stays(const Outcome& before, const SyncTimes& sync, Seconds now) {
  if (before.cancelled) return true;
  if (before.utterance) return before.status != Status::Played;
  if (before.status != Status::Played) return sync[kStroke] < now;
  if (std::ranges::equal(before.solved, sync, [](Seconds a, Seconds b) { return std::abs(a - b) < 1e-3; }))
    return true;
  if (before.kind != Outcome::Kind::Gesture) return before.sync[kStart] < now;
  constexpr Seconds kUnnoticed = 0.08;
  return before.sync[kStroke] < now + kUnnoticed ||
         (before.sync[kStrokeStart] < now && std::abs(sync[kStroke] - before.solved[kStroke]) < kUnnoticed);
}

class Scheduler {
 public:
  Scheduler(const Booking& booking, const Setting& setting, const std::map<int, Outcome>& planned,
            Layers& layers)
      : booking_(booking), block_(booking.block), planned_(planned), layers_(layers) {
    parts_.reserve(block_.behaviors.size());
    for (const Behavior& behavior : block_.behaviors)
      parts_.push_back(makePart(behavior, block_, setting, layers.base, booking.start));
  }

  Schedule run(Casting& casting) && {
    // What plays, and how, depends on the posture, the phrasing and the gesture before, and so on times that
    // depend on what plays. A draft with unstyled first matches breaks the circle.
    solve();
    BaseLayer draft = layers_.base;
    const std::vector<std::size_t> order = inStrokeOrder();
    for (const std::size_t i : order) {
      if (parts_[i]->failure.empty() && before(i) == nullptr)
        parts_[i]->shapeBase(booking_.ids[i], solved_[i].sync, booking_.now, draft);
    }
    for (const std::size_t i : order) parts_[i]->cast(solved_[i].sync, draft, casting, before(i));
    for (Problem& problem : solve())
      schedule_.notices.push_back({block_.id, block_.file, std::move(problem)});
    for (const std::size_t i : inStrokeOrder()) place(i);
    return std::move(schedule_);
  }

 private:
  const Outcome* before(std::size_t i) const {
    const auto found = planned_.find(booking_.ids[i]);
    return found == planned_.end() ? nullptr : &found->second;
  }

  std::vector<Problem> solve() {
    const Layout layout = [&](std::size_t i, const FixedTimes& fixed, Seconds earliest) {
      return parts_[i]->times(fixed, earliest);
    };
    Solution solution = solveTimes(block_, booking_.start, layout, booking_.earlier);
    solved_ = std::move(solution.behaviors);
    return std::move(solution.problems);
  }

  /// Ties are settled by what the behaviours say, never by where they stand in the document.
  std::vector<std::size_t> inStrokeOrder() const {
    std::vector<std::size_t> order(parts_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) {
      const Behavior& behavior = block_.behaviors[i];
      const auto* gesture = std::get_if<GestureBehavior>(&behavior.action);
      const std::string_view lexeme =
          gesture != nullptr ? std::string_view(gesture->lexeme) : std::string_view();
      return std::tuple(solved_[i].sync[kStroke], !behavior.required, lexeme, std::string_view(behavior.id));
    });
    return order;
  }

  Outcome outcomeOf(std::size_t i) const {
    const Behavior& behavior = block_.behaviors[i];
    Outcome outcome{.kind = Outcome::Kind::Other,
                    .block = block_.id,
                    .id = block_.id + ":" + behavior.id,
                    .where = {block_.file, behavior.line},
                    .element = elementOf(behavior),
                    .points = pointsOf(behavior),
                    .sync = solved_[i].sync,
                    .solved = solved_[i].sync,
                    .required = behavior.required};
    parts_[i]->describe(outcome);
    return outcome;
  }

  void place(std::size_t i) {
    const BehaviorPart& part = *parts_[i];
    const SolvedBehavior& solved = solved_[i];
    const int id = booking_.ids[i];
    if (const Outcome* earlier = before(i)) {
      if (stays(*earlier, solved.sync, booking_.now)) return;
      layers_.stop(id, booking_.now);
    }
    layers_.base.phrasing().withdraw(id);

    Outcome& outcome = schedule_.outcomes[id] = outcomeOf(i);
    const bool made = part.failure.empty();
    const std::string failure = !made                        ? part.failure
                                : !solved.impossible.empty() ? solved.impossible
                                                             : part.conflict(solved.sync, layers_);
    if (!failure.empty()) {
      std::tie(outcome.status, outcome.reason) = std::pair(Status::Failed, failure);
      report(outcome, made ? Trouble::ImpossibleToSchedule : part.trouble, failure, outcome.required);
    }
    if (outcome.status != Status::Played) return;
    if (!part.caveat.empty()) report(outcome, part.trouble, part.caveat, outcome.required);
    reportReleases(outcome, solved);

    const Seconds now = std::max(booking_.now, booking_.start);
    const bool opens = booking_.waited && std::abs(solved.sync[kStart] - now) < 1e-3;
    part.shapeBase(id, solved.sync, now, layers_.base);
    part.place({id, solved, outcome, now, opens}, layers_, schedule_.offers);
  }

  void report(const Outcome& outcome, Trouble trouble, const std::string& cause, bool fatal) {
    if (!outcome.automatic)
      schedule_.notices.push_back(noticeOf(outcome, trouble, outcome.id + ": " + cause, fatal));
  }

  void reportReleases(const Outcome& outcome, const SolvedBehavior& solved) {
    std::vector<std::string> moves;
    for (const SyncPoint point : kSyncPoints) {
      if (!solved.misses(point)) continue;
      moves.push_back(fmt::format("{} from {:.2f} s to {:.2f} s", kSyncNames[point], *solved.asked[point],
                                  solved.sync[point]));
    }
    if (moves.empty()) return;
    report(outcome, Trouble::ImpossibleToSchedule,
           "its sync points leave too little time; released " + joined(moves), outcome.required);
  }

  const Booking& booking_;
  const Block& block_;
  const std::map<int, Outcome>& planned_;
  Layers& layers_;
  std::vector<std::unique_ptr<BehaviorPart>> parts_;
  std::vector<SolvedBehavior> solved_;
  Schedule schedule_;
};

}  // namespace

Notice noticeOf(const Outcome& outcome, Trouble trouble, std::string message, bool fatal) {
  return {outcome.block,
          outcome.where.file,
          {trouble, outcome.name(), outcome.where.line, std::move(message), fatal}};
}

Schedule scheduleBlock(const Booking& booking, const Setting& setting, const std::map<int, Outcome>& planned,
                       Casting& casting, Layers& layers) {
  return Scheduler(booking, setting, planned, layers).run(casting);
}

}  // namespace gestura::impl
