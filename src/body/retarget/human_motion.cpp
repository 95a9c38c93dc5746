#include "body/retarget/human_motion.hpp"

#include "body/ik/leg.hpp"
#include "body/model/motion_limits.hpp"

namespace gestura::impl::inline body {
namespace {

/// Whether a foot lies flat at `height` for a good part of the motion, as feet do only on a floor.
bool standsAt(float height, const Body& body, std::span<const BoneFrames> motion) {
  const auto standing = std::ranges::count_if(motion, [&](const BoneFrames& frames) {
    return std::ranges::any_of(kSides, [&](Side side) {
      const BoneFrame& foot = frames[onSide(side, kLeftFoot)];
      return (foot.rotation * kY).y > std::cos(20 * kDegree) &&
             std::abs(soleHeight(body, side, foot) - height) < 0.03F * body.legLength();
    });
  });
  return 4 * standing >= std::ssize(motion);
}

/// The file's own floor, if the feet are usually too far above it for an error of calibration.
std::optional<float> floorFarBelow(const Avatar& performer, std::span<const BoneFrames> frames) {
  const Model& model = performer.model;
  const Body& body = performer.rig.body();
  // The mannequin's figure, which a recording is given, is on no node.
  const bool modelled = model.declaredBones || std::ranges::any_of(model.meshes, [](const Mesh& mesh) {
                          return mesh.node != kNoNode;
                        });
  const float tolerance = (modelled ? 0.05F : 0.15F) * body.legLength();
  const float feet = floorOf(body, frames);
  // A recording's origin may be anywhere.
  if (!modelled && standsAt(feet, body, frames)) return std::nullopt;
  // A model that is bound round its pelvis may have clips that stand on zero.
  const float zero = -performer.rig.placement().position.y;
  const float floor = feet > zero - tolerance ? std::max(zero, 0.0F) : 0;
  return feet > floor + tolerance ? std::optional(floor) : std::nullopt;
}

}  // namespace

HumanMotion readMotion(const Avatar& performer, const Clip& clip, float fps) {
  checkBakedLength(clip.duration, fps, performer.model.skeleton, performer.model.file);
  HumanMotion motion{performer.physique, fps};
  const std::size_t count = frameCount(clip.duration, fps);
  motion.frames.reserve(count);
  for (std::size_t frame = 0; frame < count; ++frame) {
    const Pose pose = samplePose(performer.model.skeleton, clip, static_cast<float>(frame) / fps);
    motion.frames.push_back(performer.rig.readFrames(pose));
  }
  motion.floor = floorFarBelow(performer, motion.frames);
  return motion;
}

float floorOf(const HumanMotion& motion) {
  return motion.floor ? *motion.floor : floorOf(motion.performer->body, motion.frames);
}

HumanMotion mirrored(const HumanMotion& motion) {
  const Body& body = motion.performer->body;
  HumanMotion result{.performer = motion.performer, .fps = motion.fps, .floor = motion.floor};
  result.frames.reserve(motion.frames.size());
  for (const BoneFrames& frames : motion.frames) {
    const HumanPose pose = poseOf(frames);
    const BoneFrames rigid = boneFrames(body, pose);
    BoneFrames& image = result.frames.emplace_back(boneFrames(body, mirrored(pose)));
    for (const Bone bone : kBones) {
      // Joints outside the humanoid move the bones too. Feet keep their place even if the legs differ in
      // length.
      Vec3& position = image[mirrored(bone)].position;
      const bool foot = asLeft(bone) == kLeftFoot || asLeft(bone) == kLeftToes;
      position = foot ? mirrored(frames[bone].position)
                      : position + mirrored(frames[bone].position - rigid[bone].position);
    }
  }
  return result;
}

void recentre(HumanMotion& motion) {
  const BoneFrame hips = motion.frames.front()[kHips];
  const float heading = twistAngle(hips.rotation, kY);
  const Vec3 place(hips.position.x, 0, hips.position.z);
  const bool turned = std::abs(heading) > 35 * kDegree;
  const bool away = glm::length(place) > 0.45F * motion.performer->body.legLength();
  if (!turned && !away) return;
  const BoneFrame start{place, glm::angleAxis(turned ? heading : 0, kY)};
  for (BoneFrames& frames : motion.frames) {
    for (BoneFrame& frame : frames)
      frame = {start.toLocal(frame.position), glm::conjugate(start.rotation) * frame.rotation};
  }
}

}  // namespace gestura::impl::inline body
