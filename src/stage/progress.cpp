#include "stage/progress.hpp"

#include <utility>

#include "stage/lane.hpp"

namespace gestura::impl {
namespace {

/// Its sync points, with a speech's marks between its start and its end.
std::vector<NamedTime> pointsIn(const Outcome& outcome, bool withMarks) {
  std::vector<NamedTime> points;
  points.reserve(outcome.points.size());
  for (const auto& [name, point] : outcome.points) points.push_back({std::string(name), outcome.sync[point]});
  if (withMarks) points.insert(points.begin() + 1, outcome.marks.begin(), outcome.marks.end());
  return points;
}

class Reporter {
 public:
  Reporter(const Outcomes& outcomes, Seconds time) : outcomes_(outcomes), time_(time) {}

  /// Gathers what is due in the order in which equal times are to be reported.
  void gather(Act& act) {
    if (!act.start || act.endReported) return;
    if (!act.startReported && !isDue(*act.start)) return;
    if (!std::exchange(act.startReported, true))
      add(act, *act.start, BlockProgress{act.block->id, false, *act.start});
    for (const int id : act.cues) {
      const auto found = outcomes_.find(id);
      if (found != outcomes_.end() && found->second.wasSeen()) gather(act, found->second, act.reported[id]);
    }
    const Seconds end = act.reaches(kEnd, outcomes_);
    if (!isDue(end)) return;
    act.endReported = true;
    const BlockStatus status = act.revoked   ? BlockStatus::Revoked
                               : act.stopped ? BlockStatus::Interrupted
                                             : BlockStatus::Done;
    add(act, end, BlockProgress{act.block->id, true, end, status, act.lastWord(outcomes_)});
  }

  Seconds finish(std::vector<Feedback>& feedback) && {
    std::ranges::stable_sort(due_, {}, [](const auto& entry) { return entry.first; });
    for (auto& entry : due_) feedback.push_back(std::move(entry.second));
    return next_;
  }

 private:
  bool isDue(Seconds time) {
    if (time > time_) next_ = std::min(next_, time);
    return time <= time_;
  }

  template <typename Message>
  void add(const Act& act, Seconds time, Message message) {
    // Times that differ only by rounding are equal.
    due_.emplace_back(std::llround(time * 1e6), Feedback{act.block->character, std::move(message)});
  }

  void gather(const Act& act, const Outcome& outcome, std::size_t& reported) {
    if (reported >= outcome.points.size() + outcome.marks.size() || !isDue(outcome.sync[kStart])) return;
    const std::vector<NamedTime> points = pointsIn(outcome, true);
    for (; reported < points.size() && isDue(points[reported].time); ++reported) {
      const Seconds time = std::max(points[reported].time, *act.start);
      SyncProgress progress{outcome.block, outcome.name(), points[reported].name, time - *act.start, time};
      if (outcome.interrupted && reported + 1 == points.size()) {
        if (const std::vector<Word> words = outcome.words(); !words.empty())
          progress.lastWord = words.back().text;
      }
      add(act, time, std::move(progress));
    }
  }

  const Outcomes& outcomes_;
  Seconds time_;
  Seconds next_ = kNever;
  std::vector<std::pair<long long, Feedback>> due_;
};

}  // namespace

Feedback predictionOf(const Act& act, const Outcomes& outcomes, BlockStatus status) {
  Prediction prediction{act.block->id, *act.start, act.reaches(kEnd, outcomes), status};
  for (const int id : act.cues) {
    const auto found = outcomes.find(id);
    if (found == outcomes.end() || found->second.status != Status::Played) continue;
    const Outcome& outcome = found->second;
    Prediction::Part& part = prediction.behaviors.emplace_back(
        Prediction::Part{std::string(outcome.element),
                         outcome.name(),
                         {{"lexeme", outcome.element == "pointing" ? "" : outcome.lexeme},
                          {"target", outcome.target},
                          {"mode", outcome.hand ? std::string(handsName(*outcome.hand)) : ""}},
                         pointsIn(outcome, false),
                         outcome.marks});
    std::erase_if(part.attributes, [](const auto& attribute) { return attribute.second.empty(); });
    for (auto* times : {&part.points, &part.marks}) {
      for (NamedTime& named : *times) named.time = std::max(0.0, named.time - *act.start);
    }
  }
  return {act.block->character, std::move(prediction)};
}

Seconds reportProgress(std::span<Act> acts, const Outcomes& outcomes, Seconds time,
                       std::vector<Feedback>& feedback) {
  Reporter reporter(outcomes, time);
  for (Act& act : acts) reporter.gather(act);
  return std::move(reporter).finish(feedback);
}

}  // namespace gestura::impl
