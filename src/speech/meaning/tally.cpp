#include "speech/meaning/tally.hpp"

#include "core/limits.hpp"
#include "speech/timing/estimate.hpp"

namespace gestura::impl::inline speech {

void SpeechTally::add(std::string_view text, std::optional<Seconds> length, const Location& where) {
  kTextSizeLimit.check(bytes_ += text.size(), where, "the speech");
  const std::vector<Word> words = estimateWords(text);
  kWordLimit.check(words_ += words.size(), where, "the speech");
  length_ += length.value_or(words.empty() ? 0 : words.back().end);
  kTimeLimit.check(length_, where, "the length of the speech");
}

}  // namespace gestura::impl::inline speech
