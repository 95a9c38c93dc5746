#include "schedule/queue/progress.hpp"

#include <utility>

namespace gestura::impl::inline schedule {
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
  void gather(QueuedBlock& entry) {
    if (!entry.start || entry.endReported) return;
    if (!entry.startReported && !isDue(*entry.start)) return;
    if (!std::exchange(entry.startReported, true))
      add(entry, *entry.start, BlockProgress{entry.id, false, *entry.start});
    entry.reported.resize(entry.cues.size());
    for (std::size_t i = 0; i < entry.cues.size(); ++i) {
      const Record* record = records_.find(entry.cues[i]);
      if (record != nullptr && record->wasSeen()) gather(entry, *record, entry.reported[i]);
    }
    const Seconds end = entry.reaches(kEnd, records_);
    if (!isDue(end)) return;
    entry.endReported = true;
    const BlockStatus status = entry.revoked   ? BlockStatus::Revoked
                               : entry.stopped ? BlockStatus::Interrupted
                                               : BlockStatus::Done;
    add(entry, end, BlockProgress{entry.id, true, end, status, entry.lastWord(records_)});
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
  void add(const QueuedBlock& entry, Seconds time, Message message) {
    // Times that differ only by rounding are equal.
    due_.emplace_back(std::llround(time * 1e6), Feedback{entry.block->character, std::move(message)});
  }

  void gather(const QueuedBlock& entry, const Record& record, std::uint32_t& reported) {
    const auto* speech = record.as<SpeechBehavior>();
    const std::size_t most =
        pointsOf(*record.behavior).size() + (speech != nullptr ? speech->marks.size() : 0);
    if (reported >= most || !isDue(record.sync[kStart])) return;
    const std::vector<NamedTime> points = pointsIn(record, record.marks());
    for (; reported < points.size() && isDue(points[reported].time); ++reported) {
      const Seconds time = std::max(points[reported].time, *entry.start);
      SyncProgress progress{entry.id, record.behavior->id, points[reported].name, time - *entry.start, time};
      if (record.interrupted && reported + 1 == points.size()) {
        if (const std::vector<Word> words = record.outcome().words(); !words.empty())
          progress.lastWord = words.back().text;
      }
      add(entry, time, std::move(progress));
    }
  }

  const Records& records_;
  Seconds time_;
  Seconds next_ = kNever;
  std::vector<std::pair<long long, Feedback>> due_;
};

}  // namespace

Feedback predictionOf(const QueuedBlock& entry, const Records& records, BlockStatus status) {
  Prediction prediction{entry.id, *entry.start, entry.reaches(kEnd, records), status};
  for (const int id : entry.cues) {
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
      for (NamedTime& named : *times) named.time = std::max(0.0, named.time - *entry.start);
    }
  }
  return {entry.block->character, std::move(prediction)};
}

Seconds reportProgress(BlockList& blocks, const Records& records, Seconds time,
                       std::vector<Feedback>& feedback) {
  Reporter reporter(records, time);
  for (const int serial : blocks.begun()) reporter.gather(blocks.edit(serial));
  return std::move(reporter).finish(feedback);
}

}  // namespace gestura::impl::inline schedule
