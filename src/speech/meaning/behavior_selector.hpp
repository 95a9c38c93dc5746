#pragma once

#include "speech/meaning/triggers.hpp"
#include "speech/meaning/word_behaviors.hpp"

namespace gestura::impl::inline speech {

/// What one sentence of a stream leaves for the next.
struct GestureHistory {
  std::vector<std::string> lexemes;  ///< Of the last few gestures.
  double credit = 0.5;               ///< Gestures that are due for the words so far, and were not made.
  Seconds untilRest = 5;
};

/// Who chooses.
struct Chooser {
  std::uint64_t seed = 0;
  float restraint = 0;
  bool speakerBeats =
      false;  ///< It leaves to the speaker the nods, and the built-in gestures that mean little.
  Leanings leanings;
};

/// Adds behaviours of its own to those of the tags, and returns them all in order of their words.
std::vector<WordBehavior> selectBehaviors(const TaggedLine& line, std::span<const Word> words,
                                          const Triggers& triggers, const Spacing& spacing,
                                          const Chooser& chooser, GestureHistory& history);

}  // namespace gestura::impl::inline speech
