#pragma once

#include <filesystem>

#include "body/model.hpp"
#include "gestura/error.hpp"

namespace gestura::impl {

Model readBvh(const std::filesystem::path& path, const WarningHandler& warnings);

/// glTF, GLB, VRM and VRMA.
Model readGltf(const std::filesystem::path& path, const WarningHandler& warnings);

/// FBX and COLLADA. Defined only in a build with GESTURA_ASSIMP.
Model readWithAssimp(const std::filesystem::path& path);

}  // namespace gestura::impl
