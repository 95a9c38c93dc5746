#include "formats/model/assimp/imported_scene.hpp"

#include <algorithm>

#include "formats/wire.hpp"

namespace gestura::impl::inline formats {

template <glm::length_t Size>
inline constexpr bool kTravelsWhole<glm::vec<Size, float>> = true;
template <>
inline constexpr bool kTravelsWhole<Quat> = true;
template <>
inline constexpr bool kTravelsWhole<Mat4> = true;
template <>
inline constexpr bool kTravelsWhole<std::array<std::uint16_t, 4>> = true;

// Only the members that the conversion from assimp fills.
void carry(auto& wire, MaybeConst<Node> auto& node) {
  wire(node.name, node.parent, node.rest.translation, node.rest.rotation, node.rest.scale);
}
void carry(auto& wire, MaybeConst<Material> auto& material) {
  wire(material.name, material.color, material.image, material.alphaCutoff);
}
void carry(auto& wire, MaybeConst<Skin> auto& skin) { wire(skin.joints, skin.inverseBind); }
void carry(auto& wire, MaybeConst<Morph> auto& morph) { wire(morph.name, morph.node, morph.target); }
void carry(auto& wire, MaybeConst<MorphTarget> auto& target) { wire(target.vertices, target.positions); }
void carry(auto& wire, MaybeConst<Mesh> auto& mesh) {
  wire(mesh.name, mesh.node, mesh.skin, mesh.material, mesh.positions, mesh.normals, mesh.uvs, mesh.joints,
       mesh.weights, mesh.indices, mesh.targets, mesh.firstMorph);
}
void carry(auto& wire, MaybeConst<NodeTrack> auto& track) {
  wire(track.node, track.translation.times, track.translation.values, track.rotation.times,
       track.rotation.values, track.scale.times, track.scale.values);
}
void carry(auto& wire, MaybeConst<MorphTrack> auto& track) {
  wire(track.morph, track.weight.times, track.weight.values);
}
void carry(auto& wire, MaybeConst<Clip> auto& clip) {
  wire(clip.name, clip.duration, clip.frameRate, clip.tracks, clip.face.morphs);
}
void carry(auto& wire, MaybeConst<ImportedScene::Texture> auto& texture) {
  wire(texture.path, texture.embedded);
}
void carry(auto& wire, MaybeConst<ImportedScene> auto& scene) {
  auto& model = scene.model;
  wire(model.skeleton.nodes, model.meshes, model.skins, model.materials, model.morphs, model.clips,
       model.metresPerUnit, scene.textures);
}

namespace {

/// Goes through a value as a wire does, and looks at its floats.
struct FiniteCheck {
  bool passed = true;

  void operator()(const auto&... values) { (look(values), ...); }

  template <typename Value>
  void look(const Value& value) {
    if constexpr (std::is_floating_point_v<Value>) {
      passed = passed && std::isfinite(value);
    } else if constexpr (requires { Value::length(); }) {
      for (int i = 0; i < Value::length(); ++i) look(value[i]);
    } else if constexpr (std::ranges::range<Value>) {
      for (const auto& item : value) look(item);
    } else if constexpr (Optional<Value>) {
      if (value) look(*value);
    } else if constexpr (!std::is_integral_v<Value>) {
      carry(*this, value);
    }
  }
};

bool isIndex(std::int64_t index, const auto& list) { return index >= 0 && index < std::ssize(list); }
bool isIndexOrNone(int index, const auto& list) { return index == -1 || isIndex(index, list); }

bool areIndices(const auto& indices, const auto& list) {
  return std::ranges::all_of(indices, [&](auto index) { return isIndex(index, list); });
}

bool isSound(const Skin& skin, const Model& model) {
  return skin.joints.size() == skin.inverseBind.size() && areIndices(skin.joints, model.skeleton.nodes);
}

bool isSound(const Morph& morph, const Model& model) {
  const auto first = &morph - model.morphs.data() - morph.target;
  return isIndex(morph.node, model.skeleton.nodes) && morph.target >= 0 && first >= 0;
}

bool isSound(const Mesh& mesh, const Model& model) {
  const auto isPerVertex = [&](const auto& list) {
    return list.empty() || list.size() == mesh.positions.size();
  };
  const auto isBound = [&](const auto& joints) { return areIndices(joints, model.skins[mesh.skin].joints); };
  const auto fits = [&](const MorphTarget& target) {
    return target.vertices.size() == target.positions.size() && areIndices(target.vertices, mesh.positions);
  };
  const std::size_t boundVertices = mesh.skin < 0 ? 0 : mesh.positions.size();
  return isIndex(mesh.node, model.skeleton.nodes) && isIndexOrNone(mesh.skin, model.skins) &&
         isIndexOrNone(mesh.material, model.materials) && isPerVertex(mesh.normals) &&
         isPerVertex(mesh.uvs) && mesh.joints.size() == boundVertices &&
         mesh.weights.size() == boundVertices && std::ranges::all_of(mesh.joints, isBound) &&
         !mesh.indices.empty() && mesh.indices.size() % 3 == 0 && areIndices(mesh.indices, mesh.positions) &&
         mesh.firstMorph >= 0 && mesh.firstMorph + mesh.targets.size() <= model.morphs.size() &&
         std::ranges::all_of(mesh.targets, fits);
}

bool isSound(const Clip& clip, const Model& model) {
  const auto isCurve = [](const auto& curve) {
    return curve.times.size() == curve.values.size() && std::ranges::is_sorted(curve.times);
  };
  const auto isTrack = [&](const NodeTrack& track) {
    return isIndex(track.node, model.skeleton.nodes) && isCurve(track.translation) &&
           isCurve(track.rotation) && isCurve(track.scale);
  };
  const auto isMorphTrack = [&](const MorphTrack& track) {
    return isIndex(track.morph, model.morphs) && isCurve(track.weight);
  };
  return clip.duration >= 0 && clip.frameRate > 0 && std::ranges::all_of(clip.tracks, isTrack) &&
         std::ranges::all_of(clip.face.morphs, isMorphTrack);
}

bool isSound(const ImportedScene& scene) {
  const Model& model = scene.model;
  for (int node = 0; node < model.skeleton.size(); ++node) {
    const int parent = model.skeleton.nodes[node].parent;
    if (parent < kNoNode || parent >= node) return false;
  }
  const auto areSound = [&](const auto& parts) {
    return std::ranges::all_of(parts, [&](const auto& part) { return isSound(part, model); });
  };
  const auto hasTexture = [&](const Material& one) { return isIndexOrNone(one.image, scene.textures); };
  FiniteCheck finite;
  finite(scene);
  return finite.passed && model.skeleton.size() > 0 && model.metresPerUnit.value_or(1) > 0 &&
         areSound(model.skins) && areSound(model.morphs) && areSound(model.meshes) && areSound(model.clips) &&
         std::ranges::all_of(model.materials, hasTexture);
}

}  // namespace

std::string sceneBytes(const ImportedScene& scene) { return WireWriter()(scene).take(); }

std::optional<ImportedScene> sceneOfBytes(std::string_view bytes) {
  try {
    auto scene = WireReader(bytes).next<ImportedScene>();
    if (isSound(scene)) return scene;
    return std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace gestura::impl::inline formats
