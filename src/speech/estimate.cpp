#include "speech/estimate.hpp"

#include "speech/visemes.hpp"
#include "speech/words.hpp"

namespace gestura::impl {

Utterance estimateUtterance(std::string_view text) {
  constexpr Seconds kClausePause = 0.2;
  constexpr Seconds kSentencePause = 0.45;
  constexpr Seconds kFinalLengthening = 0.12;
  Utterance utterance{.words = splitWords(text)};
  Seconds time = 0;
  for (std::size_t i = 0; i < utterance.words.size(); ++i) {
    Word& word = utterance.words[i];
    const Break after = breakAfter(text, utterance.words, i);
    word.start = time;
    word.end = time + spokenLength(word.text) + (after == Break::None ? 0 : kFinalLengthening);
    time = utterance.duration = word.end;
    if (after != Break::None) time += after == Break::Clause ? kClausePause : kSentencePause;
  }
  utterance.visemes = spellVisemes(utterance.words);
  return utterance;
}

}  // namespace gestura::impl
