#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <vector>

#include "core/math.hpp"

namespace gestura::impl::inline preview {

/// A decoded image that repeats in both directions.
struct Texture {
  int width = 0, height = 0;
  std::vector<std::uint8_t> texels;  ///< sRGB and opacity, in rows from the top.

  /// Linear RGBA, filtered.
  Vec4 at(Vec2 uv) const;

  /// The same as it is stored, with red in the lowest byte. `uv` is from 0 to 1.
  std::uint32_t texelAt(Vec2 uv) const {
    // In 256ths of a texel, and from one before the first.
    const auto x = static_cast<int>(uv.x * static_cast<float>(width << 8)) + 128;
    const auto y = static_cast<int>(uv.y * static_cast<float>(height << 8)) + 128;
    const int left = (x < 256 ? width : x >> 8) - 1, right = x >> 8 < width ? x >> 8 : 0;
    const int top = (y < 256 ? height : y >> 8) - 1, bottom = y >> 8 < height ? y >> 8 : 0;
    // Each channel gets 16 bits of a word, so that one product weighs all four.
    constexpr std::uint64_t kChannels = 0x00FF00FF00FF00FF, kHalves = 0x0080008000800080;
    const auto spread = [&](int column, int row) {
      std::uint32_t texel = 0;
      std::memcpy(&texel, &texels[(static_cast<std::size_t>(row) * width + column) * 4], sizeof texel);
      return (texel | std::uint64_t{texel} << 24) & kChannels;
    };
    const auto mix = [&](std::uint64_t from, std::uint64_t to, std::uint64_t share) {
      return (from * (256 - share) + to * share + kHalves) >> 8 & kChannels;
    };
    const std::uint64_t mixed = mix(mix(spread(left, top), spread(right, top), x & 255),
                                    mix(spread(left, bottom), spread(right, bottom), x & 255), y & 255);
    return static_cast<std::uint32_t>(mixed | mixed >> 24);
  }
};

/// The place from 0 to 1 at which a texture has what it has at `coordinate`.
inline float withinTexture(float coordinate) {
  if (!(std::abs(coordinate) < 1e9F)) return 0;
  const float past = coordinate - static_cast<float>(static_cast<int>(coordinate));
  return past < 0 ? past + 1 : past;
}

/// The linear light of each byte of sRGB, and the byte for evenly spaced amounts of light from 0 to 1.
const std::array<float, 256>& linearTable();
const std::array<std::uint8_t, 4096>& srgbTable();

inline Vec4 linearOf(std::uint32_t texel, const std::array<float, 256>& table = linearTable()) {
  return {table[texel & 255], table[texel >> 8 & 255], table[texel >> 16 & 255],
          static_cast<float>(texel >> 24) / 255};
}

}  // namespace gestura::impl::inline preview
