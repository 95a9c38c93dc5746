#pragma once

#include "speech/meaning/word_behaviors.hpp"
#include "speech/senses/places.hpp"

namespace gestura::impl::inline speech {

/// What one sentence of a stream leaves for the next.
struct GestureHistory {
  std::vector<std::string> lexemes;  ///< Of the last few gestures.
  double credit = 0.5;               ///< Gestures that are due for the words so far, and were not made.
  Seconds untilRest = 5;
  Places places;
  std::string_view language;  ///< As languageOf() gives it.
};

/// Who chooses.
struct Chooser {
  std::uint64_t seed = 0;
  float restraint = 0;
  bool speakerBeats =
      false;  ///< It leaves to the speaker the nods, and the built-in gestures that mean little.
  Leanings leanings;
};

/// Adds behaviours of its own to those of the tags, and returns them all in order of their words. It chooses
/// as if there were no tags, and then makes room for them, so that a tag changes nothing far from it.
std::vector<WordBehavior> selectBehaviors(const TaggedLine& line, std::span<const Word> words,
                                          const Triggers& triggers, const Spacing& spacing,
                                          const Chooser& chooser, GestureHistory& history);

}  // namespace gestura::impl::inline speech
