#pragma once

#include <vector>

#include "body/face/face.hpp"
#include "body/rig/bone.hpp"

namespace gestura::impl::inline body {

class Rig;

/// Parts of a character. As a setting, those that are left to the user's own animation.
struct Mask {
  bool mouth = false;      ///< Jaw, lips and tongue.
  bool face = false;       ///< Brows, cheeks, nose, and what lids and mouth corners add to an expression.
  bool eyes = false;       ///< Their direction and their lids.
  bool head = false;       ///< With the neck.
  bool lowerBody = false;  ///< Hips and legs.

  bool operator==(const Mask&) const = default;
};

Mask operator|(const Mask& a, const Mask& b);

/// The parts that it belongs to. A smile is both the mouth's and the face's.
Mask partsOf(FaceShape shape);
Mask partsOf(Bone bone);

/// Whether `mask` takes in any of `parts`, which may be a FaceChannel's.
bool leavesAlone(const Mask& mask, const Mask& parts);

/// For each of the rig's nodes, whether `mask` leaves it alone.
std::vector<bool> maskedNodes(const Rig& rig, const Mask& mask);

}  // namespace gestura::impl::inline body
