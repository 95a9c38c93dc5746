#include "core/noise.hpp"

#include "core/random.hpp"

namespace gestura::impl::inline core {

float perlin(std::uint64_t stream, double position) {
  const double cell = std::floor(position);
  const auto gradient = [base = scramble(stream)](double at) {
    const std::uint64_t bits = scramble(base + static_cast<std::uint64_t>(static_cast<std::int64_t>(at)));
    return static_cast<float>(bits >> 40) * 0x1p-23F - 1;
  };
  const auto u = static_cast<float>(position - cell);
  return std::lerp(gradient(cell) * u, gradient(cell + 1) * (u - 1), ease(u));
}

GESTURA_HOT Vec3 perlin3(std::uint64_t stream, double position) {
  return {perlin(3 * stream, position), perlin(3 * stream + 1, position + 0.37),
          perlin(3 * stream + 2, position + 0.71)};
}

}  // namespace gestura::impl::inline core
