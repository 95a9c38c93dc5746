#pragma once

#include <string_view>

#include "body/model/model.hpp"

namespace gestura::impl::inline formats {

/// assimp splits an FBX node with pivots into a chain of helper nodes named "<node>_$AssimpFbx$_<part>".
inline constexpr std::string_view kPivotMark = "_$AssimpFbx$_";

/// The clips of `split`, which has those chains, for `skeleton`, which has the same nodes without them.
std::vector<Clip> foldPivots(const Model& split, const Skeleton& skeleton);

}  // namespace gestura::impl::inline formats
