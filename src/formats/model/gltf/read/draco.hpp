#pragma once

#include <optional>

#include "formats/model/gltf/read/binary_reader.hpp"

namespace gestura::impl::inline formats::gltf {

inline constexpr std::string_view kDracoExtension = "KHR_draco_mesh_compression";

struct DracoMesh {
  std::size_t vertexCount = 0;
  std::vector<std::uint32_t> triangles;
  DecodedAccessors attributes;
};

/// Of a primitive that has the extension. Nothing in a build without GESTURA_DRACO. Throws Error.
std::optional<DracoMesh> decodeDraco(const JsonField& root, const JsonField& primitive, BinaryReader& binary);

}  // namespace gestura::impl::inline formats::gltf
