#include "audio/spectrum.hpp"

#include <numeric>

#include "audio/resampler.hpp"
#include "core/math.hpp"

namespace gestura::impl::inline audio {
namespace {

constexpr std::size_t kSize = 512;
constexpr std::size_t kBins = kSize / 2;

struct Tables {
  std::array<float, kWindow> window{};
  std::array<std::size_t, kSize> reversed{};
  /// The twiddles of the stage that joins halves of n points begin at n.
  std::array<float, kSize> cosines{};
  std::array<float, kSize> sines{};
  std::array<float, kBins> place{};  ///< Of each bin: 1 at the first band's centre.

  Tables() {
    for (std::size_t i = 0; i < kWindow; ++i)
      window[i] = 0.5F - 0.5F * std::cos(2 * kPi * (static_cast<float>(i) + 0.5F) / kWindow);
    for (std::size_t i = 1; i < kSize; ++i) reversed[i] = reversed[i / 2] / 2 + i % 2 * kBins;
    for (std::size_t half = 1; half < kSize; half *= 2) {
      for (std::size_t i = 0; i < half; ++i) {
        const float angle = -kPi * static_cast<float>(i) / static_cast<float>(half);
        cosines[half + i] = std::cos(angle);
        sines[half + i] = std::sin(angle);
      }
    }
    const auto mel = [](float hertz) { return std::log(1 + hertz / 700); };
    for (std::size_t i = 0; i < kBins; ++i) {
      place[i] = (kBandCount + 1) * (mel(static_cast<float>(i) * kAnalysisRate / kSize) - mel(80)) /
                 (mel(7600) - mel(80));
    }
  }
};

float decibels(float power) {
  constexpr float kWindowGain = kSize * kWindow * 0.375F / 2;
  return 10 * std::log10(1e-10F + power / kWindowGain);
}

}  // namespace

Spectrum spectrumOf(std::span<const float, kWindow> samples) {
  static const Tables kTables;
  const float offset = std::accumulate(samples.begin(), samples.end(), 0.0F) / kWindow;
  std::array<float, kSize> real{};
  std::array<float, kSize> imaginary{};
  for (std::size_t i = 0; i < kWindow; ++i)
    real[kTables.reversed[i]] = (samples[i] - offset) * kTables.window[i];
  for (std::size_t half = 1; half < kSize; half *= 2) {
    for (std::size_t first = 0; first < kSize; first += 2 * half) {
      for (std::size_t i = 0; i < half; ++i) {
        const std::size_t a = first + i;
        const std::size_t b = a + half;
        const float x = real[b] * kTables.cosines[half + i] - imaginary[b] * kTables.sines[half + i];
        const float y = real[b] * kTables.sines[half + i] + imaginary[b] * kTables.cosines[half + i];
        real[b] = real[a] - x;
        imaginary[b] = imaginary[a] - y;
        real[a] += x;
        imaginary[a] += y;
      }
    }
  }
  std::array<float, kBandCount + 2> powers{};
  for (std::size_t i = 0; i < kBins; ++i) {
    const float place = kTables.place[i];
    if (place < 0 || place >= kBandCount + 1) continue;
    const auto below = static_cast<std::size_t>(place);
    const float power = real[i] * real[i] + imaginary[i] * imaginary[i];
    const float upper = power * (place - static_cast<float>(below));
    powers[below] += power - upper;
    powers[below + 1] += upper;
  }
  Spectrum spectrum{decibels(std::accumulate(powers.begin() + 1, powers.end(), 0.0F))};
  for (std::size_t i = 0; i < kBandCount; ++i) spectrum.bands[i] = decibels(powers[i + 1]);
  return spectrum;
}

}  // namespace gestura::impl::inline audio
