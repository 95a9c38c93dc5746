#pragma once

#include <span>
#include <vector>

#include "body/model/model.hpp"

namespace gestura::impl::inline body {

/// A node that marks where a hand or foot is, for a game's IK or an animator's, but does not hang from it.
struct IkHandle {
  int node = kNoNode;
  Bone bone = kHips;
  bool onJoint = false;  ///< It belongs on the bone's joint, wherever it rests.
};

/// `joints` has the place of each bone that has a node, and of both wrists.
std::vector<IkHandle> findIkHandles(const Skeleton& skeleton, const BoneMap& bones,
                                    std::span<const Vec3> positions, const PerBone<Vec3>& joints);

}  // namespace gestura::impl::inline body
