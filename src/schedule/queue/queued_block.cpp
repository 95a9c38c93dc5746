#include "schedule/queue/queued_block.hpp"

#include <map>

namespace gestura::impl::inline schedule {

std::vector<int> QueuedBlock::revise(std::shared_ptr<const Block> revised, int& nextId) {
  std::map<std::string_view, std::size_t> former;
  for (std::size_t i = 0; i < block->behaviors.size(); ++i) former[block->behaviors[i].id] = i;
  reported.resize(cues.size());
  std::vector<int> newCues;
  std::vector<std::uint32_t> newReported;
  const auto keep = [&](std::size_t i) {
    newCues.push_back(cues[i]);
    newReported.push_back(reported[i]);
  };
  for (const Behavior& behavior : revised->behaviors) {
    if (const auto known = former.extract(behavior.id)) {
      keep(known.mapped());
    } else {
      newCues.push_back(nextId++);
      newReported.push_back(0);
    }
  }
  std::vector<int> leftOut;
  for (const auto& [name, i] : former) {
    keep(i);
    leftOut.push_back(cues[i]);
  }
  for (std::size_t i = block->behaviors.size(); i < cues.size(); ++i) keep(i);
  cues = std::move(newCues);
  reported = std::move(newReported);
  block = std::move(revised);
  return leftOut;
}

Seconds QueuedBlock::reaches(SyncPoint point, const Records& records) const {
  if (stopped) return *stopped;
  Seconds last = *start;
  for (const int cue : cues) {
    const Record* record = records.find(cue);
    if (record != nullptr && record->wasSeen()) last = std::max(last, record->sync[point]);
  }
  return last;
}

std::string QueuedBlock::lastWord(const Records& records) const {
  Word last{.start = -1};
  bool cut = stopped.has_value();
  for (const int cue : cues) {
    const Record* record = records.find(cue);
    if (record == nullptr || record->as<SpeechBehavior>() == nullptr) continue;
    cut = cut || record->interrupted;
    const std::vector<Word> words = record->outcome().words();
    if (!words.empty() && words.back().start > last.start) last = words.back();
  }
  return cut ? last.text : "";
}

}  // namespace gestura::impl::inline schedule
