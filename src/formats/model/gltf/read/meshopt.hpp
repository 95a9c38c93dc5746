#pragma once

#include <string>
#include <string_view>

#include "formats/model/gltf/field.hpp"

namespace gestura::impl::gltf {

/// The content of a buffer view, given its meshopt `extension` object and the bytes that this points to.
std::string decodeMeshopt(const Field& extension, std::string_view compressed);

}  // namespace gestura::impl::gltf
