#include "fuzz/use_model.hpp"

namespace gestura::fuzz {

/// A GLB file. Or JSON, and perhaps a NUL and the file "a.bin", so that no length has to agree with an edit.
void gltf(std::string_view bytes) {
  const auto [json, binary] = splitAt(bytes, '\0');
  useModel("a.gltf", {{"a.gltf", bytes.starts_with("glTF") ? bytes : json}, {"a.bin", binary}});
}

}  // namespace gestura::fuzz
