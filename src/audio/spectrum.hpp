#pragma once

#include <array>
#include <span>

namespace gestura::impl::inline audio {

inline constexpr std::size_t kWindow = 400;  ///< Samples at kAnalysisRate.
inline constexpr std::size_t kBandCount = 24;

/// In decibels from full scale, and at least -100.
struct Spectrum {
  float level = 0;
  std::array<float, kBandCount> bands{};  ///< On the mel scale, from 80 to 7,600 Hz.
};

Spectrum spectrumOf(std::span<const float, kWindow> samples);

}  // namespace gestura::impl::inline audio
