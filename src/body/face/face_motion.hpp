#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "body/face/face_rig.hpp"

namespace gestura::impl::inline body {

/// Weights that come from a clip and not from a FacePose, with one for each frame.
struct FaceCurves {
  std::map<int, std::vector<float>> morphs;               ///< By the model's morph. All others are at rest.
  std::map<std::string, std::vector<float>> expressions;  ///< By name. They add to the FacePose's.
};

/// A view of what the face does during a BakedMotion. The default is a face at rest.
struct FaceMotion {
  const FaceRig* rig = nullptr;
  std::span<const FacePose> frames;  ///< One for each of the motion's, or none.
  Mask mask;
  const FaceCurves* curves = nullptr;  ///< With them, the morphs owe nothing to `frames` or `rig`.

  /// Writes a weight for each of the rig's channels. Those that the mask leaves alone are at rest.
  void weigh(std::size_t frame, std::span<float> weights) const;

  /// A weight for each of the model's morphs. Those that the mask leaves alone are at rest.
  std::vector<float> morphWeights(const Model& model, std::size_t frame) const;
};

}  // namespace gestura::impl::inline body
