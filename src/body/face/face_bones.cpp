#include "body/face/face_bones.hpp"

#include <glm/matrix.hpp>
#include <map>

#include "body/retarget/mirrored_name.hpp"

namespace gestura::impl::inline body {

std::vector<FaceBones::Joint> FaceBones::jointsOf(const Rig& rig) {
  const Skeleton& skeleton = rig.skeleton();
  const std::vector<Mat4> world = worldMatrices(skeleton, rig.tPose());
  const Mat3 toEngine = glm::mat3_cast(glm::conjugate(rig.placement().rotation));
  std::vector<Joint> joints;
  for (int node = 0; node < skeleton.size(); ++node) {
    if (skeleton.nodes[node].name.empty() || !skeleton.isAncestor(rig.bones()[kHead], node) ||
        std::ranges::count(rig.drives(), node, &Drive::node) > 0)
      continue;
    const Mat3 axes = toEngine * Mat3(world[skeleton.nodes[node].parent]);
    if (std::isnormal(glm::determinant(axes))) joints.push_back({node, rig.tPose()[node], axes});
  }
  return joints;
}

FaceBones::FaceBones(const Rig& source, const Clip& clip, const Rig& target, bool mirror) : mirror_(mirror) {
  std::map<std::string, Joint> byName;
  std::set<std::string> names;
  for (const Joint& joint : jointsOf(target)) {
    byName.emplace(target.skeleton().nodes[joint.node].name, joint);
    names.insert(target.skeleton().nodes[joint.node].name);
  }
  for (const Joint& joint : jointsOf(source)) {
    const Node& node = source.skeleton().nodes[joint.node];
    const auto track = std::ranges::find(clip.tracks, joint.node, &NodeTrack::node);
    const auto namesake = byName.find(mirror ? mirroredName(node.name, names) : node.name);
    if (track == clip.tracks.end() || namesake == byName.end()) continue;
    clip_.tracks.emplace_back(*track).node = joints_.size();
    joints_.nodes.push_back({.rest = node.rest});
    pairs_.emplace_back(joint, namesake->second);
  }
}

void FaceBones::apply(float time, Pose& pose) const {
  const Pose moved = samplePose(joints_, clip_, time);
  for (std::size_t i = 0; i < pairs_.size(); ++i) {
    const auto& [from, to] = pairs_[i];
    Mat3 reflection(1);
    if (mirror_) reflection[0][0] = -1;
    const Mat3 across = glm::inverse(to.axes) * reflection * from.axes;
    const Vec3 turn = toRotationVector(moved[i].rotation * glm::conjugate(from.rest.rotation));
    // An axis of rotation is reversed by a reflection, and keeps its length.
    const Vec3 axis = unitOr(across * turn, kX) * std::copysign(1.0F, glm::determinant(across));
    Transform& local = pose[to.node];
    local.rotation = fromRotationVector(axis * glm::length(turn)) * to.rest.rotation;
    local.translation = to.rest.translation + across * (moved[i].translation - from.rest.translation);
    for (int k = 0; k < 3; ++k) {
      if (std::isnormal(from.rest.scale[k]))
        local.scale[k] = to.rest.scale[k] * moved[i].scale[k] / from.rest.scale[k];
    }
  }
}

}  // namespace gestura::impl::inline body
