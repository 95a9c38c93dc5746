#include "preview/footing.hpp"

#include <limits>

namespace gestura::impl::inline preview {

BoneFrame footing(const Rig& rig, const Reel& motion) {
  constexpr std::size_t kMostSamples = 100;
  constexpr float kFarInLegs = 0.5F;  // Any nearer, and feet that miss the floor are a fault to be shown.
  BoneFrame placement = rig.placement();
  const float soles = placement.position.y;
  if (std::abs(soles) < kFarInLegs * rig.body().legLength()) return placement;
  float lowest = std::numeric_limits<float>::infinity();
  for (std::size_t frame = 0; frame < motion.size(); frame += motion.size() / kMostSamples + 1) {
    const std::vector<Vec3> world = worldPositions(rig.skeleton(), motion[frame]);
    for (const Bone foot : {kLeftFoot, kRightFoot}) lowest = std::min(lowest, world[rig.carrier(foot)].y);
  }
  if (std::abs(lowest) < std::abs(lowest - soles)) placement.position.y = 0;
  return placement;
}

}  // namespace gestura::impl::inline preview
