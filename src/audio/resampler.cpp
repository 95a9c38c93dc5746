#include "audio/resampler.hpp"

#include <array>
#include <numeric>

#include "core/math.hpp"

namespace gestura::impl::inline audio {
namespace {

constexpr std::size_t kLanes = 8;

/// Apart, the sums can be vectorised.
float dot(const float* a, const float* b, std::size_t count) {
  std::array<float, kLanes> sums{};
  for (std::size_t i = 0; i < count; i += kLanes) {
    for (std::size_t lane = 0; lane < kLanes; ++lane) sums[lane] += a[i + lane] * b[i + lane];
  }
  return std::accumulate(sums.begin(), sums.end(), 0.0F);
}

}  // namespace

Resampler::Resampler(int rate)
    : rate_(rate), taps_(2 * kLanes * static_cast<std::size_t>((rate + kAnalysisRate - 1) / kAnalysisRate)) {
  if (rate == kAnalysisRate) return;
  const float cutoff = 0.95F * std::min(1.0F, static_cast<float>(kAnalysisRate) / static_cast<float>(rate));
  const float half = static_cast<float>(taps_) / 2;
  for (int phase = 0; phase < kPhases; ++phase) {
    for (std::size_t tap = 0; tap < taps_; ++tap) {
      const float x =
          kPi * (static_cast<float>(tap) - half + 1 - (static_cast<float>(phase) + 0.5F) / kPhases);
      kernels_.push_back(std::sin(cutoff * x) / x * (0.5F + 0.5F * std::cos(x / half)));
    }
  }
  pending_.resize(taps_ / 2 - 1);
}

void Resampler::push(std::span<const float> samples, std::vector<float>& out) {
  std::vector<float>& taker = rate_ == kAnalysisRate ? out : pending_;
  taker.insert(taker.end(), samples.begin(), samples.end());
  if (rate_ == kAnalysisRate) return;
  const auto first = [&] { return static_cast<std::size_t>(place_ / kAnalysisRate); };
  for (; first() + taps_ <= pending_.size(); place_ += rate_) {
    const auto phase = static_cast<std::size_t>(place_ % kAnalysisRate * kPhases / kAnalysisRate);
    out.push_back(dot(&pending_[first()], &kernels_[phase * taps_], taps_));
  }
  pending_.erase(pending_.begin(), pending_.begin() + static_cast<std::ptrdiff_t>(first()));
  place_ %= kAnalysisRate;
}

}  // namespace gestura::impl::inline audio
