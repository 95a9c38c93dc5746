#pragma once

#include "behavior/utterance.hpp"

namespace gestura::impl::inline speech {

std::size_t wordsBegun(const Utterance& utterance, Seconds time);

/// A part of an utterance that is being spoken, on a clock of its own.
struct Excerpt {
  std::size_t firstWord = 0;
  Seconds shift = 0;  ///< From the utterance's times to its own.
  Seconds now = 0;
  bool endsNow = false;
};

/// The mouth finishes the shape that it has in `before`, if there is one, so that it does not jump.
Utterance excerptOf(const Utterance& whole, const Excerpt& excerpt, const Utterance* before);

}  // namespace gestura::impl::inline speech
