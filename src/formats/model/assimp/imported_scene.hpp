#pragma once

#include "body/model/model.hpp"

namespace gestura::impl::inline formats {

/// What assimp gives, before any other file has been looked for.
struct ImportedScene {
  struct Texture {
    std::string path;                     ///< As the file has it.
    std::optional<std::string> embedded;  ///< Still encoded; empty if it is raw pixels.
  };

  /// It has no images. A material's `image` is among `textures`, its `alphaCutoff` is for when that is found,
  /// and its `color` for when it is not.
  Model model;
  std::vector<Texture> textures;
};

/// For its way from one process to another. Leaves out the model's `file` and `format`.
std::string sceneBytes(const ImportedScene& scene);

/// Trusts nothing: unset unless the bytes are whole, every index is in range and every number is finite.
std::optional<ImportedScene> sceneOfBytes(std::string_view bytes);

}  // namespace gestura::impl::inline formats
