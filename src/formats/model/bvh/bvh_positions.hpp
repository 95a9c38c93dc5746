#pragma once

#include "body/model/clip.hpp"

namespace gestura::impl::inline formats {

/// BVH does not say whether position channels replace OFFSET or add to it, and files do both. This decides
/// from the data, and turns the clip's translations from channel values into whole local ones.
/// `animatedAxes` holds, for each track, 1 on the axes that have a position channel and 0 on the others.
void resolveBvhPositions(Skeleton& skeleton, Clip& clip, std::span<const Vec3> animatedAxes);

}  // namespace gestura::impl::inline formats
