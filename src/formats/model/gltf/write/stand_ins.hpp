#pragma once

#include "formats/model/gltf/write/writing.hpp"

namespace gestura::impl::inline formats::gltf {

/// glTF animates morphs only on a mesh, and engines name a morph's track after that mesh, its primitives and
/// the meshes before it. So a file without geometry keeps each mesh, with a speck for each primitive.
class StandIns {
 public:
  explicit StandIns(Document& document) : document_(document) {}

  Json primitive(std::size_t targetCount, bool isSkinned);

  /// For the meshes of the model's own glTF file, at the same indices. The document has its nodes and skins.
  void addSourceMeshes(const Model& model);

 private:
  int addCorners(Vec3 extent);

  Document& document_;
  // Accessors that all the specks share, or -1 until they are needed.
  int corners_ = -1;
  int offsets_ = -1;
  int joints_ = -1;
  int weights_ = -1;
};

}  // namespace gestura::impl::inline formats::gltf
