#pragma once

#include "body/rig/physique.hpp"

namespace gestura::impl::inline body {

/// What the solver needs of a body's limbs, with left and right side by side. Each is in its own side's axes.
struct LimbMeasures {
  using Length = PerSide<float>;
  using Offset = std::array<Length, 3>;  ///< By axis.

  /// Index, and little finger.
  struct Finger {
    Offset root;
    std::array<Length, 3> bones;  ///< Along X.
  };

  /// Round a volume, in its bone's frame.
  struct Box {
    Vec3 centre;
    Vec3 half;
  };

  Offset eye, hip, thigh, shin, clavicleRoot, clavicle, knuckle;
  Length leg, upperArm, forearm;
  std::array<Finger, 2> fingers;
  float handReach = 0;  ///< From the knuckle to the far side of any probe.
  float legLength;
  float size;
  std::array<Box, kVolumeCount> boxes;

  explicit LimbMeasures(const Physique& physique);
};

}  // namespace gestura::impl::inline body
