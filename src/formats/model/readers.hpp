#pragma once

#include <filesystem>

#include "formats/model/read_model.hpp"

namespace gestura::impl::inline formats {

Model readBvh(const std::filesystem::path& path, const ReadOptions& options);

/// Poses of SMPL, SMPL-H or SMPL-X in an .npz, on a generic skeleton, in metres with Y up.
Model readSmpl(const std::filesystem::path& path, const ReadOptions& options);

/// glTF, GLB, VRM and VRMA.
Model readGltf(const std::filesystem::path& path, const ReadOptions& options);

/// FBX and COLLADA. Defined only in a build with GESTURA_ASSIMP.
Model readWithAssimp(const std::filesystem::path& path, const FileSource& files);

}  // namespace gestura::impl::inline formats
