#include "body/rig/rig.hpp"
#include "formats/model/gltf/write/write_vrma_face.hpp"
#include "formats/model/write_motion.hpp"

namespace gestura::impl::inline formats {
namespace {

/// The bones in the VRMA's space.
struct VrmaBones {
  PerBone<bool> present{};
  PerBone<Vec3> rest{};
  std::function<BoneFrames(const Pose&)> place;  ///< Rotations count from the T-pose.
};

VrmaBones fromRig(const Rig& rig) {
  VrmaBones humanoid{rig.body().present, rig.body().joint};
  // VRM requires a spine, and that a finger or the upper chest has the bone before it.
  humanoid.present[kSpine] = true;
  for (int i = kBoneCount - 1; i > 0; --i) {
    const Bone bone = kBones[i];
    if (humanoid.present[bone] && (isFinger(bone) || bone == kUpperChest))
      humanoid.present[parentOf(bone)] = true;
  }
  humanoid.place = [&rig](const Pose& pose) { return boneFrames(rig.body(), rig.read(pose)); };
  return humanoid;
}

/// A player applies the rotations to the VRM's own rest pose, which is never quite the ideal T.
VrmaBones fromVrm(const Model& model, const Rig& rig) {
  const BoneMap& bones = *model.declaredBones;
  const bool facesBack = (rig.placement().rotation * kZ).z < 0;
  const Quat turn = facesBack ? Quat(0, kY) : kNoRotation;
  const auto place = [&model, &bones, turn](const Pose& pose) {
    const std::vector<Mat4> world = worldMatrices(model.skeleton, pose);
    BoneFrames frames;
    for (const Bone bone : kBones) {
      if (!bones.has(bone)) continue;
      const Transform placed = toTransform(world[bones[bone]]);
      frames[bone] = {turn * placed.translation, turn * placed.rotation};
    }
    return frames;
  };
  const BoneFrames rest = place(model.skeleton.restPose());
  VrmaBones humanoid;
  for (const Bone bone : kBones) {
    humanoid.present[bone] = bones.has(bone);
    humanoid.rest[bone] = rest[bone].position;
  }
  humanoid.place = [place, rest](const Pose& pose) {
    BoneFrames frames = place(pose);
    for (const Bone bone : kBones) frames[bone].rotation *= glm::conjugate(rest[bone].rotation);
    return frames;
  };
  return humanoid;
}

}  // namespace

void writeVrma(const Sink& sink, const Model& model, const Rig& rig, const Reel& motion,
               const FaceMotion& face, const GlbOptions& options) {
  const VrmaBones humanoid = model.declaredBones ? fromVrm(model, rig) : fromRig(rig);
  Skeleton skeleton;
  BoneMap nodeOf;
  std::vector<Bone> bones;  // For each node.
  Json humanBones;
  for (const Bone bone : kBones) {
    if (!humanoid.present[bone] || asLeft(bone) == kLeftEye) continue;
    Bone parent = parentOf(bone);
    while (parent != kHips && !nodeOf.has(parent)) parent = parentOf(parent);
    const Vec3 offset = humanoid.rest[bone] - (bone == kHips ? Vec3(0) : humanoid.rest[parent]);
    const std::string name(boneName(bone));
    skeleton.nodes.push_back({.name = name, .parent = nodeOf[parent], .rest = {offset}});
    bones.push_back(bone);
    nodeOf[bone] = skeleton.size() - 1;
    humanBones[name]["node"] = nodeOf[bone];
  }
  Json extension{{"specVersion", "1.0"}, {"humanoid", {{"humanBones", humanBones}}}};
  const gltf::VrmaFace faceNodes(face);
  const std::vector<int> dials = faceNodes.addNodes(skeleton, extension);

  const auto toLocal = [&](std::size_t frame, std::span<Transform> nodes, FacePose* /*face*/) {
    Pose pose(motion.nodeCount());
    FacePose shown;
    motion.read(frame, pose, &shown);
    const BoneFrames placed = humanoid.place(pose);
    for (std::size_t node = 0; node < bones.size(); ++node) {
      const Bone bone = bones[node];
      nodes[node] = skeleton.nodes[node].rest;
      if (leavesAlone(face.mask, partsOf(bone))) continue;
      if (bone == kHips) {
        nodes[node] = {placed[bone].position, placed[bone].rotation};
      } else {
        nodes[node].rotation =
            glm::conjugate(placed[bones[skeleton.nodes[node].parent]].rotation) * placed[bone].rotation;
      }
    }
    faceNodes.place(frame, shown, nodes.subspan(bones.size()));
  };
  const Reel local(motion.name, motion.fps, motion.size(), skeleton.nodes.size(), false, toLocal);

  constexpr const char* kExtension = "VRMC_vrm_animation";
  gltf::Document document;
  const gltf::NodeIndices nodes = gltf::writeNodes(document, skeleton);
  const gltf::Animated actor{
      .skeleton = skeleton, .motion = local, .nodes = nodes, .anchor = nodeOf[kHips], .dials = dials};
  const int animation = gltf::writeAnimation(document, {&actor, 1}, options.compact);
  if (options.extras != nullptr) document.at("animations", animation)["extras"] = *options.extras;
  document.add("extensionsUsed", kExtension);
  document.json()["extensions"][kExtension] = std::move(extension);
  document.write(sink);
}

}  // namespace gestura::impl::inline formats
