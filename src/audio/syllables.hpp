#pragma once

#include "audio/listener.hpp"

namespace gestura::impl::inline audio {

/// The vowel of a syllable, as it sounds.
struct Syllable {
  Seconds start = 0;
  Seconds end = 0;
  Seconds middle = 0;  ///< That of the vowel itself, without the sonorant consonants around it.
  float level = 0;     ///< Decibels from full scale.
  float pitch = 0;     ///< Semitones.
  float stress = 0;    ///< The chance that it is stressed, by its own sound.
  float fullness = 0;  ///< Below 0 for a neutral vowel, as unstressed ones tend to be, and 1 for an "o".
};

/// Times count from the first frame.
std::vector<Syllable> hearSyllables(std::span<const HeardFrame> frames);

/// The middle one of the voiced frames' pitches, which an octave's error in a few does not move.
std::optional<float> pitchIn(std::span<const HeardFrame> frames);

}  // namespace gestura::impl::inline audio
