#include "schedule/behaviors/scheduler.hpp"

#include <fmt/core.h>

#include "behavior/order.hpp"
#include "core/text.hpp"

namespace gestura::impl::inline schedule {
namespace {

/// Whether a behaviour that was planned `before` is left alone, now that its times would be `sync`.
bool stays(const Record& before, const SyncTimes& sync, Seconds now) {
  if (before.cancelled) return true;
  if (before.as<SpeechBehavior>() != nullptr) return before.status != Status::Played;
  if (before.status != Status::Played) return sync[kStroke] < now;
  if (before.solved.isNear(BriefTimes(sync))) return true;
  if (before.as<GestureBehavior>() == nullptr) return before.sync[kStart] < now;
  if (before.as<GestureBehavior>()->holdsReady) return false;
  constexpr Seconds kUnnoticed = 0.08;
  return before.sync[kStroke] < now + kUnnoticed ||
         (before.sync[kStrokeStart] < now && std::abs(sync[kStroke] - before.solved.stroke()) < kUnnoticed);
}

class Scheduler {
 public:
  Scheduler(const BlockRequest& request, const Context& context, const Records& planned,
            StylingCache& stylings, Tracks& tracks)
      : request_(request),
        source_(*request.source),
        block_(*source_.block),
        planned_(planned),
        tracks_(tracks) {
    parts_.reserve(block_.behaviors.size());
    for (const Behavior& behavior : block_.behaviors)
      parts_.push_back(makePart(behavior, source_, context, tracks.base, stylings));
    draft_.records.reserve(parts_.size());
    draft_.gestures.candidates.reserve(parts_.size());
    draft_.gestures.requests.reserve(parts_.size());
  }

  BlockDraft run(Picker& picker) && {
    // What plays, and how, depends on the posture, the phrasing and the gesture before, and so on times that
    // depend on what plays. A draft with unstyled first matches breaks the circle.
    solve();
    BaseLayer base = tracks_.base;
    const std::vector<std::size_t> order = inStrokeOrder();
    for (const std::size_t i : order) {
      if (parts_[i]->failure.empty() && before(i) == nullptr)
        parts_[i]->shapeBase(request_.ids[i], solved_[i].sync, request_.now, base);
    }
    for (const std::size_t i : order) parts_[i]->choose(solved_[i].sync, base, picker, before(i));
    for (Problem& problem : solve()) draft_.notices.push_back({source_.id, block_.file, std::move(problem)});
    for (const std::size_t i : inStrokeOrder()) place(i);
    return std::move(draft_);
  }

 private:
  const Record* before(std::size_t i) const { return planned_.find(request_.ids[i]); }

  std::vector<Problem> solve() {
    const Layout layout = [&](std::size_t i, const FixedTimes& fixed, Seconds earliest) {
      return parts_[i]->times(fixed, earliest);
    };
    Solution solution = solveTimes(block_, source_.start, layout, request_.earlier, source_.id);
    solved_ = std::move(solution.behaviors);
    return std::move(solution.problems);
  }

  /// Ties are settled by what the behaviours say, never by where they stand in the document.
  std::vector<std::size_t> inStrokeOrder() const {
    const auto tieBreak = [&](std::size_t i) {
      const Behavior& behavior = block_.behaviors[i];
      const auto* gesture = std::get_if<GestureBehavior>(&behavior.action);
      const std::string_view lexeme =
          gesture != nullptr ? std::string_view(gesture->lexeme) : std::string_view();
      return std::tuple(!behavior.required, lexeme, std::string_view(behavior.id));
    };
    return orderOf(parts_.size(), [&](std::size_t a, std::size_t b) {
      const Seconds lead = solved_[b].sync[kStroke] - solved_[a].sync[kStroke];
      return lead != 0 ? lead > 0 : tieBreak(a) < tieBreak(b);
    });
  }

  void place(std::size_t i) {
    BehaviorPart& part = *parts_[i];
    const SolvedBehavior& solved = solved_[i];
    const int id = request_.ids[i];
    if (const Record* earlier = before(i)) {
      if (stays(*earlier, solved.sync, request_.now)) return;
      tracks_.stop(*earlier, request_.now);
      if (earlier->as<PhraseBehavior>() != nullptr) tracks_.base.rephrase().withdraw(id);
      draft_.from = request_.now;
    }
    draft_.from = std::min(draft_.from, solved.sync[kStart]);

    Record& record = draft_.records.emplace_back(Record{.id = id,
                                                        .sync = solved.sync,
                                                        .solved = BriefTimes(solved.sync),
                                                        .source = request_.source,
                                                        .behavior = &block_.behaviors[i]});
    part.describe(record);
    const bool made = part.failure.empty();
    const std::string failure = !made                        ? part.failure
                                : !solved.impossible.empty() ? solved.impossible
                                                             : part.conflict(solved.sync, tracks_);
    if (!failure.empty()) {
      record.drop(made && record.isAutomatic() ? Status::Pruned : Status::Failed, failure);
      report(record, made ? Trouble::ImpossibleToSchedule : part.trouble, failure);
    }
    if (record.status != Status::Played) return;
    if (!part.caveat.empty()) report(record, part.trouble, part.caveat);
    reportReleases(record, solved);

    const Seconds now = std::max(request_.now, source_.start);
    const bool opens = request_.waited && std::abs(solved.sync[kStart] - now) < 1e-3;
    part.shapeBase(id, solved.sync, now, tracks_.base);
    part.place({id, solved, now, opens}, tracks_, draft_.gestures);
  }

  void report(const Record& record, Trouble trouble, const std::string& cause) {
    if (!record.isAutomatic() || trouble != Trouble::ImpossibleToSchedule)
      draft_.notices.push_back(
          noticeOf(record, trouble, record.label() + ": " + cause, record.behavior->required));
  }

  void reportReleases(const Record& record, const SolvedBehavior& solved) {
    std::vector<std::string> moves;
    for (const SyncPoint point : kSyncPoints) {
      if (!solved.misses(point)) continue;
      moves.push_back(fmt::format("{} from {:.2f} s to {:.2f} s", kSyncNames[point], *solved.asked[point],
                                  solved.sync[point]));
    }
    if (moves.empty()) return;
    report(record, Trouble::ImpossibleToSchedule,
           "its sync points leave too little time; released " + joined(moves));
  }

  const BlockRequest& request_;
  const PlannedBlock& source_;
  const Block& block_;
  const Records& planned_;
  Tracks& tracks_;
  std::vector<std::unique_ptr<BehaviorPart>> parts_;
  std::vector<SolvedBehavior> solved_;
  BlockDraft draft_;
};

}  // namespace

Notice noticeOf(const Record& record, Trouble trouble, std::string message, bool fatal) {
  return {record.source->id,
          record.source->block->file,
          {trouble, record.behavior->id, record.behavior->line, std::move(message), fatal}};
}

BlockDraft scheduleBlock(const BlockRequest& request, const Context& context, const Records& planned,
                         Picker& picker, StylingCache& stylings, Tracks& tracks) {
  return Scheduler(request, context, planned, stylings, tracks).run(picker);
}

}  // namespace gestura::impl::inline schedule
