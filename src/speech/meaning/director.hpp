#pragma once

#include "speech/meaning/accents.hpp"
#include "speech/meaning/triggers.hpp"

namespace gestura::impl::inline speech {

struct Direction {
  std::uint64_t seed = 0;
  float restraint = 0;
  Seconds notBefore = 0;  ///< The soonest that a stroke can be reached, on the clock of the words.
};

/// What one sentence of a stream leaves for the next.
struct Momentum {
  std::vector<std::string> lexemes;  ///< Of the last few gestures.
  double owed = 0.5;                 ///< Gestures that the words so far have earned and not had.
  Seconds untilRest = 5;
};

/// Adds accents of its own to those of the tags, and returns them all in order of their words.
std::vector<Accent> direct(std::string_view text, std::span<const Word> words, std::vector<Accent> tagged,
                           const Triggers& triggers, const Direction& direction, Momentum& momentum);

}  // namespace gestura::impl::inline speech
