#include "speech/timing/estimate.hpp"

#include "core/limits.hpp"
#include "speech/text/words.hpp"
#include "speech/visemes.hpp"

namespace gestura::impl::inline speech {

std::vector<Word> estimateWords(std::string_view text) {
  constexpr Seconds kClausePause = 0.2;
  constexpr Seconds kSentencePause = 0.45;
  constexpr Seconds kFinalLengthening = 0.12;
  std::vector<Word> words = splitWords(text);
  Seconds time = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    Word& word = words[i];
    const Break after = breakAfter(text, words, i);
    word.start = time;
    word.end = time + spokenLength(word.text) + (after == Break::None ? 0 : kFinalLengthening);
    time = word.end;
    if (after != Break::None)
      time +=
          std::max(after == Break::Clause ? kClausePause : kSentencePause, pauseIn(gapAfter(text, words, i)));
  }
  return words;
}

Utterance estimateUtterance(std::string_view text) { return utteranceOf(estimateWords(text)); }

void spreadWords(std::span<Word> words, Seconds start, Seconds end) {
  if (words.empty()) return;
  const Seconds origin = words.front().start;
  const double scale = std::max(end - start, 0.0) / (words.back().end - origin);
  for (Word& word : words) {
    word.start = start + scale * (word.start - origin);
    word.end = start + scale * (word.end - origin);
  }
}

Utterance utteranceOf(std::vector<Word> words) {
  // Rounding, or a recogniser, may have let a word overlap the next.
  for (std::size_t i = 1; i < words.size(); ++i) {
    words[i].start = std::max(words[i].start, words[i - 1].start);
    words[i].end = std::max(words[i].end, words[i].start);
    words[i - 1].end = std::min(words[i - 1].end, words[i].start);
  }
  Utterance utterance{words.empty() ? 0 : words.back().end, std::move(words)};
  utterance.visemes = spellVisemes(utterance.words);
  return utterance;
}

void SpeechSize::add(std::string_view text, std::optional<Seconds> duration, const Location& where) {
  kTextSizeLimit.check(bytes += text.size(), where, "the speech");
  const std::vector<Word> estimated = estimateWords(text);
  kWordLimit.check(words += estimated.size(), where, "the speech");
  length += duration.value_or(estimated.empty() ? 0 : estimated.back().end);
  kTimeLimit.check(length, where, "the length of the speech");
}

}  // namespace gestura::impl::inline speech
