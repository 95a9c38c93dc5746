#include "formats/model/gltf/write/writing.hpp"

namespace gestura::impl::inline formats::gltf {
namespace {

/// An accessor of `count` vectors, all zero but those at `vertices`. `base` is a view of as many zeros.
int addSparse(Document& document, int base, std::size_t count, const std::vector<std::uint32_t>& vertices,
              const std::vector<Vec3>& offsets) {
  Vec3 low = offsets.size() < count ? Vec3(0) : offsets[0];
  Vec3 high = low;
  for (const Vec3 offset : offsets) {
    low = glm::min(low, offset);
    high = glm::max(high, offset);
  }
  Json accessor{{"bufferView", base}, {"componentType", kFloat}, {"count", count},
                {"type", "VEC3"},     {"min", toJson(low)},      {"max", toJson(high)}};
  if (offsets.empty()) return document.add("accessors", std::move(accessor));

  const bool isWide = count > 0xFFFF;
  const int indices =
      isWide ? document.addView(bytesOf(vertices))
             : document.addView(bytesOf(std::vector<std::uint16_t>(vertices.begin(), vertices.end())));
  accessor["sparse"] = {
      {"count", offsets.size()},
      {"indices", {{"bufferView", indices}, {"componentType", isWide ? kUnsignedInt : kUnsignedShort}}},
      {"values", {{"bufferView", document.addView(bytesOf(offsets))}}}};
  return document.add("accessors", std::move(accessor));
}

}  // namespace

Json writeTargets(Document& document, const Mesh& mesh) {
  // glTF needs no such view, but Godot 3.2 reads the file's first in its place.
  const int base = document.addView(bytesOf(std::vector(mesh.positions.size(), Vec3(0))), ViewUse::kVertices);
  document.at("bufferViews", base)["byteStride"] = sizeof(Vec3);
  std::optional<int> zeros;
  const auto add = [&](const MorphTarget& target, const std::vector<Vec3>& offsets) {
    std::vector<std::uint32_t> vertices;
    std::vector<Vec3> moved;
    for (std::size_t i = 0; i < offsets.size(); ++i) {
      if (offsets[i] == Vec3(0)) continue;
      vertices.push_back(target.vertices[i]);
      moved.push_back(offsets[i]);
    }
    if (moved.empty() && zeros) return *zeros;
    const int accessor = addSparse(document, base, mesh.positions.size(), vertices, moved);
    if (moved.empty()) zeros = accessor;
    return accessor;
  };
  // Players want the same attributes in every target.
  const bool turnsNormals =
      !mesh.normals.empty() &&
      std::ranges::any_of(mesh.targets, [](const MorphTarget& target) { return !target.normals.empty(); });
  Json targets;
  for (const MorphTarget& target : mesh.targets) {
    targets.push_back({{"POSITION", add(target, target.positions)}});
    if (turnsNormals) targets.back()["NORMAL"] = add(target, target.normals);
  }
  return targets;
}

}  // namespace gestura::impl::inline formats::gltf
