#include "stage/progress.hpp"

#include <utility>

namespace gestura::impl {
namespace {

/// Its sync points, with a speech's marks between its start and its end.
std::vector<NamedTime> pointsIn(const Record& record, const std::vector<NamedTime>& marks) {
  const std::span<const NamedPoint> named = pointsOf(*record.behavior);
  std::vector<NamedTime> points;
  points.reserve(named.size() + marks.size());
  for (const auto& [name, point] : named) points.push_back({std::string(name), record.sync[point]});
  points.insert(points.begin() + 1, marks.begin(), marks.end());
  return points;
}

class Reporter {
 public:
  Reporter(const Records& records, Seconds time) : records_(records), time_(time) {}

  /// Gathers what is due in the order in which equal times are to be reported.
  void gather(Act& act) {
    if (!act.start || act.endReported) return;
    if (!act.startReported && !isDue(*act.start)) return;
    if (!std::exchange(act.startReported, true))
      add(act, *act.start, BlockProgress{act.id, false, *act.start});
    act.reported.resize(act.cues.size());
    for (std::size_t i = 0; i < act.cues.size(); ++i) {
      const Record* record = records_.find(act.cues[i]);
      if (record != nullptr && record->wasSeen()) gather(act, *record, act.reported[i]);
    }
    const Seconds end = act.reaches(kEnd, records_);
    if (!isDue(end)) return;
    act.endReported = true;
    const BlockStatus status = act.revoked   ? BlockStatus::Revoked
                               : act.stopped ? BlockStatus::Interrupted
                                             : BlockStatus::Done;
    add(act, end, BlockProgress{act.id, true, end, status, act.lastWord(records_)});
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

  void gather(const Act& act, const Record& record, std::uint32_t& reported) {
    const auto* speech = record.as<SpeechBehavior>();
    const std::size_t most =
        pointsOf(*record.behavior).size() + (speech != nullptr ? speech->marks.size() : 0);
    if (reported >= most || !isDue(record.sync[kStart])) return;
    const std::vector<NamedTime> points = pointsIn(record, record.marks());
    for (; reported < points.size() && isDue(points[reported].time); ++reported) {
      const Seconds time = std::max(points[reported].time, *act.start);
      SyncProgress progress{act.id, record.behavior->id, points[reported].name, time - *act.start, time};
      if (record.interrupted && reported + 1 == points.size()) {
        if (const std::vector<Word> words = record.outcome().words(); !words.empty())
          progress.lastWord = words.back().text;
      }
      add(act, time, std::move(progress));
    }
  }

  const Records& records_;
  Seconds time_;
  Seconds next_ = kNever;
  std::vector<std::pair<long long, Feedback>> due_;
};

}  // namespace

Feedback predictionOf(const Act& act, const Records& records, BlockStatus status) {
  Prediction prediction{act.id, *act.start, act.reaches(kEnd, records), status};
  for (const int id : act.cues) {
    const Record* record = records.find(id);
    if (record == nullptr || record->status != Status::Played) continue;
    const Outcome outcome = record->outcome();
    Prediction::Part& part = prediction.behaviors.emplace_back(
        Prediction::Part{std::string(outcome.element),
                         outcome.name(),
                         {{"lexeme", outcome.element == "pointing" ? "" : outcome.lexeme},
                          {"target", outcome.target},
                          {"mode", outcome.hand ? std::string(handsName(*outcome.hand)) : ""}},
                         pointsIn(*record, {}),
                         outcome.marks});
    std::erase_if(part.attributes, [](const auto& attribute) { return attribute.second.empty(); });
    for (auto* times : {&part.points, &part.marks}) {
      for (NamedTime& named : *times) named.time = std::max(0.0, named.time - *act.start);
    }
  }
  return {act.block->character, std::move(prediction)};
}

Seconds reportProgress(Playbill& playbill, const Records& records, Seconds time,
                       std::vector<Feedback>& feedback) {
  Reporter reporter(records, time);
  for (const int serial : playbill.begun()) reporter.gather(playbill.edit(serial));
  return std::move(reporter).finish(feedback);
}

}  // namespace gestura::impl
