#pragma once

#include <cstdint>
#include <vector>

#include "core/math.hpp"

namespace gestura::impl::inline preview {

/// A decoded image that repeats in both directions.
struct Texture {
  int width = 0, height = 0;
  std::vector<std::uint8_t> texels;  ///< sRGB and opacity, in rows from the top.

  /// Linear RGBA, filtered.
  Vec4 at(Vec2 uv) const;
};

/// From linear light, clamped to 0 to 1.
Vec3 toSrgb(Vec3 linear);

}  // namespace gestura::impl::inline preview
