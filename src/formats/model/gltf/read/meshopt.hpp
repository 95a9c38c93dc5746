#pragma once

#include <string>
#include <string_view>

#include "formats/json.hpp"
#include "formats/json_field.hpp"

namespace gestura::impl::inline formats::gltf {

/// The content of a buffer view, given its meshopt `extension` object and the bytes that this points to.
std::string decodeMeshopt(const JsonField& extension, std::string_view compressed);

}  // namespace gestura::impl::inline formats::gltf
