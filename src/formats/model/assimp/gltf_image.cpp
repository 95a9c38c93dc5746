#include "formats/model/assimp/gltf_image.hpp"

#include <stb_image.h>
#include <stb_image_write.h>

#include <memory>

#include "body/model/motion_limits.hpp"
#include "formats/model/image_type.hpp"

namespace gestura::impl::inline formats {

std::optional<Image> gltfImage(std::string bytes) {
  if (const std::string_view type = imageType(bytes); type == kPngType || type == kJpegType)
    return Image{std::string(type), std::move(bytes)};
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto size = static_cast<int>(bytes.size());
  int width = 0, height = 0, channels = 0;
  stbi_info_from_memory(data, size, &width, &height, nullptr);
  if (!kTexelLimit.allows(static_cast<double>(width) * height)) return std::nullopt;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> texels(
      stbi_load_from_memory(data, size, &width, &height, &channels, 0), stbi_image_free);
  if (!texels) return std::nullopt;

  // PNG takes several times as long to write, so it is only for what has opacity.
  const bool hasOpacity = channels % 2 == 0;
  constexpr int kJpegQuality = 95;
  Image image{std::string(hasOpacity ? kPngType : kJpegType)};
  const auto append = [](void* target, void* part, int length) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(part), length);
  };
  const int written =
      hasOpacity
          ? stbi_write_png_to_func(append, &image.bytes, width, height, channels, texels.get(), 0)
          : stbi_write_jpg_to_func(append, &image.bytes, width, height, channels, texels.get(), kJpegQuality);
  return written == 0 ? std::nullopt : std::optional(std::move(image));
}

}  // namespace gestura::impl::inline formats
