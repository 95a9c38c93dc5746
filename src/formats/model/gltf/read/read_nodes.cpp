#include <fmt/core.h>

#include "formats/model/gltf/read/reading.hpp"

namespace gestura::impl::inline formats::gltf {
namespace {

/// The file's nodes as trees, by their indices in the file.
struct Forest {
  std::vector<std::vector<int>> children;
  std::vector<int> parent;
  std::vector<int> top;

  /// Depth first, without recursion.
  std::vector<int> walk(int from) const {
    std::vector<int> order;
    for (std::vector<int> pending{from}; !pending.empty();) {
      const int node = pending.back();
      pending.pop_back();
      order.push_back(node);
      pending.insert(pending.end(), children[node].rbegin(), children[node].rend());
    }
    return order;
  }
};

Forest readForest(const JsonField& nodes) {
  const int count = static_cast<int>(nodes.size());
  Forest forest{std::vector<std::vector<int>>(count), std::vector(count, kNoNode),
                std::vector(count, kNoNode)};
  for (int node = 0; node < count; ++node) {
    for (const JsonField& reference : nodes.at(node)["children"].items()) {
      const int child = reference.indexIn(nodes);
      if (forest.parent[child] != kNoNode)
        reference.reject(fmt::format("gives node {} a second parent", child));
      forest.parent[child] = node;
      forest.children[node].push_back(child);
    }
  }
  for (int node = 0; node < count; ++node) {
    if (forest.parent[node] != kNoNode) continue;
    for (const int member : forest.walk(node)) forest.top[member] = node;
  }
  for (int node = 0; node < count; ++node) {
    if (forest.top[node] == kNoNode) nodes.at(node).reject("is in or under a cycle of children");
  }
  return forest;
}

Transform readTransform(const JsonField& node) {
  if (const JsonField field = node["matrix"]) {
    const Mat4 matrix = field.vectorOr(Mat4(1));
    if (matrix != Mat4(1)) return toTransform(matrix);
  }
  return {node["translation"].vectorOr(Vec3(0)), toRotation(node["rotation"].vectorOr(Vec4(0, 0, 0, 1))),
          node["scale"].vectorOr(Vec3(1))};
}

/// VRM 0.x calls the thumb's bones proximal, intermediate and distal.
std::optional<Bone> vrm0Bone(std::string_view name) {
  for (const Side side : kSides) {
    const std::string thumb = side == kLeft ? "leftThumb" : "rightThumb";
    if (name == thumb + "Proximal") return fingerBone(side, 0, 0);
    if (name == thumb + "Intermediate") return fingerBone(side, 0, 1);
  }
  return boneNamed(name);
}

/// Sets the model's format. The bones are indices in the file.
std::optional<BoneMap> readHumanoid(const JsonField& root, Model& model) {
  const JsonField extensions = root["extensions"];
  BoneMap bones;
  const auto declare = [&](std::optional<Bone> bone, const JsonField& node) {
    if (bone && node.numberOr(-1) >= 0) bones[*bone] = node.indexIn(root["nodes"]);  // UniVRM writes -1.
  };
  const JsonField animation = extensions["VRMC_vrm_animation"];
  if (const JsonField vrm = extensions["VRMC_vrm"] ? extensions["VRMC_vrm"] : animation) {
    model.format = extensions["VRMC_vrm"] ? "VRM 1.0" : "VRMA";
    for (const Bone bone : kBones) declare(bone, vrm["humanoid"]["humanBones"][boneName(bone)]["node"]);
  } else if (const JsonField vrm0 = extensions["VRM"]) {
    model.format = "VRM 0.x";
    for (const JsonField& entry : vrm0["humanoid"]["humanBones"].items()) {
      declare(vrm0Bone(entry["bone"].textOr()), entry["node"]);
    }
  }
  return bones.has(kHips) ? std::optional(bones) : std::nullopt;
}

/// Every node if the file has no scene with any.
std::vector<int> sceneNodes(const JsonField& root) {
  const JsonField scenes = root["scenes"];
  std::vector<int> nodes;
  if (scenes.size() > 0) {
    const JsonField scene = root["scene"] ? root["scene"].lookUp(scenes) : scenes.at(0);
    for (const JsonField& node : scene["nodes"].items()) nodes.push_back(node.indexIn(root["nodes"]));
  }
  if (!nodes.empty()) return nodes;
  for (int node = 0; node < static_cast<int>(root["nodes"].size()); ++node) nodes.push_back(node);
  return nodes;
}

}  // namespace

void readNodes(Reading& reading, Model& model) {
  const JsonField nodes = reading.root["nodes"];
  if (nodes.size() == 0) reading.root.reject("has no nodes");
  const Forest forest = readForest(nodes);
  model.declaredBones = readHumanoid(reading.root, model);
  reading.nodeOf.assign(nodes.size(), kNoNode);

  const auto addTreeOf = [&](int member) {
    if (reading.nodeOf[member] != kNoNode) return;
    for (const int source : forest.walk(forest.top[member])) {
      const JsonField node = nodes.at(source);
      const int parent = forest.parent[source];
      reading.nodeOf[source] = model.skeleton.size();
      model.skeleton.nodes.push_back({.name = std::string(node["name"].textOr()),
                                      .parent = parent == kNoNode ? kNoNode : reading.nodeOf[parent],
                                      .rest = readTransform(node),
                                      .source = source});
    }
  };
  for (const int node : sceneNodes(reading.root)) addTreeOf(node);

  // Some exporters leave the joints out of the scene.
  std::vector<bool> skinSeen(reading.root["skins"].size());
  for (int node = 0; node < model.skeleton.size(); ++node) {
    const JsonField reference = nodes.at(model.skeleton.nodes[node].source)["skin"];
    if (!reference) continue;
    const int skin = reference.indexIn(reading.root["skins"]);
    if (skinSeen[skin]) continue;
    skinSeen[skin] = true;
    for (const JsonField& joint : reading.root["skins"].at(skin)["joints"].items())
      addTreeOf(joint.indexIn(nodes));
  }
  if (!model.declaredBones) return;
  for (int& node : model.declaredBones->nodes) {
    if (node == kNoNode) continue;
    addTreeOf(node);
    node = reading.nodeOf[node];
  }
}

}  // namespace gestura::impl::inline formats::gltf
