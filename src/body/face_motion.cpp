#include "body/face_motion.hpp"

namespace gestura::impl {

std::vector<float> FaceMotion::morphWeights(const Model& model, std::size_t frame) const {
  std::vector<float> weights(model.morphs.size());
  std::ranges::transform(model.morphs, weights.begin(), &Morph::rest);
  if (frames.empty()) return weights;
  std::vector<float> driven(rig->channels().size());
  rig->weigh(frames[std::min(frame, frames.size() - 1)], driven);
  for (std::size_t i = 0; i < driven.size(); ++i) {
    const FaceChannel& channel = rig->channels()[i];
    if (!channel.isExpression() && !leavesAlone(mask, channel.parts)) weights[channel.morph] = driven[i];
  }
  return weights;
}

}  // namespace gestura::impl
