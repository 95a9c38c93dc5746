#include "formats/model/weld.hpp"

#include <meshoptimizer.h>

namespace gestura::impl {

void weld(Mesh& mesh) {
  const auto forEachAttribute = [&](auto action) {
    const auto ifPresent = [&](auto&... lists) { ((lists.empty() ? void() : action(lists)), ...); };
    ifPresent(mesh.positions, mesh.normals, mesh.uvs, mesh.colors, mesh.joints, mesh.weights);
  };
  std::vector<meshopt_Stream> streams;
  forEachAttribute([&](auto& list) { streams.push_back({list.data(), sizeof list[0], sizeof list[0]}); });
  std::vector<unsigned> remap(mesh.positions.size());
  const std::size_t count = meshopt_generateVertexRemapMulti(
      remap.data(), mesh.indices.data(), mesh.indices.size(), remap.size(), streams.data(), streams.size());
  meshopt_remapIndexBuffer(mesh.indices.data(), mesh.indices.data(), mesh.indices.size(), remap.data());
  forEachAttribute([&](auto& list) {
    meshopt_remapVertexBuffer(list.data(), list.data(), list.size(), sizeof list[0], remap.data());
    list.resize(count);
  });
}

}  // namespace gestura::impl
