#pragma once

#include "audio/listener.hpp"

namespace gestura::impl::inline audio {

/// How a word should look. Times count from the first frame.
struct ShapedWord {
  std::vector<Viseme> shapes;  ///< At least one.
  /// From 0 to 1: how little a shape can be trusted. At 1 it only tells a vowel from a consonant.
  float doubt = 0;
  bool followsBreak = true;  ///< Punctuation makes a pause before it likely.
  Seconds earliest = 0;
  Seconds latest = 1e9;
};

/// What may be left over at the end.
enum class Leftover : std::uint8_t { Nothing, Words, WordsOrSound };

/// The shapes of each word that the sound gets to, where they fit best. Pauses, hesitations and noises may
/// come between words, and a shape may be left out, in which case it has no length. Time is linear in the
/// frames.
std::vector<std::vector<VisemeSpan>> alignShapes(std::span<const HeardFrame> frames,
                                                 std::span<const ShapedWord> words, Leftover leftover);

}  // namespace gestura::impl::inline audio
