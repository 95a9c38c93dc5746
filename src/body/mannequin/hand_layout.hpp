#pragma once

#include <array>

#include "body/mannequin/parts.hpp"

namespace gestura::impl::inline body {

inline constexpr int kThumb = 0;

struct FingerLayout {
  std::array<Vec3, 4> points;   ///< Three joints and the tip, in a straight line.
  std::array<Bone, 3> bones;    ///< What moves each segment.
  std::array<bool, 3> jointed;  ///< Whether the rig can bend the finger there.
};

/// Five whole fingers for the left hand, whichever of them the rig has.
struct HandLayout {
  float scale;  ///< Against the standard hand.
  std::array<FingerLayout, kFingerCount> fingers;
};

/// A finger that the rig lacks moves with the nearest one that it has, as in a mitten, or else with the hand.
HandLayout layOutHand(const Fitting& fitting);

}  // namespace gestura::impl::inline body
