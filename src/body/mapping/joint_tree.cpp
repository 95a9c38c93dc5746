#include "body/mapping/joint_tree.hpp"

namespace gestura::impl {

JointTree::JointTree(const Model& model, const Pose& pose)
    : skeleton_(&model.skeleton), joints_(pose.size()) {
  const std::vector<Vec3> positions = worldPositions(model.skeleton, pose);
  for (int node = 0; node < size(); ++node) {
    joints_[node].name = readJointName(model.skeleton.nodes[node].name);
    joints_[node].position = positions[node];
  }
  markUsable(model);
  for (int node = size() - 1; node >= 0; --node) {
    Joint& joint = joints_[node];
    joint.tip = model.skeleton.nodes[node].endSite || joint.name.part == Part::Tip;
    if (!joint.usable || parent(node) == kNoNode) continue;
    Joint& above = joints_[parent(node)];
    above.children.insert(above.children.begin(), node);
    above.reach = std::max(above.reach, joint.reach + distance(node, parent(node)));
  }
}

void JointTree::markUsable(const Model& model) {
  std::vector<bool> holdsMesh(joints_.size());
  for (const Mesh& mesh : model.meshes) {
    if (mesh.node != kNoNode) holdsMesh[mesh.node] = true;
    if (mesh.skin < 0) continue;
    for (std::size_t vertex = 0; vertex < mesh.joints.size(); ++vertex) {
      for (int k = 0; k < 4; ++k) {
        if (mesh.weights[vertex][k] > 0.01F)
          joints_[model.skins[mesh.skin].joints[mesh.joints[vertex][k]]].weighted = true;
      }
    }
  }

  // A control or a mesh holder is part of the body only if the body continues below it.
  std::vector<bool> bodyBelow(joints_.size());
  std::vector<bool> weightBelow(joints_.size());
  for (int node = size() - 1; node >= 0; --node) {
    Joint& joint = joints_[node];
    const int above = parent(node);
    const bool attachment = holdsMesh[node] && (above == kNoNode || !holdsMesh[above]);
    joint.usable = bodyBelow[node] || joint.weighted || !(attachment || joint.name.part == Part::Control);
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

}  // namespace gestura::impl
