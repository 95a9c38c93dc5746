#pragma once

#include "body/mapping/joint_tree.hpp"

namespace gestura::impl::inline body {

/// Maps hips, spine, neck, head, eyes and jaw, given the limbs in `bones`. `up` runs from hips to shoulders.
void mapTrunk(const JointTree& tree, Vec3 up, BoneMap& bones);

}  // namespace gestura::impl::inline body
