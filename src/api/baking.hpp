#pragma once

#include "api/footage.hpp"

namespace gestura::impl {

/// Refuses what would not fit in memory.
std::size_t checkedFrameCount(double duration, double fps, const Skeleton& skeleton);

/// Without any frames yet.
Footage footageOn(const std::shared_ptr<const Avatar>& avatar, std::string name, double fps);

Pose& addFrame(Footage& footage);

}  // namespace gestura::impl
