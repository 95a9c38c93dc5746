#include <set>

#include "formats/model/gltf/write/writing.hpp"

namespace gestura::impl::inline formats::gltf {
namespace {

/// Every scene that showed one of `children` shows their new parent instead.
void adopt(Document& document, int parent, const Json& children) {
  document.at("nodes", parent)["children"] = children;
  const auto adopted = children.get<std::set<int>>();
  for (Json& scene : document.json()["scenes"]) {
    if (scene.value("nodes", Json()).empty()) continue;
    auto roots = scene["nodes"].get<std::vector<int>>();
    if (std::erase_if(roots, [&](int root) { return adopted.contains(root); }) == 0) continue;
    roots.push_back(parent);
    scene["nodes"] = roots;
  }
}

}  // namespace

NodeIndices writeNodes(Document& document, const Skeleton& skeleton) {
  NodeIndices indices;
  for (const Node& node : skeleton.nodes) {
    if (node.source != kNoNode) {
      indices.push_back(node.source);
      continue;
    }
    Json entry = Json::object();
    if (!node.name.empty()) entry["name"] = node.name;
    setTransform(entry, node.rest);
    indices.push_back(document.add("nodes", std::move(entry)));
  }

  std::vector<Json> newChildren(skeleton.nodes.size());
  Json roots;
  for (int node = 0; node < skeleton.size(); ++node) {
    const int parent = skeleton.nodes[node].parent;
    if (parent == kNoNode) {
      roots.push_back(indices[node]);
    } else if (skeleton.nodes[parent].source == kNoNode) {
      newChildren[parent].push_back(indices[node]);
    } else if (skeleton.nodes[node].source == kNoNode) {
      document.at("nodes", indices[parent])["children"].push_back(indices[node]);
    }
  }
  for (int node = 0; node < skeleton.size(); ++node) {
    if (!newChildren[node].empty()) adopt(document, indices[node], newChildren[node]);
  }
  document.scene()["nodes"] = roots;
  return indices;
}

void joinSkinRoots(Document& document, const Skeleton& skeleton, std::span<const Skin> skins) {
  std::vector<int> top(skeleton.nodes.size());
  for (int node = 0; node < skeleton.size(); ++node) {
    const int parent = skeleton.nodes[node].parent;
    top[node] = parent == kNoNode ? node : top[parent];
  }
  const auto isSplit = [&](const Skin& skin) {
    return std::ranges::any_of(skin.joints, [&](int joint) { return top[joint] != top[skin.joints[0]]; });
  };
  if (std::ranges::none_of(skins, isSplit)) return;
  const Json roots = document.scene()["nodes"];
  adopt(document, document.add("nodes", {{"name", "armature"}}), roots);
}

}  // namespace gestura::impl::inline formats::gltf
