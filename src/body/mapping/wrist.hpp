#pragma once

#include <span>
#include <vector>

#include "body/model/model.hpp"

namespace gestura::impl::inline body {

/// For an arm without a hand joint: the nodes by which its fingers leave the forearm, from the thumb on.
/// Each is a finger's first joint, or a palm bone before it. A finger that the rig lacks has kNoNode.
std::array<int, kFingerCount> fingerRoots(const Skeleton& skeleton, const BoneMap& bones, Side side);

/// The place of each bone that has a node, and of both wrists. Without a hand joint, the wrist is where the
/// forearm ends: among its fingers' roots, else at its farthest child, else straight on from the upper arm.
PerBone<Vec3> jointPlaces(const Skeleton& skeleton, const BoneMap& bones, std::span<const Vec3> positions);

}  // namespace gestura::impl::inline body
