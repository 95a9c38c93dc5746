#pragma once

#include <vector>

#include "body/mapping/joint_name.hpp"
#include "body/model/model.hpp"

namespace gestura::impl::inline body {

using Chain = std::vector<int>;

/// The nodes of a model that could belong to its body, as they stand in one pose. Each hangs from its
/// anatomical parent and comes after it, so joints are numbered differently from nodes.
class JointTree {
 public:
  struct Joint {
    int node = kNoNode;  ///< In the model.
    int parent = kNoNode;
    JointName name;
    Vec3 position{0};
    Chain children;  ///< Usable ones only.
    bool usable = true;
    bool weighted = false;  ///< A skin moves vertices with it.
    float weight = 0;       ///< How many, in effect.
    bool tip = false;       ///< It only marks where its parent's bone ends.
    float reach = 0;        ///< Length of the longest path down from it.
  };

  /// `names` has one for each of the model's nodes.
  JointTree(const Model& model, const Pose& pose, std::span<const JointName> names);

  const Joint& operator[](int node) const { return joints_[node]; }
  int size() const { return static_cast<int>(joints_.size()); }
  int parent(int node) const { return joints_[node].parent; }
  bool isAtOrBelow(int node, int ancestor) const {
    while (node > ancestor) node = parent(node);
    return node == ancestor;
  }
  float distance(int a, int b) const { return glm::distance(joints_[a].position, joints_[b].position); }

  /// kNoNode if they are in separate trees.
  int commonAncestor(int a, int b) const;

  /// From just below `ancestor` down to `node`.
  Chain pathBetween(int ancestor, int node) const;

  /// From `node` down to its farthest leaf.
  Chain longestPath(int node) const;

 private:
  void add(int node, std::span<const int> parents);
  void markUsable(const Model& model);

  std::vector<int> jointOf_;
  std::vector<Joint> joints_;
};

}  // namespace gestura::impl::inline body
