#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "body/rig/bone.hpp"
#include "core/math.hpp"

namespace gestura::impl::inline body {

/// Rotation vectors of a left hand's finger bones, thumb first. Zero is the flat hand of the T-pose.
using HandShape = std::array<Vec3, kFingerBoneCount>;

/// The loose curl of a hand that is doing nothing.
HandShape relaxedHand();

std::optional<HandShape> handShapeNamed(std::string_view name);
std::vector<std::string> handShapeNames();

}  // namespace gestura::impl::inline body
