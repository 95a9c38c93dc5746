#pragma once

#include "body/model/skeleton.hpp"

namespace gestura::impl {

/// Every node, in steps of `count`, each after the step that has its parent. Where it can, a node takes the
/// place that its parent had in the step before. A step with too few nodes at hand repeats one.
std::vector<int> inStrands(const Skeleton& skeleton, int count);

}  // namespace gestura::impl
