#include "body/rig/rig.hpp"
#include "formats/model/gltf/write/writing.hpp"
#include "formats/model/write_motion.hpp"

namespace gestura::impl::inline formats {
namespace {

/// A motion of bones in the VRMA's space, with rotations counted from the T-pose.
struct HumanoidMotion {
  PerBone<bool> present{};
  PerBone<Vec3> rest{};
  std::vector<BoneFrames> frames;
};

HumanoidMotion fromRig(const Rig& rig, const BakedMotion& motion) {
  HumanoidMotion humanoid{rig.body().present, rig.body().joint};
  // VRM requires a spine, and that a finger or the upper chest has the bone before it.
  humanoid.present[kSpine] = true;
  for (int i = kBoneCount - 1; i > 0; --i) {
    const Bone bone = kBones[i];
    if (humanoid.present[bone] && (isFinger(bone) || bone == kUpperChest))
      humanoid.present[parentOf(bone)] = true;
  }
  for (const Pose& pose : motion.frames) humanoid.frames.push_back(boneFrames(rig.body(), rig.read(pose)));
  return humanoid;
}

/// A player applies the rotations to the VRM's own rest pose, which is never quite the ideal T.
HumanoidMotion fromVrm(const Model& model, const Rig& rig, const BakedMotion& motion) {
  const BoneMap& bones = *model.declaredBones;
  const bool facesBack = (rig.placement().rotation * kZ).z < 0;
  const Quat turn = facesBack ? Quat(0, kY) : kNoRotation;
  const auto place = [&](const Pose& pose) {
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
  HumanoidMotion humanoid;
  for (const Bone bone : kBones) {
    humanoid.present[bone] = bones.has(bone);
    humanoid.rest[bone] = rest[bone].position;
  }
  for (const Pose& pose : motion.frames) {
    BoneFrames& frames = humanoid.frames.emplace_back(place(pose));
    for (const Bone bone : kBones) frames[bone].rotation *= glm::conjugate(rest[bone].rotation);
  }
  return humanoid;
}

}  // namespace

std::string vrmaBytes(const Model& model, const Rig& rig, const BakedMotion& motion, const FaceMotion& face) {
  const HumanoidMotion humanoid = model.declaredBones ? fromVrm(model, rig, motion) : fromRig(rig, motion);
  Skeleton skeleton;
  BoneMap nodeOf;
  BakedMotion local{motion.name, motion.fps, std::vector<Pose>(motion.frames.size())};
  Json humanBones;
  for (const Bone bone : kBones) {
    if (!humanoid.present[bone] || asLeft(bone) == kLeftEye) continue;
    Bone parent = parentOf(bone);
    while (parent != kHips && !nodeOf.has(parent)) parent = parentOf(parent);
    const Vec3 offset = humanoid.rest[bone] - (bone == kHips ? Vec3(0) : humanoid.rest[parent]);
    const std::string name(boneName(bone));
    skeleton.nodes.push_back({.name = name, .parent = nodeOf[parent], .rest = {offset}});
    nodeOf[bone] = skeleton.size() - 1;
    humanBones[name]["node"] = nodeOf[bone];
    const bool isMasked = leavesAlone(face.mask, partsOf(bone));
    for (std::size_t frame = 0; frame < local.frames.size(); ++frame) {
      const BoneFrames& placed = humanoid.frames[frame];
      local.frames[frame].push_back(
          isMasked ? Transform{offset}
          : bone == kHips
              ? Transform{placed[bone].position, placed[bone].rotation}
              : Transform{offset, glm::conjugate(placed[parent].rotation) * placed[bone].rotation});
    }
  }

  Json extension{{"specVersion", "1.0"}, {"humanoid", {{"humanBones", humanBones}}}};
  gltf::addVrmaFace(face, skeleton, local, extension);

  constexpr const char* kExtension = "VRMC_vrm_animation";
  gltf::Document document;
  gltf::writeAnimation(document, skeleton, local, gltf::writeNodes(document, skeleton), nodeOf[kHips]);
  document.add("extensionsUsed", kExtension);
  document.json()["extensions"][kExtension] = std::move(extension);
  return document.toGlb();
}

}  // namespace gestura::impl::inline formats
