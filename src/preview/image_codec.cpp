#include "preview/image_codec.hpp"

#include <stb_image.h>
#include <stb_image_resize.h>
#include <stb_image_write.h>

#include <memory>
#include <new>

#include "body/motion_limits.hpp"

namespace gestura::impl {

std::string pngBytes(const Canvas& canvas) {
  std::string png;
  const auto append = [](void* target, void* data, int size) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(data), size);
  };
  if (stbi_write_png_to_func(append, &png, canvas.width(), canvas.height(), 3, canvas.bytes().data(), 0) == 0)
    throw std::bad_alloc();
  return png;
}

std::optional<Texture> decodeTexture(std::string_view bytes, int longestSide) {
  constexpr int kChannels = 4, kAlphaChannel = 3;
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto size = static_cast<int>(bytes.size());
  int width = 0, height = 0;
  stbi_info_from_memory(data, size, &width, &height, nullptr);
  if (!kTexelLimit.allows(static_cast<double>(width) * height)) return std::nullopt;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> texels(
      stbi_load_from_memory(data, size, &width, &height, nullptr, kChannels), stbi_image_free);
  if (!texels) return std::nullopt;
  Texture texture{std::min(width, longestSide), std::min(height, longestSide)};
  texture.texels.resize(static_cast<std::size_t>(texture.width) * texture.height * kChannels);
  // "Premultiplied" keeps the colour under zero opacity, which an opaque material shows.
  stbir_resize_uint8_generic(texels.get(), width, height, 0, texture.texels.data(), texture.width,
                             texture.height, 0, kChannels, kAlphaChannel, STBIR_FLAG_ALPHA_PREMULTIPLIED,
                             STBIR_EDGE_CLAMP, STBIR_FILTER_BOX, STBIR_COLORSPACE_LINEAR, nullptr);
  return texture;
}

}  // namespace gestura::impl
