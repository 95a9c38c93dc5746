#pragma once

#include "body/rig/body.hpp"
#include "core/linear.hpp"

namespace gestura::impl::inline gesture {

/// What a gesture adds to the posture's pelvis, spine, neck and head.
struct TorsoOffset {
  using IsLinear = void;

  Vec3 hips{0};                         ///< In leg lengths.
  std::array<Vec3, kHead + 1> turns{};  ///< Rotation vectors by bone, in each bone's own frame.
  Vec3 clavicle{0};                     ///< Added to both, as for a left arm.
  Vec3 swell{0};  ///< The shares by which the left and right upper arms and the chest grow, where that is on.
  float padding = 0;  ///< Fills the last vector register.
};

inline void addOffset(const TorsoOffset& offset, float legLength, HumanPose& pose) {
  pose.hips += offset.hips * legLength;
  for (int bone = kHips; bone <= kHead; ++bone) pose.rotation[bone] *= fromRotationVector(offset.turns[bone]);
}

inline TorsoOffset offsetBetween(const HumanPose& from, const HumanPose& to, float legLength) {
  TorsoOffset offset{.hips = (to.hips - from.hips) / legLength};
  for (int bone = kHips; bone <= kHead; ++bone) {
    offset.turns[bone] = toRotationVector(glm::conjugate(from.rotation[bone]) * to.rotation[bone]);
  }
  return offset;
}

}  // namespace gestura::impl::inline gesture
