#include "formats/model/gltf/read/draco.hpp"

namespace gestura::impl::inline formats::gltf {

std::optional<DracoMesh> decodeDraco(const JsonField& /*root*/, const JsonField& /*primitive*/,
                                     BinaryReader& /*binary*/) {
  return std::nullopt;
}

}  // namespace gestura::impl::inline formats::gltf
