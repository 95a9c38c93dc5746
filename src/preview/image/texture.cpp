#include "preview/image/texture.hpp"

namespace gestura::impl::inline preview {
namespace {

template <typename Value, std::size_t Size, typename Curve>
std::array<Value, Size> tabulate(Curve curve) {
  std::array<Value, Size> table{};
  for (std::size_t i = 0; i < Size; ++i)
    table[i] = static_cast<Value>(curve(static_cast<float>(i) / (Size - 1)));
  return table;
}

}  // namespace

const std::array<float, 256>& linearTable() {
  static const auto kTable = tabulate<float, 256>(
      [](float x) { return x <= 0.04045F ? x / 12.92F : std::pow((x + 0.055F) / 1.055F, 2.4F); });
  return kTable;
}

const std::array<std::uint8_t, 4096>& srgbTable() {
  static const auto kTable = tabulate<std::uint8_t, 4096>([](float x) {
    return std::round(255 * (x <= 0.0031308F ? 12.92F * x : 1.055F * std::pow(x, 1 / 2.4F) - 0.055F));
  });
  return kTable;
}

Vec4 Texture::at(Vec2 uv) const { return linearOf(texelAt({withinTexture(uv.x), withinTexture(uv.y)})); }

}  // namespace gestura::impl::inline preview
