#pragma once

#include <optional>
#include <string>

#include "body/model/model.hpp"

namespace gestura::impl::inline formats {

/// A texture file as an image that plain glTF can hold. PNG and JPEG stay as they are; TGA, BMP, PSD and GIF
/// become one of those. Nothing for any other. Defined only in a build with GESTURA_ASSIMP.
std::optional<Image> gltfImage(std::string bytes);

}  // namespace gestura::impl::inline formats
