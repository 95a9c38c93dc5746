#include "schedule/queue/earlier_times.hpp"

namespace gestura::impl::inline schedule {

EarlierTimes::Known* EarlierTimes::actNamed(const std::string& id, std::size_t which) {
  Search& search = searches_.try_emplace(id, Search{blocks_.size()}).first->second;
  while (search.found.size() <= which && search.unseen > 0) {
    const QueuedBlock& entry = blocks_[--search.unseen];
    if (entry.id != id || entry.serial == asker_ || !entry.start) continue;
    Known& known = search.found.emplace_back(Known{&entry});
    for (const int cue : entry.cues) {
      if (const Record* record = records_.find(cue)) known.behaviors.emplace(record->behavior->id, record);
    }
  }
  return which < search.found.size() ? &search.found[which] : nullptr;
}

std::optional<Seconds> EarlierTimes::timeOf(const TimeRef& ref) {
  for (std::size_t which = 0; Known* known = actNamed(ref.block, which); ++which) {
    if (ref.behavior.empty()) {
      if (!ref.mark.empty()) return std::nullopt;
      std::optional<Seconds>& time = known->points[ref.point];
      if (!time)
        time = ref.point == kStart ? *known->entry->start : known->entry->reaches(ref.point, records_);
      return time;
    }
    const auto found = known->behaviors.find(ref.behavior);
    if (found == known->behaviors.end()) continue;
    const Record& record = *found->second;
    if (ref.mark.empty()) return record.sync[ref.point];
    const auto* speech = record.as<SpeechBehavior>();
    if (speech == nullptr) return std::nullopt;
    const auto mark = std::ranges::find(speech->marks, std::string_view(ref.mark), &SpeechBehavior::Mark::id);
    return mark == speech->marks.end() ? std::nullopt : record.timeOf(*mark);
  }
  return std::nullopt;
}

}  // namespace gestura::impl::inline schedule
