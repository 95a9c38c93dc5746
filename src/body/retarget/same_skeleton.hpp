#pragma once

#include <optional>
#include <vector>

#include "body/rig/avatar.hpp"

namespace gestura::impl::inline body {

/// The frames of `clip` on `target`, if that has the skeleton of `source`. Every node keeps its motion, be it
/// a bone of the humanoid, a joint between two, or hair. With `mirror`, each takes its counterpart's.
std::optional<std::vector<Pose>> copyMotion(const Avatar& source, const Clip& clip, const Avatar& target,
                                            double fps, bool mirror);

}  // namespace gestura::impl::inline body
