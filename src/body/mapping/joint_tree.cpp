#include "body/mapping/joint_tree.hpp"

#include "body/mapping/anatomy.hpp"

namespace gestura::impl::inline body {

JointTree::JointTree(const Model& model, const Pose& pose, std::span<const JointName> names)
    : jointOf_(pose.size(), kNoNode) {
  const std::vector<Vec3> positions = worldPositions(model.skeleton, pose);
  const std::vector<int> parents = anatomicalParents(model, positions, names);
  const std::vector<float> weights = skinWeights(model);
  for (int node = 0; node < model.skeleton.size(); ++node) add(node, parents);
  for (Joint& joint : joints_) {
    joint.name = names[joint.node];
    joint.position = positions[joint.node];
    joint.weight = weights[joint.node];
    joint.weighted = joint.weight > 0;
  }
  markUsable(model);
  for (int node = size() - 1; node >= 0; --node) {
    Joint& joint = joints_[node];
    joint.tip = model.skeleton.nodes[joint.node].endSite || joint.name.part == Part::Tip;
    if (!joint.usable || parent(node) == kNoNode) continue;
    Joint& above = joints_[parent(node)];
    above.children.push_back(node);
    above.reach = std::max(above.reach, joint.reach + distance(node, parent(node)));
  }
  for (Joint& joint : joints_) std::ranges::reverse(joint.children);
}

void JointTree::add(int node, std::span<const int> parents) {
  Chain missing;
  for (; node != kNoNode && jointOf_[node] == kNoNode; node = parents[node]) missing.push_back(node);
  int above = node == kNoNode ? kNoNode : jointOf_[node];
  for (auto next = missing.rbegin(); next != missing.rend(); ++next) {
    joints_.push_back({.node = *next, .parent = above});
    above = jointOf_[*next] = size() - 1;
  }
}

void JointTree::markUsable(const Model& model) {
  const std::vector<bool> attachments = meshAttachments(model);

  // A control or a mesh holder is part of the body only if the body continues below it.
  std::vector<bool> bodyBelow(joints_.size());
  std::vector<bool> weightBelow(joints_.size());
  for (int node = size() - 1; node >= 0; --node) {
    Joint& joint = joints_[node];
    const int above = parent(node);
    // A part that was moved to another parent is a joint, even if it is no more than a mesh.
    const bool moved = above != kNoNode && joints_[above].node != model.skeleton.nodes[joint.node].parent;
    const bool attachment = attachments[joint.node] && !moved;
    joint.usable = bodyBelow[node] || (joint.name.part != Part::Control && (joint.weighted || !attachment));
    weightBelow[node] = weightBelow[node] || joint.weighted;
    if (above == kNoNode) continue;
    bodyBelow[above] = bodyBelow[above] || joint.usable;
    weightBelow[above] = weightBelow[above] || weightBelow[node];
  }

  // With a skin, a branch that moves no vertex counts only where it hangs from a joint that does.
  constexpr int kFewestSkinJoints = 10;
  if (std::ranges::count_if(joints_, &Joint::weighted) < kFewestSkinJoints) return;
  for (int node = 0; node < size(); ++node) {
    if (weightBelow[node]) continue;
    const int above = parent(node);
    const bool hangs =
        above != kNoNode && joints_[above].usable && (joints_[above].weighted || !weightBelow[above]);
    joints_[node].usable = joints_[node].usable && hangs;
  }
}

int JointTree::commonAncestor(int a, int b) const {
  while (a != b) {
    int& later = a > b ? a : b;
    later = parent(later);
  }
  return a;
}

Chain JointTree::pathBetween(int ancestor, int node) const {
  Chain path;
  for (; node != ancestor && node != kNoNode; node = parent(node)) path.push_back(node);
  std::ranges::reverse(path);
  return path;
}

Chain JointTree::longestPath(int node) const {
  Chain path{node};
  while (!joints_[path.back()].children.empty()) {
    const int here = path.back();
    path.push_back(*std::ranges::max_element(
        joints_[here].children, {}, [&](int child) { return joints_[child].reach + distance(child, here); }));
  }
  return path;
}

}  // namespace gestura::impl::inline body
