#include "capture/solve_recording.hpp"

#include "core/diagnostics.hpp"

namespace gestura::impl {

/// The arms' directions in the nearest frame, on the standard body.
std::vector<SolvedBody> solveRecording(const Recording& recording, const SolveOptions& options) {
  const Device& device = recording.device;
  std::vector<const BodyFrame*> seen;
  for (const BodyFrame& frame : recording.frames) {
    if (frame.state == SkeletonTracking::Tracked && (seen.empty() || frame.id == seen[0]->id))
      seen.push_back(&frame);
  }
  if (seen.empty()) fail({recording.file}, "nobody is tracked in any frame");
  const Seconds start = recording.frames.front().time;
  SolvedBody solved{{seen[0]->id}, seen.size(), seen.front()->time - start, seen.back()->time - start};
  solved.motion = {standardPhysique(), options.fps};
  const Body& body = solved.motion.performer->body;
  std::size_t next = 0;
  for (std::size_t i = 0; i < frameCount(recording.frames.back().time - start, options.fps); ++i) {
    while (next + 1 < seen.size() && seen[next]->time - start < static_cast<double>(i) / options.fps) ++next;
    HumanPose pose = tPose(body);
    for (const Side side : kSides) {
      const auto at = [&](Point left) {
        return device.toEngine * seen[next]->joints[device.jointWith(onSide(side, left))].position;
      };
      const Quat upper = rotationBetween(kX * outward(side), at(kElbowPoint) - at(kShoulderPoint));
      pose.rotation[onSide(side, kLeftUpperArm)] = upper;
      pose.rotation[onSide(side, kLeftLowerArm)] =
          rotationBetween(kX * outward(side), glm::conjugate(upper) * (at(kWristPoint) - at(kElbowPoint)));
    }
    solved.motion.frames.push_back(boneFrames(body, options.mirror ? mirrored(pose) : pose));
  }
  return {solved};
}

BodyMotion retargetCapture(const HumanMotion& motion, const Physique& target) {
  return retarget(motion, target);
}

}  // namespace gestura::impl
