#include "stage/swell.hpp"

namespace gestura::impl {

void swellBone(const Rig& rig, Bone bone, float factor, std::span<Transform> pose) {
  // Evenly, because an uneven scale cannot be undone on a child that turns.
  const int node = rig.carrier(bone);
  pose[node].scale *= factor;
  for (int child = node + 1; child < rig.skeleton().size(); ++child) {
    if (rig.skeleton().nodes[child].parent != node) continue;
    pose[child].scale /= factor;
    pose[child].translation /= factor;
  }
}

}  // namespace gestura::impl
