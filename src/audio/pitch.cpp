#include "audio/pitch.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "audio/resampler.hpp"

namespace gestura::impl::inline audio {

Pitch pitchOf(std::span<const float, kPitchWindow> samples) {
  // At half the rate, and from the newest sample backwards.
  constexpr std::size_t kCount = kPitchWindow / 2 - 2;
  constexpr std::size_t kLags = 136;
  constexpr std::size_t kShortest = 12;
  std::array<float, kCount> sound{};
  for (std::size_t i = 0; i < kCount; ++i) {
    const float* x = &samples[kPitchWindow - 5 - 2 * i];
    sound[i] = x[0] + x[4] + 3 * (x[1] + x[3]) + 4 * x[2];
  }
  std::array<float, kLags> difference{};
  for (std::size_t i = 0; i + kLags <= kCount; ++i) {
    for (std::size_t lag = 0; lag < kLags; ++lag) {
      const float step = sound[i] - sound[i + lag];
      difference[lag] += step * step;
    }
  }
  float sum = 0;
  for (std::size_t lag = 1; lag < kLags; ++lag) {
    sum += difference[lag];
    difference[lag] = sum > 1e-7F ? difference[lag] * static_cast<float>(lag) / sum : 1;
  }
  // Multiples of the period do about as well as the period, so take the first that is good.
  const float good = 0.06F + 1.2F * *std::min_element(difference.begin() + kShortest, difference.end() - 1);
  std::size_t lag = kShortest;
  while (lag + 2 < kLags && (difference[lag] > good || difference[lag + 1] < difference[lag])) ++lag;
  const float bend = difference[lag - 1] - 2 * difference[lag] + difference[lag + 1];
  const float shift = bend > 0 ? (difference[lag - 1] - difference[lag + 1]) / (2 * bend) : 0;
  const float period = 2 * (static_cast<float>(lag) + std::clamp(shift, -0.5F, 0.5F)) / kAnalysisRate;
  return {-12 * std::log2(100 * period), std::max(0.0F, 1 - difference[lag])};
}

}  // namespace gestura::impl::inline audio
