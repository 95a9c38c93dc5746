#pragma once

#include <filesystem>

#include "body/model/model.hpp"
#include "formats/file_source.hpp"
#include "gestura/error.hpp"

namespace gestura::impl::inline formats {

struct ReadOptions {
  std::filesystem::path skeleton;  ///< The .sk that a .skm plays on. Empty: the only one beside it.
  WarningHandler warn;
  FileSource files;
};

/// By extension, in any case: .gltf, .glb, .vrm, .vrma, .bvh, .sk, .skm, .fbx, .dae or .npz.
bool isModelFile(const std::filesystem::path& path);

/// The FILE of FILE#TAKE. Either part may have a # of its own.
std::string withoutTake(const std::string& clip);

/// The model keeps the file's own units and axes. Throws Error.
Model readModel(const std::filesystem::path& path, const ReadOptions& options = {});

}  // namespace gestura::impl::inline formats
