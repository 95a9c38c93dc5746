#include "stage/act.hpp"

namespace gestura::impl {

Seconds Act::reaches(SyncPoint point, const Outcomes& outcomes) const {
  if (stopped) return *stopped;
  Seconds last = *start;
  for (const int id : cues) {
    const auto found = outcomes.find(id);
    if (found != outcomes.end() && found->second.wasSeen()) last = std::max(last, found->second.sync[point]);
  }
  return last;
}

std::string Act::lastWord(const Outcomes& outcomes) const {
  Word last{.start = -1};
  bool cut = stopped.has_value();
  for (const int id : cues) {
    const auto found = outcomes.find(id);
    if (found == outcomes.end() || !found->second.utterance) continue;
    cut = cut || found->second.interrupted;
    const std::vector<Word> words = found->second.words();
    if (!words.empty() && words.back().start > last.start) last = words.back();
  }
  return cut ? last.text : "";
}

}  // namespace gestura::impl
