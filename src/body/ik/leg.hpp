#pragma once

#include <span>

#include "body/rig/body.hpp"

namespace gestura::impl::inline body {

/// Where each ankle is, and how its foot is turned.
PerSide<BoneFrame> footFrames(const Body& body, const HumanPose& pose);

/// For plantFeet. Blending the legs' rotations alone would swing the feet through the floor.
PerSide<BoneFrame> blendFeet(PerSide<BoneFrame> from, const PerSide<BoneFrame>& to, float amount);

/// How far the lower of a foot's ankle and ball is above its height in the T-pose.
float soleHeight(const Body& body, Side side, const BoneFrame& foot);

/// Recordings seldom stand exactly on zero. The floor is where the lower foot usually is when it is down.
float floorOf(const Body& body, std::span<const BoneFrames> motion);

/// Raises or lowers the hips so that the straighter knee can keep its bend when the feet take `feet`. Near
/// full stretch, a millimetre of height is degrees at the knee.
void keepKneeBend(const Body& body, const PerSide<BoneFrame>& feet, HumanPose& pose);

/// Bends one leg so that its foot comes as near to `goal` as it can, the knee staying in its plane.
void reachFoot(const Body& body, Side side, const BoneFrame& goal, HumanPose& pose);

/// Bends the legs so that the feet take `feet`, each knee staying in its plane. The hips sink if they must.
void plantFeet(const Body& body, const PerSide<BoneFrame>& feet, HumanPose& pose);

}  // namespace gestura::impl::inline body
