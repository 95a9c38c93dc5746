#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "formats/json.hpp"

namespace gestura::impl::inline formats {

struct GltfSource {
  Json json;

  /// The bytes of each of the file's buffers. Empty for the placeholder that meshopt data decodes into.
  std::vector<std::string> buffers;

  /// How many entries of each of the Model's lists came from the file. Any beyond these were added later.
  std::size_t meshCount = 0;
  std::size_t skinCount = 0;
  std::size_t materialCount = 0;

  bool hasDracoMeshes = false;  ///< Which are not among the Model's.
};

namespace gltf {

inline constexpr std::array<const char*, 2> kMeshoptExtensions{"EXT_meshopt_compression",
                                                               "KHR_meshopt_compression"};

/// In the extras of a mesh that only holds the place of one, in a file without geometry.
inline constexpr const char* kStandInKey = "gesturaStandIn";

enum ComponentType {
  kByte = 5120,
  kUnsignedByte = 5121,
  kShort = 5122,
  kUnsignedShort = 5123,
  kUnsignedInt = 5125,
  kFloat = 5126
};

}  // namespace gltf
}  // namespace gestura::impl::inline formats
