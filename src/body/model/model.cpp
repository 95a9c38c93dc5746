#include "body/model/model.hpp"

#include "core/text.hpp"

namespace gestura::impl::inline body {
namespace {

void addRoot(Model& model, const Transform& placement) {
  for (Node& node : model.skeleton.nodes) ++node.parent;
  model.skeleton.nodes.insert(model.skeleton.nodes.begin(), {.name = "placement", .rest = placement});
  for (Mesh& mesh : model.meshes) mesh.node += mesh.node == kNoNode ? 0 : 1;
  for (Morph& morph : model.morphs) morph.node += morph.node == kNoNode ? 0 : 1;
  for (Skin& skin : model.skins) {
    for (int& joint : skin.joints) ++joint;
  }
  for (Clip& clip : model.clips) {
    for (NodeTrack& track : clip.tracks) ++track.node;
  }
  if (model.declaredBones) {
    for (int& node : model.declaredBones->nodes) node += node == kNoNode ? 0 : 1;
  }
}

void rewrite(Model& model, float scale, Quat rotation, Vec3 translation) {
  const auto isRoot = [&](int node) { return model.skeleton.nodes[node].parent == kNoNode; };
  const auto place = [&](int node, Vec3& position) {
    position = isRoot(node) ? rotation * (position * scale) + translation : position * scale;
  };
  for (int node = 0; node < model.skeleton.size(); ++node) {
    Transform& rest = model.skeleton.nodes[node].rest;
    place(node, rest.translation);
    if (isRoot(node)) rest.rotation = rotation * rest.rotation;
  }
  for (Clip& clip : model.clips) {
    for (NodeTrack& track : clip.tracks) {
      for (Vec3& position : track.translation.values) place(track.node, position);
      if (!isRoot(track.node)) continue;
      for (Quat& turn : track.rotation.values) turn = rotation * turn;
    }
  }
  for (Mesh& mesh : model.meshes) {
    for (Vec3& position : mesh.positions) position *= scale;
    for (MorphTarget& target : mesh.targets) {
      for (Vec3& offset : target.positions) offset *= scale;
    }
  }
  for (Skin& skin : model.skins) {
    for (Mat4& matrix : skin.inverseBind) matrix[3] = Vec4(Vec3(matrix[3]) * scale, 1);
  }
}

}  // namespace

MorphTarget MorphTarget::fromOffsets(std::span<const Vec3> positions, std::span<const Vec3> normals) {
  MorphTarget target;
  for (std::uint32_t vertex = 0; vertex < std::max(positions.size(), normals.size()); ++vertex) {
    const Vec3 position = positions.empty() ? Vec3(0) : positions[vertex];
    const Vec3 normal = normals.empty() ? Vec3(0) : normals[vertex];
    if (position == Vec3(0) && glm::length(normal) < 0.01F) continue;
    target.vertices.push_back(vertex);
    target.positions.push_back(position);
    if (!normals.empty()) target.normals.push_back(normal);
  }
  return target;
}

const Clip& findClip(const Model& model, const std::string& take, const Location& where) {
  std::vector<std::string> names;
  for (const Clip& clip : model.clips) {
    if (take.empty() || sameIgnoringCase(clip.name, take)) return clip;
    names.push_back(clip.name);
  }
  fail(where, names.empty() ? "the file holds no motion"
                            : "there is no clip \"" + take + "\"" + suggestion(take, names));
}

std::vector<Mat4> vertexMatrices(const Model& model, const Mesh& mesh, std::span<const Mat4> world) {
  std::vector<Mat4> matrices(mesh.positions.size(), mesh.node == kNoNode ? Mat4(1) : world[mesh.node]);
  if (mesh.skin < 0 || mesh.joints.empty()) return matrices;
  const Skin& skin = model.skins[mesh.skin];
  std::vector<Mat4> palette;
  palette.reserve(skin.joints.size());
  for (std::size_t i = 0; i < skin.joints.size(); ++i)
    palette.push_back(world[skin.joints[i]] * skin.inverseBind[i]);
  for (std::size_t vertex = 0; vertex < matrices.size(); ++vertex) {
    Mat4 sum(0);
    for (int k = 0; k < 4; ++k) {
      const float weight = mesh.weights[vertex][k];
      if (weight > 0) sum += palette[mesh.joints[vertex][k]] * weight;
    }
    matrices[vertex] = sum;
  }
  return matrices;
}

void addMorphs(const Mesh& mesh, std::span<const float> weights, std::span<Vec3> positions,
               std::span<Vec3> normals) {
  for (std::size_t index = 0; index < mesh.targets.size(); ++index) {
    const MorphTarget& target = mesh.targets[index];
    const float weight = weights[mesh.firstMorph + index];
    if (weight == 0) continue;
    for (std::size_t i = 0; i < target.vertices.size(); ++i) {
      positions[target.vertices[i]] += target.positions[i] * weight;
      if (!normals.empty() && !target.normals.empty())
        normals[target.vertices[i]] += target.normals[i] * weight;
    }
  }
}

void placeModel(Model& model, float scale, Quat rotation, Vec3 translation) {
  const Transform placement{translation, rotation, Vec3(scale)};
  if (placement == Transform{}) return;
  if (model.gltf) {
    addRoot(model, placement);
  } else {
    rewrite(model, scale, rotation, translation);
  }
}

}  // namespace gestura::impl::inline body
