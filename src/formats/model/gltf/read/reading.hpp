#pragma once

#include <filesystem>

#include "body/model/model.hpp"
#include "formats/file_source.hpp"
#include "formats/model/gltf/read/binary_reader.hpp"

namespace gestura::impl::inline formats::gltf {

/// What the steps of reading one glTF file share.
struct Reading {
  JsonField root;
  std::filesystem::path folder;
  const FileSource& files;
  BinaryReader binary;
  WarningHandler warnings;

  /// The skeleton's node for each of the file's, or kNoNode for one outside the scene. Set by readNodes.
  std::vector<int> nodeOf;

  bool skippedDraco = false;
};

/// Fills the skeleton, and for a VRM the format and declared bones.
void readNodes(Reading& reading, Model& model);

/// One Image and one Material for each of the file's, in its order.
void readMaterials(Reading& reading, Model& model);

/// Skins and morphs too.
void readMeshes(Reading& reading, Model& model);

/// Adds a Morph for each target of the mesh on the skeleton's `node`.
void readMorphs(Reading& reading, int node, Model& model);

/// Of a VRM, once its morphs are read.
void readExpressions(Reading& reading, Model& model);

void readAnimations(Reading& reading, Model& model);

/// The reference to the texture that gives a material its colour. May be absent.
JsonField baseColorTexture(const JsonField& material);

/// From glTF's x, y, z, w, at unit length. All zeros give no rotation.
inline Quat toRotation(Vec4 xyzw) { return glm::normalize(Quat(xyzw.w, xyzw.x, xyzw.y, xyzw.z)); }

}  // namespace gestura::impl::inline formats::gltf
