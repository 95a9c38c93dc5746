#pragma once

#include "body/model/model.hpp"
#include "body/rig/body.hpp"

namespace gestura::impl::inline body {

/// What it takes to stand a skeleton in the T-pose, worked out from its reference pose.
struct TPoseFit {
  Body body;
  BoneFrame placement;  ///< Engine space to the model's world.
  /// Turns each bone from the reference pose, in the model's world, to the T-pose in engine space.
  PerBone<Quat> straightening;
};

TPoseFit fitTPose(const Model& model, const BoneMap& bones, const Pose& reference);

}  // namespace gestura::impl::inline body
