#pragma once

#include "body/model/model.hpp"
#include "body/rig/rig.hpp"

namespace gestura::impl::inline body {

/// The standard body as nodes with VRM 1.0 names, in the T-pose, with a leaf at each extremity and no mesh.
Model mannequinSkeleton();

/// Dresses `model` in an artist's jointed figure that is fitted to `rig` and skinned to its nodes.
void addFigure(Model& model, const Rig& rig);

}  // namespace gestura::impl::inline body
