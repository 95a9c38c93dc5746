#pragma once

#include <optional>
#include <vector>

#include "body/rig/rig.hpp"

namespace gestura::impl::inline body {

/// For each node of `target`, the node of `source` that is the same joint, or kNoNode. Nothing unless the two
/// are one skeleton: the same proportions, and the same names and joints from the hips to every bone.
std::optional<std::vector<int>> sameNodes(const Rig& source, const Rig& target);

/// For each node, its counterpart on the other side: itself on the middle, and kNoNode for one that a limb
/// has on one side only.
std::vector<int> oppositeNodes(const Rig& rig);

}  // namespace gestura::impl::inline body
