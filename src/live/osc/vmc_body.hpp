#pragma once

#include <optional>

#include "gestura/joints_state.hpp"
#include "live/osc/unity_bones.hpp"

namespace gestura::live::osc {

/// What a VMC sender has said of its avatar, in our space.
struct VmcAvatar {
  Placing root;
  Vec3 scale{1};   ///< From the performer's size to the avatar's.
  Vec3 offset{0};  ///< Of the avatar's space from the room's.
  PerUnityBone<std::optional<Placing>> bones;
  std::vector<float> weights;  ///< Of the face, in the order of the device `vmc`. None until it sends any.
};

/// The avatar as a body of the device `vmc`.
JointsState bodyOf(const VmcAvatar& avatar);

}  // namespace gestura::live::osc
