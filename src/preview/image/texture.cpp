#include "preview/image/texture.hpp"

#include <array>

namespace gestura::impl::inline preview {
namespace {

template <std::size_t Size, typename Curve>
std::array<float, Size> tabulate(Curve curve) {
  std::array<float, Size> table{};
  for (std::size_t i = 0; i < Size; ++i) table[i] = curve(static_cast<float>(i) / (Size - 1));
  return table;
}

float linearOf(std::uint8_t srgb) {
  static const auto kTable = tabulate<256>(
      [](float x) { return x <= 0.04045F ? x / 12.92F : std::pow((x + 0.055F) / 1.055F, 2.4F); });
  return kTable[srgb];
}

float srgbOf(float linear) {
  static const auto kTable = tabulate<4096>(
      [](float x) { return x <= 0.0031308F ? 12.92F * x : 1.055F * std::pow(x, 1 / 2.4F) - 0.055F; });
  return kTable[static_cast<std::size_t>(std::min(1.0F, std::max(0.0F, linear)) * (kTable.size() - 1))];
}

float repeated(float coordinate) {
  return std::isfinite(coordinate) ? coordinate - std::floor(coordinate) : 0;
}

}  // namespace

Vec4 Texture::at(Vec2 uv) const {
  const Vec2 size(width, height);
  const Vec2 place = Vec2(repeated(uv.x), repeated(uv.y)) * size + size - 0.5F;
  const auto x = static_cast<int>(place.x), y = static_cast<int>(place.y);
  const auto texel = [&](int column, int row) {
    const std::uint8_t* bytes =
        &texels[(static_cast<std::size_t>(row % height) * width + column % width) * 4];
    return Vec4(linearOf(bytes[0]), linearOf(bytes[1]), linearOf(bytes[2]),
                static_cast<float>(bytes[3]) / 255);
  };
  const Vec2 past = place - Vec2(x, y);
  return glm::mix(glm::mix(texel(x, y), texel(x + 1, y), past.x),
                  glm::mix(texel(x, y + 1), texel(x + 1, y + 1), past.x), past.y);
}

Vec3 toSrgb(Vec3 linear) { return {srgbOf(linear.r), srgbOf(linear.g), srgbOf(linear.b)}; }

}  // namespace gestura::impl::inline preview
