#include "preview/image/webp.hpp"

#include <webp/decode.h>

#include "body/model/motion_limits.hpp"

namespace gestura::impl::inline preview {

Texture decodeWebp(std::string_view bytes) {
  constexpr int kChannels = 4;
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  Texture texture;
  WebPGetInfo(data, bytes.size(), &texture.width, &texture.height);
  const std::size_t pixels = static_cast<std::size_t>(texture.width) * texture.height;
  kTexelLimit.check(pixels, {}, "the image");
  texture.texels.resize(pixels * kChannels);
  if (WebPDecodeRGBAInto(data, bytes.size(), texture.texels.data(), texture.texels.size(),
                         texture.width * kChannels) == nullptr)
    throw Error("the WebP image is damaged or animated");
  return texture;
}

}  // namespace gestura::impl::inline preview
