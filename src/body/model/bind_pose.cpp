#include "body/model/bind_pose.hpp"

#include <glm/matrix.hpp>

#include "body/mapping/anatomy.hpp"
#include "body/model/reference_pose.hpp"

namespace gestura::impl::inline body {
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

/// Without a skin, the rest of a foot or hand that travels apart from its limb says nothing. The first frame
/// shows where on the limb it belongs.
void bringTravellingJoints(const Model& model, Pose& pose) {
  const Skeleton& skeleton = model.skeleton;
  if (model.clips.empty()) return;
  std::vector<int> travelling;
  for (const NodeTrack& track : model.clips.front().tracks) {
    if (track.translation.values.empty()) continue;
    const Part part = readJointName(skeleton.nodes[track.node].name).part;
    if (part == Part::Foot || part == Part::Hand) travelling.push_back(track.node);
  }
  if (travelling.empty()) return;
  const Pose first = spreadPoses(model, 1).front();
  const std::vector<int> parents =
      anatomicalParents(model, worldPositions(skeleton, first), jointNames(model));
  const std::vector<Mat4> posed = worldMatrices(skeleton, first);
  const std::vector<Mat4> world = worldMatrices(skeleton, pose);
  for (const int node : travelling) {
    const int parent = skeleton.nodes[node].parent;
    if (parents[node] == parent) continue;
    const Vec4 place = world[parents[node]] * glm::inverse(posed[parents[node]]) * posed[node][3];
    pose[node].translation = Vec3(parent == kNoNode ? place : glm::inverse(world[parent]) * place);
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

  /// False if the pose was the skin's already.
  bool turnJoints(std::vector<bool>& done, Pose& pose) const {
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
    return turned >= 2;
  }

  /// `parents` are the anatomical ones.
  void placeTop(std::span<const int> parents, std::vector<bool>& done, Pose& pose) const {
    const int top = topJoint(parents);
    if (top == kNoNode || (done[top] && inPlace_[top])) return;
    done[top] = true;
    standUp(top, pose);
  }

 private:
  Transform bound(int node) const {
    return toTransform(skin_.inverseBind[slot_[skeleton_.nodes[node].parent]] *
                       glm::inverse(skin_.inverseBind[slot_[node]]));
  }

  /// The joint that carries most of the skin and has no trusted offset from its parent: the pelvis or a root.
  int topJoint(std::span<const int> parents) const {
    std::vector<std::size_t> listed(slot_.size());
    for (const int node : skin_.joints) ++listed[node];
    std::vector<std::size_t> carried(slot_.size());
    for (int node = skeleton_.size() - 1; node >= 0; --node) {
      const std::size_t count = carried[node] + listed[node];
      // A parent that comes later has handed its own count on already.
      int above = parents[node];
      for (; above > node; above = parents[above]) carried[above] += count;
      if (above != kNoNode) carried[above] += count;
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

/// A foot that hangs from the root is left behind when its leg is unposed. The skin says where it was bound.
void bringLooseJoints(const Model& model, std::span<const Skin* const> skins, std::span<const int> parents,
                      Pose& pose) {
  const Skeleton& skeleton = model.skeleton;
  const std::vector<float> weights = skinWeights(model);
  std::vector<std::pair<int, int>> loose;  // Depth, and node.
  for (int node = 0; node < skeleton.size(); ++node) {
    if (parents[node] == skeleton.nodes[node].parent || weights[node] == 0 || weights[parents[node]] == 0)
      continue;
    int depth = 0;
    for (int above = parents[node]; above != kNoNode; above = parents[above]) ++depth;
    loose.emplace_back(depth, node);
  }
  std::ranges::sort(loose);
  for (const auto& [depth, node] : loose) {
    for (const Skin* posed : skins) {
      const Skin& skin = *posed;
      const auto own = std::ranges::find(skin.joints, node);
      const auto leader = std::ranges::find(skin.joints, parents[node]);
      if (own == skin.joints.end() || leader == skin.joints.end()) continue;
      const std::vector<Mat4> world = worldMatrices(skeleton, pose);
      const Mat4 bound = world[*leader] * skin.inverseBind[leader - skin.joints.begin()] *
                         glm::inverse(skin.inverseBind[own - skin.joints.begin()]);
      const int parent = skeleton.nodes[node].parent;
      pose[node] = toTransform(parent == kNoNode ? bound : glm::inverse(world[parent]) * bound);
      break;
    }
  }
}

}  // namespace

Pose bindPose(const Model& model) {
  Pose pose = model.skeleton.restPose();
  if (model.declaredBones) return pose;
  if (model.skins.empty()) {
    restoreCollapsedBones(model, pose);
    bringTravellingJoints(model, pose);
  }
  std::vector<bool> done(pose.size());
  std::vector<const Skin*> posed;
  std::vector<int> parents;
  for (const Skin& skin : model.skins) {
    const Unposer unposer(model.skeleton, skin);
    if (!unposer.turnJoints(done, pose)) continue;
    posed.push_back(&skin);
    if (parents.empty())
      parents = anatomicalParents(model, worldPositions(model.skeleton, model.skeleton.restPose()),
                                  jointNames(model));
    unposer.placeTop(parents, done, pose);
  }
  if (!posed.empty()) bringLooseJoints(model, posed, parents, pose);
  return pose;
}

}  // namespace gestura::impl::inline body
