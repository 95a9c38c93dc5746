#include "body/model/skeleton.hpp"

namespace gestura::impl::inline body {

Pose Skeleton::restPose() const {
  Pose pose;
  pose.reserve(nodes.size());
  for (const Node& node : nodes) pose.push_back(node.rest);
  return pose;
}

int Skeleton::find(std::string_view name) const {
  const auto found = std::ranges::find(nodes, name, &Node::name);
  return found == nodes.end() ? kNoNode : static_cast<int>(found - nodes.begin());
}

std::string Skeleton::label(int node) const {
  const Node& entry = nodes[node];
  return entry.name.empty() ? "node_" + std::to_string(entry.source == kNoNode ? node : entry.source)
                            : entry.name;
}

bool Skeleton::isAncestor(int ancestor, int node) const {
  int above = nodes[node].parent;
  while (above > ancestor) above = nodes[above].parent;
  return above == ancestor;
}

std::vector<std::vector<int>> Skeleton::childLists() const {
  std::vector<std::vector<int>> children(nodes.size());
  for (int node = 0; node < size(); ++node) {
    if (nodes[node].parent != kNoNode) children[nodes[node].parent].push_back(node);
  }
  return children;
}

std::vector<Mat4> worldMatrices(const Skeleton& skeleton, std::span<const Transform> pose) {
  std::vector<Mat4> world(skeleton.nodes.size());
  computeWorld(skeleton, pose, world);
  return world;
}

std::vector<Vec3> worldPositions(const Skeleton& skeleton, std::span<const Transform> pose) {
  std::vector<Vec3> positions;
  positions.reserve(skeleton.nodes.size());
  for (const Mat4& matrix : worldMatrices(skeleton, pose)) positions.emplace_back(matrix[3]);
  return positions;
}

}  // namespace gestura::impl::inline body
