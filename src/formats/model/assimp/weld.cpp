#include "formats/model/assimp/weld.hpp"

#include <meshoptimizer.h>

#include <map>

namespace gestura::impl::inline formats {
namespace {

/// Equal for vertices that every target moves alike, such as both copies of a corner but not two closed lips.
std::vector<std::uint32_t> morphClasses(const Mesh& mesh) {
  std::vector<std::uint32_t> classes(mesh.positions.size());
  std::uint32_t count = 1;
  for (const MorphTarget& target : mesh.targets) {
    std::map<std::tuple<std::uint32_t, float, float, float>, std::uint32_t> splits;
    for (std::size_t i = 0; i < target.vertices.size(); ++i) {
      std::uint32_t& own = classes[target.vertices[i]];
      const Vec3 offset = target.positions[i];
      own = splits.try_emplace({own, offset.x, offset.y, offset.z}, count++).first->second;
    }
  }
  return classes;
}

MorphTarget remapped(const MorphTarget& target, std::span<const unsigned> remap, std::size_t count) {
  std::vector<Vec3> offsets(count, Vec3(0));
  for (std::size_t i = 0; i < target.vertices.size(); ++i) {
    if (const unsigned vertex = remap[target.vertices[i]]; vertex < count)
      offsets[vertex] = target.positions[i];
  }
  return MorphTarget::fromOffsets(offsets, {});
}

}  // namespace

void weld(Mesh& mesh) {
  std::vector<std::uint32_t> classes = morphClasses(mesh);
  const auto forEachAttribute = [&](auto action) {
    const auto ifPresent = [&](auto&... lists) { ((lists.empty() ? void() : action(lists)), ...); };
    ifPresent(mesh.positions, mesh.normals, mesh.uvs, mesh.colors, mesh.joints, mesh.weights, classes);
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
  for (MorphTarget& target : mesh.targets) target = remapped(target, remap, count);
}

}  // namespace gestura::impl::inline formats
