#include "api/baking.hpp"

#include <fmt/core.h>

namespace gestura::impl {

std::size_t checkedFrameCount(double duration, double fps, const Skeleton& skeleton) {
  constexpr double kMostJointFrames = 1e8;
  if (!(fps >= 1 && fps <= 1000))
    throw Error(fmt::format("the frame rate is {} and must be from 1 to 1000", fps));
  const double longest = kMostJointFrames / (fps * skeleton.size());
  if (duration > longest) {
    throw Error(fmt::format(
        "the animation would last {:.0f} s; the limit for this rig at {} frames a second is {:.0f} s",
        duration, fps, longest));
  }
  return frameCount(duration, fps);
}

Footage footageOn(const std::shared_ptr<const Avatar>& avatar, std::string name, double fps) {
  return {
      .model = {avatar, &avatar->model}, .avatar = avatar, .motion = {.name = std::move(name), .fps = fps}};
}

Pose& addFrame(Footage& footage) {
  return footage.motion.frames.emplace_back(footage.model->skeleton.nodes.size());
}

}  // namespace gestura::impl
