#pragma once

#include "support/show.hpp"

namespace gestura::test {

/// How deep the deepest hand joint lies in the body's volumes, in metres. Negative is a gap.
inline float handDepth(const Show& show, impl::Seconds time) {
  using namespace impl;
  const Physique& physique = *show.avatar().physique;
  const BoneFrames frames = boneFrames(physique.body, show.pose(time));
  float deepest = -1;
  for (const Bone bone : kBones) {
    if (asLeft(bone) != kLeftHand && !(isFinger(bone) && physique.body.present[bone])) continue;
    for (const Volume& volume : physique.volumes) {
      deepest =
          std::max(deepest, -distanceTo(volume, frames[volume.bone].toLocal(frames[bone].position)).distance);
    }
  }
  return deepest;
}

}  // namespace gestura::test
