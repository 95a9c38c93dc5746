#pragma once

#include "behavior/utterance.hpp"

namespace gestura::impl::inline speech {

std::size_t wordsBegun(const Utterance& utterance, Seconds time);

/// `whole` from `firstWord` on, moved by `shift` to a clock on which the time is `now`. The mouth finishes
/// the shape that it has in `before`, if there is one, so that it does not jump.
Utterance excerptOf(const Utterance& whole, std::size_t firstWord, Seconds shift, Seconds now, bool endsNow,
                    const Utterance* before);

}  // namespace gestura::impl::inline speech
