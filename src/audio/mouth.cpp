#include "audio/mouth.hpp"

#include <numeric>
#include <utility>

namespace gestura::impl::inline audio {
namespace {

using enum Viseme;

constexpr std::size_t kReach = 8;

/// How many frames each shape spreads to either side. Rounding spreads furthest.
constexpr std::array<float, kVisemeCount> kSpread{3, 3, 3, 4, 4, 4, 5, 4, 4, 5, 6, 6, 6, 8, 8};

/// Sounds of the tongue leave much of the lips to the vowels.
float dominanceOf(Viseme viseme) { return viseme == DD || viseme == Kk || viseme == Nn ? 0.8F : 1; }

}  // namespace

float openingOf(const HeardFrame& frame) {
  return 0.6F + 0.28F * easeBetween(-14, 8, frame.loudness) + 0.12F * easeBetween(-34, -12, frame.level);
}

MouthFrame mouthAt(std::span<const HeardFrame> frames, std::size_t index) {
  // With no future to balance it, the past would only make the lips late.
  const std::size_t ahead = std::min(kReach, frames.size() - 1 - index);
  const float widest = static_cast<float>(ahead) + 2.5F;
  std::array<float, kVisemeCount> weights{};
  float opening = 0;
  for (std::size_t v = 0; v < kVisemeCount; ++v) {
    const float spread = std::min(kSpread[v], widest);
    const auto reach = static_cast<std::size_t>(spread - 0.1F);
    float total = 0;
    for (std::size_t i = index - std::min(index, reach); i <= index + std::min(ahead, reach); ++i) {
      const float near = 1 - std::abs(static_cast<float>(i) - static_cast<float>(index)) / spread;
      weights[v] += near * frames[i].visemes[v];
      if (static_cast<Viseme>(v) == Aa) opening += near * openingOf(frames[i]);
      total += near;
    }
    weights[v] /= total;
    if (static_cast<Viseme>(v) == Aa) opening /= total;
  }
  // Lips that probably meet, meet. Otherwise the likeliest shape leads.
  const float sound = easeBetween(0.8, 0.2, std::exchange(weights[static_cast<int>(Sil)], 0));
  const float closed = easeBetween(0.06, 0.42, std::exchange(weights[static_cast<int>(PP)], 0));
  for (std::size_t v = 0; v < kVisemeCount; ++v)
    weights[v] *= weights[v] * dominanceOf(static_cast<Viseme>(v));
  const float scale = sound * (1 - closed) / std::accumulate(weights.begin(), weights.end(), 1e-6F);
  MouthFrame mouth{};
  for (std::size_t v = 0; v < kVisemeCount; ++v)
    mouth[v] =
        static_cast<std::uint8_t>(255 * weights[v] * scale * (static_cast<Viseme>(v) >= Aa ? opening : 1));
  mouth[static_cast<int>(PP)] = static_cast<std::uint8_t>(255 * closed);
  return mouth;
}

}  // namespace gestura::impl::inline audio
