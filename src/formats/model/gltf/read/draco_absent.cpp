#include "formats/model/gltf/read/draco.hpp"

namespace gestura::impl::gltf {

std::optional<DracoMesh> decodeDraco(const Field& /*root*/, const Field& /*primitive*/,
                                     BinaryReader& /*binary*/) {
  return std::nullopt;
}

}  // namespace gestura::impl::gltf
