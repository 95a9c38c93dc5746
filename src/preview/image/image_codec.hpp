#pragma once

#include <string>

#include "body/model/model.hpp"
#include "preview/image/canvas.hpp"
#include "preview/image/texture.hpp"

namespace gestura::impl::inline preview {

std::string pngBytes(const Canvas& canvas);

/// Shrunk to at most `longestSide` texels a side. Throws Error, with the reason, for an image that cannot be
/// decoded.
Texture decodeTexture(const Image& image, int longestSide);

}  // namespace gestura::impl::inline preview
