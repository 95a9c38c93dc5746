#include "preview/image/image_codec.hpp"

#include <stb_image.h>
#include <stb_image_resize.h>
#include <stb_image_write.h>

#include <memory>
#include <new>

#include "body/model/motion_limits.hpp"
#include "preview/image/webp.hpp"

namespace gestura::impl::inline preview {
namespace {

constexpr int kChannels = 4, kAlphaChannel = 3;

Texture shrunk(const std::uint8_t* texels, int width, int height, int longestSide) {
  Texture texture{std::min(width, longestSide), std::min(height, longestSide)};
  texture.texels.resize(static_cast<std::size_t>(texture.width) * texture.height * kChannels);
  // "Premultiplied" keeps the colour under zero opacity, which an opaque material shows.
  stbir_resize_uint8_generic(texels, width, height, 0, texture.texels.data(), texture.width, texture.height,
                             0, kChannels, kAlphaChannel, STBIR_FLAG_ALPHA_PREMULTIPLIED, STBIR_EDGE_CLAMP,
                             STBIR_FILTER_BOX, STBIR_COLORSPACE_LINEAR, nullptr);
  return texture;
}

}  // namespace

std::string pngBytes(const Canvas& canvas) {
  std::string png;
  const auto append = [](void* target, void* data, int size) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(data), size);
  };
  if (stbi_write_png_to_func(append, &png, canvas.width(), canvas.height(), canvas.channels(),
                             canvas.bytes().data(), 0) == 0)
    throw std::bad_alloc();
  return png;
}

Texture decodeTexture(const Image& image, int longestSide) {
  if (image.mimeType == "image/webp") {
    const Texture whole = decodeWebp(image.bytes);
    return shrunk(whole.texels.data(), whole.width, whole.height, longestSide);
  }
  if (image.mimeType == "image/ktx2") throw Error("pictures cannot decode KTX2; .html output shows it");
  if (image.mimeType == "image/avif") throw Error("pictures cannot decode AVIF; .html output shows it");
  const auto* data = reinterpret_cast<const stbi_uc*>(image.bytes.data());
  const auto size = static_cast<int>(image.bytes.size());
  int width = 0, height = 0;
  stbi_info_from_memory(data, size, &width, &height, nullptr);
  kTexelLimit.check(static_cast<double>(width) * height, {}, "the image");
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> texels(
      stbi_load_from_memory(data, size, &width, &height, nullptr, kChannels), stbi_image_free);
  if (!texels) throw Error("the image is damaged, or is not PNG, JPEG or WebP");
  return shrunk(texels.get(), width, height, longestSide);
}

}  // namespace gestura::impl::inline preview
