#include "body/human_motion.hpp"

#include "body/motion_limits.hpp"

namespace gestura::impl {

HumanMotion readMotion(const Avatar& performer, const Clip& clip, float fps) {
  checkBakedLength(clip.duration, fps, performer.model.skeleton, performer.model.file);
  HumanMotion motion{performer.physique, fps};
  const std::size_t count = frameCount(clip.duration, fps);
  motion.frames.reserve(count);
  for (std::size_t frame = 0; frame < count; ++frame) {
    const Pose pose = samplePose(performer.model.skeleton, clip, static_cast<float>(frame) / fps);
    motion.frames.push_back(performer.rig.readFrames(pose));
  }
  return motion;
}

HumanMotion mirrored(const HumanMotion& motion) {
  const Body& body = motion.performer->body;
  HumanMotion result{motion.performer, motion.fps};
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

}  // namespace gestura::impl
