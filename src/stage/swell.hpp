#pragma once

#include <span>

#include "body/rig/rig.hpp"

namespace gestura::impl {

/// Scales the flesh on one bone by `factor`, leaving every joint where it is.
void swellBone(const Rig& rig, Bone bone, float factor, std::span<Transform> pose);

}  // namespace gestura::impl
