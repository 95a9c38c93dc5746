#pragma once

#include <span>

namespace gestura::impl::inline audio {

inline constexpr std::size_t kPitchWindow = 640;  ///< Samples at kAnalysisRate.

struct Pitch {
  float semitones = 0;    ///< Above 100 Hz. It finds 60 to 660 Hz.
  float periodicity = 0;  ///< From 0 to 1.

  bool isVoiced() const { return periodicity > 0.65F; }
};

/// By YIN's normalised difference (de Cheveigné and Kawahara, 2002).
Pitch pitchOf(std::span<const float, kPitchWindow> samples);

}  // namespace gestura::impl::inline audio
