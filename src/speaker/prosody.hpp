#pragma once

#include <span>
#include <string_view>

#include "behavior/utterance.hpp"

namespace gestura::impl::inline speaker {

struct Accent {
  float time;      ///< Of its vowel.
  float strength;  ///< From 0 to 1.
};

/// What is said in one breath or one tune: a second or two.
struct Phrase {
  float start = 0;
  float end = 0;
  std::vector<Accent> accents;
  bool opensSentence = false;
  bool endsSentence = false;
  bool isQuestion = false;
  std::uint64_t key = 0;  ///< For random choices. It stays the same when the words' times change.
};

/// What the body hears of a speech. Times are seconds from the start of its audio.
using Prosody = std::vector<Phrase>;

/// From punctuation, pauses and the lengths of words, and so in any language.
Prosody prosodyOf(std::string_view text, std::span<const Word> words);

}  // namespace gestura::impl::inline speaker
