#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/math.hpp"

namespace gestura::impl::inline body {

inline constexpr int kNoNode = -1;

struct Node {
  std::string name;  ///< May be empty or repeated.
  int parent = kNoNode;
  Transform rest;        ///< In the parent's space.
  int source = kNoNode;  ///< Index in the glTF file that it came from.
  bool endSite = false;  ///< A BVH End Site: it only marks where its parent's bone ends.
};

/// Each node's transform in its parent's space.
using Pose = std::vector<Transform>;

/// Every node of a file, joint or not. A parent comes before its children.
struct Skeleton {
  std::vector<Node> nodes;

  int size() const { return static_cast<int>(nodes.size()); }
  Pose restPose() const;

  /// The first node of that name, or kNoNode.
  int find(std::string_view name) const;

  /// The name, or "node_<index in its file>" for a node without one.
  std::string label(int node) const;

  bool isAncestor(int ancestor, int node) const;
  std::vector<std::vector<int>> childLists() const;
};

void computeWorld(const Skeleton& skeleton, std::span<const Transform> pose, std::span<Mat4> world);
std::vector<Mat4> worldMatrices(const Skeleton& skeleton, std::span<const Transform> pose);
std::vector<Vec3> worldPositions(const Skeleton& skeleton, std::span<const Transform> pose);

}  // namespace gestura::impl::inline body
