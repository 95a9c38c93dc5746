#pragma once

#include "body/model/skeleton.hpp"
#include "body/rig/bone.hpp"

namespace gestura::impl::inline formats {

// SMPL-X's joints in its own order, and then SMPL's palms. The right side's joint follows the left's.
inline constexpr int kSmplPelvis = 0;
inline constexpr int kSmplAnkles = 7;
inline constexpr int kSmplToes = 10;
inline constexpr int kSmplNeck = 12;
inline constexpr int kSmplHead = 15;
inline constexpr int kSmplWrists = 20;
inline constexpr int kSmplBodyJoints = 22;
inline constexpr int kSmplJaw = 22;
inline constexpr int kSmplEyes = 23;
inline constexpr int kSmplFingers =
    25;  ///< The left's 15, then the right's: index, middle, little, ring, thumb.
inline constexpr int kSmplPalms = 55;
inline constexpr int kSmplJoints = 57;

struct SmplSkeleton {
  Skeleton skeleton;
  std::array<int, kSmplJoints> nodes{};  ///< Or kNoNode. Those of the body have their own numbers.
};

/// An adult of 1.7 m in metres, standing on Y = 0 as SMPL does when all its rotations are zero.
SmplSkeleton smplSkeleton(bool hasFingers, bool hasFace);

/// Of a hand at ease, as a rotation vector: close to the mean hand that some tools count from.
Vec3 relaxedSmplFinger(Side side, int joint);

}  // namespace gestura::impl::inline formats
