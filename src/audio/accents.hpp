#pragma once

#include "audio/listener.hpp"

namespace gestura::impl::inline audio {

/// A shorter silence lies within a phrase.
inline constexpr Seconds kPhrasePause = 0.2;

/// Phrases, accents and questions, from pauses, loudness, pitch, length and the sound of each vowel, in any
/// language. Times count from the first frame. Empty if nobody speaks.
Prosody hearProsody(std::span<const HeardFrame> frames);

}  // namespace gestura::impl::inline audio
