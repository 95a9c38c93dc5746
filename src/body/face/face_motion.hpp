#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "body/face/face_rig.hpp"
#include "body/model/reel.hpp"

namespace gestura::impl::inline body {

/// Weights that come from a clip and not from a FacePose, with one for each frame.
struct FaceCurves {
  std::map<int, std::vector<float>> morphs;               ///< By the model's morph. All others are at rest.
  std::map<std::string, std::vector<float>> expressions;  ///< By name. They add to the FacePose's.
};

/// A view of what the face does during a Reel. The default is a face at rest. Where a method takes a `pose`,
/// it is that frame's, which the caller has read already.
struct FaceMotion {
  const FaceRig* rig = nullptr;
  const Reel* frames = nullptr;
  Mask mask;
  const FaceCurves* curves = nullptr;  ///< With them, the morphs owe nothing to `frames` or `rig`.

  bool moves() const { return frames != nullptr && frames->hasFace(); }

  /// Writes a weight for each of the rig's channels. Those that the mask leaves alone are at rest.
  void weigh(std::size_t frame, std::span<float> weights) const;
  void weigh(std::size_t frame, const FacePose& pose, std::span<float> weights) const;

  /// A weight for each of the model's morphs. Those that the mask leaves alone are at rest.
  std::vector<float> morphWeights(const Model& model, std::size_t frame) const;
  std::vector<float> morphWeights(const Model& model, std::size_t frame, const FacePose& pose) const;
};

}  // namespace gestura::impl::inline body
