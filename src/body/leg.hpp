#pragma once

#include "body/body.hpp"

namespace gestura::impl {

/// Where each ankle is, and how its foot is turned.
PerSide<BoneFrame> footFrames(const Body& body, const HumanPose& pose);

/// Bends the legs so that the feet take `feet`, each knee staying in its plane. The hips sink if they must.
void plantFeet(const Body& body, const PerSide<BoneFrame>& feet, HumanPose& pose);

}  // namespace gestura::impl
