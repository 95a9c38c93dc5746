#include "api/baking.hpp"

#include <fmt/core.h>

#include "body/motion_limits.hpp"

namespace gestura::impl {

std::size_t checkedFrameCount(double duration, double fps, const Skeleton& skeleton) {
  if (!(fps >= 1 && fps <= 1000))
    throw Error(fmt::format("the frame rate is {} and must be from 1 to 1000", fps));
  checkBakedLength(duration, fps, skeleton, "");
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
