#pragma once

#include <span>

#include "body/rig/physique.hpp"
#include "body/rig/rig.hpp"

// What the engine divides by must not be zero. Each of these throws an Error that names the node to blame.
namespace gestura::impl::inline body {

/// `positions` are those of the model's nodes, in the unit of `stature`.
void requireProportions(const Model& model, const BoneMap& bones, std::span<const Vec3> positions,
                        float stature);

void requireFinite(const Model& model, const Rig& rig, const Physique& physique);

}  // namespace gestura::impl::inline body
