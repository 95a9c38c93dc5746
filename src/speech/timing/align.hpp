#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "behavior/utterance.hpp"

namespace gestura::impl::inline speech {

/// What a speech service says was heard when: a character, a part of a word, a word or a whole phrase.
struct TimedText {
  std::string text;
  Seconds start = 0;
  Seconds end = 0;
  std::optional<Viseme> viseme;  ///< In place of the text.
  int wordNumber = -1;           ///< In place of the text and the end: a word of the script, by its spaces.
};
using Timings = std::vector<TimedText>;

/// What they say, for a speech that has no other text.
std::string textOf(const Timings& timings);

/// Subtitles and a recogniser's segments time whole phrases. Their words may be this far from an even pace.
bool areCoarse(const Timings& timings);
inline constexpr Seconds kCoarseLeeway = 1.2;

struct Alignment {
  Utterance utterance;
  float agreement = 0;         ///< The share of the text's letters that were heard as they are written.
  float precision = 0;         ///< The same letters, as a share of those heard.
  std::size_t timedWords = 0;  ///< Up to the last that was heard.
};

/// Times the words of `text` by timings that may spell, split, add and drop words as they like. Words that
/// were not heard are estimated between or after those that were. `partial` timings may end inside a word.
Alignment alignText(std::string_view text, const Timings& timings, bool partial = false);

}  // namespace gestura::impl::inline speech
