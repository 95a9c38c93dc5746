#pragma once

#include <cstdint>

#include "core/math.hpp"

namespace gestura::impl::inline core {

/// One-dimensional Perlin noise in [-0.5, 0.5], zero at whole `position`s. Each `stream` is independent.
float perlin(std::uint64_t stream, double position);

/// Three independent signals whose zeros do not coincide.
Vec3 perlin3(std::uint64_t stream, double position);

}  // namespace gestura::impl::inline core
