#pragma once

#include "body/mapping/joint_tree.hpp"

namespace gestura::impl::inline body {

/// Maps the fingers below `bones`' hand on `side`, or its forearm if it has none: by name, else by where they
/// sit beside the thumb.
void mapFingers(const JointTree& tree, Side side, BoneMap& bones);

}  // namespace gestura::impl::inline body
