#pragma once

#include <string_view>

#include "preview/image/texture.hpp"

namespace gestura::impl::inline preview {

/// At full size. Throws Error, as it always does in a build without GESTURA_WEBP.
Texture decodeWebp(std::string_view bytes);

}  // namespace gestura::impl::inline preview
