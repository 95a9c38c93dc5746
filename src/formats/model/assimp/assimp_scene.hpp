#pragma once

#include "formats/model/assimp/imported_scene.hpp"

namespace gestura::impl::inline formats {

/// Reads the bytes of `file`, whose `format` is "FBX" or "COLLADA", and opens nothing. Throws Error for the
/// damage that it notices. Other damage makes assimp abort, crash or never finish, so this is only for a
/// process of its own.
ImportedScene importWithAssimp(std::string_view bytes, const std::string& file, const std::string& format);

}  // namespace gestura::impl::inline formats
