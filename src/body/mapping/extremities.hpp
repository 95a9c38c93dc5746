#pragma once

#include <span>
#include <vector>

#include "body/mapping/joint_name.hpp"
#include "body/model/model.hpp"

namespace gestura::impl::inline body {

/// Hangs from its shin or forearm each foot or hand that an IK rig hangs from its root.
void attachExtremities(const Model& model, std::span<const Vec3> positions, std::span<const JointName> names,
                       std::vector<int>& parents);

}  // namespace gestura::impl::inline body
