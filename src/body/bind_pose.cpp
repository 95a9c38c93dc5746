#include "body/bind_pose.hpp"

#include <glm/matrix.hpp>

#include "body/reference_pose.hpp"

namespace gestura::impl {
namespace {

/// Some BVH files keep their bone lengths in position channels and leave every offset at zero.
void restoreCollapsedBones(const Model& model, Pose& pose) {
  if (model.clips.empty()) return;
  for (const NodeTrack& track : model.clips.front().tracks) {
    const bool collapsed = pose[track.node].translation == Vec3(0) && !track.translation.values.empty();
    if (collapsed && model.skeleton.nodes[track.node].parent != kNoNode) {
      pose[track.node].translation = track.translation.values.front();
    }
  }
}

/// Undoes a pose with the inverse bind matrices of one skin.
class Unposer {
 public:
  Unposer(const Skeleton& skeleton, const Skin& skin)
      : skeleton_(skeleton),
        skin_(skin),
        slot_(skeleton.nodes.size(), -1),
        trusted_(slot_.size()),
        inPlace_(slot_.size()) {
    for (std::size_t i = 0; i < skin.joints.size(); ++i) slot_[skin.joints[i]] = static_cast<int>(i);
    // Exporters give unweighted joints arbitrary matrices, which betray themselves by the wrong offset.
    for (const int node : skin.joints) {
      const Node& joint = skeleton.nodes[node];
      if (joint.parent == kNoNode || slot_[joint.parent] < 0) continue;
      inPlace_[node] = glm::distance(bound(node).translation, joint.rest.translation) <
                       0.02F * glm::length(joint.rest.translation);
      if (inPlace_[node]) trusted_[node] = trusted_[joint.parent] = true;
    }
  }

  void unpose(std::vector<bool>& done, Pose& pose) const {
    const int top = topJoint();
    int turned = 0;
    for (const int node : skin_.joints) {
      const int parent = skeleton_.nodes[node].parent;
      if (done[node] || !trusted_[node] || parent == kNoNode || !trusted_[parent]) continue;
      const Transform local = bound(node);
      if (local.scale.x * pose[node].scale.x < 0 || pose[node].scale.y < 0 || pose[node].scale.z < 0)
        continue;
      done[node] = true;
      if (angleBetween(local.rotation, pose[node].rotation) < 0.5F * kDegree) continue;
      pose[node].rotation = local.rotation;
      ++turned;
    }
    if (turned < 2 || top == kNoNode || (done[top] && inPlace_[top])) return;
    done[top] = true;
    standUp(top, pose);
  }

 private:
  Transform bound(int node) const {
    return toTransform(skin_.inverseBind[slot_[skeleton_.nodes[node].parent]] *
                       glm::inverse(skin_.inverseBind[slot_[node]]));
  }

  /// The joint that carries most of the skin and has no trusted offset from its parent: the pelvis or a root.
  int topJoint() const {
    std::vector<std::size_t> listed(slot_.size());
    for (const int node : skin_.joints) ++listed[node];
    std::vector<std::size_t> carried(slot_.size());
    for (int node = skeleton_.size() - 1; node >= 0; --node) {
      const int parent = skeleton_.nodes[node].parent;
      if (parent != kNoNode) carried[parent] += carried[node] + listed[node];
    }
    int top = kNoNode;
    for (const int node : skin_.joints) {
      if (!trusted_[node] || inPlace_[node] || node < top) continue;
      if (carried[node] > skin_.joints.size() * 9 / 10) top = node;
    }
    return top;
  }

  /// The file does not say where the mesh lay in the space above `top`, but their axes will have been
  /// parallel.
  void standUp(int top, Pose& pose) const {
    const Mat4& inverseBind = skin_.inverseBind[slot_[top]];
    const Quat mesh = toTransform(toMatrix(pose[top]) * inverseBind).rotation;
    const Vec3 y = nearestAxis(mesh * kY);
    const Quat square = frameFromXY(nearestAxis(across(mesh * kX, y)), y);
    pose[top].rotation = glm::normalize(square * glm::conjugate(mesh) * pose[top].rotation);
    // Their origins will have coincided too, unless the mesh is quantised or the parent is itself at the
    // pelvis.
    const Vec3 shift(toMatrix(pose[top]) * inverseBind[3]);
    if (glm::length(shift) < 0.6F * glm::length(pose[top].translation)) pose[top].translation -= shift;
  }

  const Skeleton& skeleton_;
  const Skin& skin_;
  std::vector<int> slot_;
  std::vector<bool> trusted_;
  std::vector<bool> inPlace_;  ///< Bound at the offset from its parent that it has at rest.
};

}  // namespace

Pose bindPose(const Model& model) {
  Pose pose = model.skeleton.restPose();
  if (model.declaredBones) return pose;
  if (model.skins.empty()) restoreCollapsedBones(model, pose);
  std::vector<bool> done(pose.size());
  for (const Skin& skin : model.skins) Unposer(model.skeleton, skin).unpose(done, pose);
  return pose;
}

}  // namespace gestura::impl
