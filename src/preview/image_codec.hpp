#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "preview/canvas.hpp"
#include "preview/texture.hpp"

namespace gestura::impl {

std::string pngBytes(const Canvas& canvas);

/// Shrunk to at most `longestSide` texels a side. Nothing if the image is damaged or of a kind, such as WebP,
/// that stb_image does not read.
std::optional<Texture> decodeTexture(std::string_view bytes, int longestSide);

}  // namespace gestura::impl
