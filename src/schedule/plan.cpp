#include "schedule/plan.hpp"

namespace gestura::impl::inline schedule {

std::vector<Word> Outcome::words() const {
  std::vector<Word> spoken;
  if (!utterance || !wasSeen()) return spoken;
  for (Word word : utterance->words) {
    word.start += sync[kStart];
    word.end = std::min(word.end + sync[kStart], sync[kEnd]);
    if (interrupted && word.start >= sync[kEnd]) break;
    spoken.push_back(std::move(word));
  }
  return spoken;
}

}  // namespace gestura::impl::inline schedule
