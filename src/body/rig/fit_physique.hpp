#pragma once

#include "body/face/face_rig.hpp"
#include "body/rig/physique.hpp"
#include "body/rig/rig.hpp"

namespace gestura::impl::inline body {

/// Measures the model's mesh in the T-pose. Where the mesh is too sparse, the skeleton's proportions stand
/// in.
Physique fitPhysique(const Model& model, const Rig& rig, const FaceRig& face);

}  // namespace gestura::impl::inline body
