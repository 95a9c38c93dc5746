#pragma once

#include "audio/stretches.hpp"
#include "audio/syllables.hpp"

namespace gestura::impl::inline audio {

/// Phrases and accents, from the pauses between the stretches, and how each syllable stands out from those
/// around it.
Prosody phrasesOf(std::span<const Syllable> syllables, std::span<const Interval> stretches);

/// The same from sound, in any language, and with its questions. Times count from the first frame. Empty if
/// nobody speaks.
Prosody hearProsody(std::span<const HeardFrame> frames);

/// Makes it what is `heard` of an utterance, and gives each word its accent.
void giveProsody(Prosody prosody, Utterance& utterance);

}  // namespace gestura::impl::inline audio
