#include "speaker/talk.hpp"

namespace gestura::impl::inline speaker {

Talk planTalk(const Prosody& prosody, const Delivery& delivery, const Physique& physique) {
  Talk talk;
  for (const auto& part : {carriagePlanner(delivery), handPlanner(delivery, physique)}) {
    for (std::size_t i = 0; i < prosody.size(); ++i) {
      const Phrase& phrase = prosody[i];
      part->begin(phrase, prosody.back().end);
      for (const Accent& accent : phrase.accents) part->mark(accent);
      part->end(phrase);
      if (i + 1 == prosody.size() || prosody[i + 1].start > phrase.end + 1.5F) part->fallSilent(phrase.end);
    }
    part->copyTo(talk);
  }
  return talk;
}

}  // namespace gestura::impl::inline speaker
