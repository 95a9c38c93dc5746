#pragma once

#include <span>
#include <vector>

#include "body/face_rig.hpp"

namespace gestura::impl {

/// A view of what the face does during a BakedMotion. The default is a face at rest.
struct FaceMotion {
  const FaceRig* rig = nullptr;
  std::span<const FacePose> frames;  ///< One for each of the motion's, or none.
  Mask mask;

  /// A weight for each of the model's morphs. Those that the mask leaves alone are at rest.
  std::vector<float> morphWeights(const Model& model, std::size_t frame) const;
};

}  // namespace gestura::impl
