#include "formats/pack/learned_clip.hpp"

#include "formats/model/write_motion.hpp"

namespace gestura::impl::inline formats {

std::string learnedClipBytes(const HumanMotion& motion) {
  const Body& body = motion.performer->body;
  Model model{.declaredBones = BoneMap(), .metresPerUnit = 1.0F};
  BoneMap& nodeOf = *model.declaredBones;
  BakedMotion local{.fps = motion.fps, .frames = std::vector<Pose>(motion.frames.size())};
  for (const Bone bone : kBones) {
    // VRM requires a spine, and a chest below an upper chest.
    const bool required = bone == kSpine || (bone == kChest && body.present[kUpperChest]);
    if (!body.present[bone] && !required && !isFinger(bone)) continue;
    Bone parent = parentOf(bone);
    while (parent != kHips && !nodeOf.has(parent)) parent = parentOf(parent);
    const Vec3 offset = body.joint[bone] - (bone == kHips ? Vec3(0) : body.joint[parent]);
    model.skeleton.nodes.push_back(
        {.name = std::string(boneName(bone)), .parent = nodeOf[parent], .rest = {offset}});
    nodeOf[bone] = model.skeleton.size() - 1;
    for (std::size_t frame = 0; frame < motion.frames.size(); ++frame) {
      const BoneFrames& placed = motion.frames[frame];
      const Quat above = bone == kHips ? kNoRotation : placed[parent].rotation;
      local.frames[frame].push_back(
          {bone == kHips ? placed[kHips].position : offset, glm::conjugate(above) * placed[bone].rotation});
    }
  }
  const Rig rig(model, nodeOf, model.skeleton.restPose());
  return bytesFrom([&](const Sink& sink) { writeVrma(sink, model, rig, std::move(local)); });
}

}  // namespace gestura::impl::inline formats
