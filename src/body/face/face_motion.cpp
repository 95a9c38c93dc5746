#include "body/face/face_motion.hpp"

namespace gestura::impl::inline body {

void FaceMotion::weigh(std::size_t frame, std::span<float> weights) const {
  if (!frames.empty()) rig->weigh(frames[frame], weights);
  for (std::size_t i = 0; i < rig->channels().size(); ++i) {
    const FaceChannel& channel = rig->channels()[i];
    if (frames.empty() || leavesAlone(mask, channel.parts)) {
      weights[i] = channel.rest;
    } else if (curves != nullptr && !channel.isExpression()) {
      const auto curve = curves->morphs.find(channel.morph);
      weights[i] = curve == curves->morphs.end() ? channel.rest : curve->second[frame];
    } else if (curves != nullptr && curves->expressions.contains(channel.name)) {
      weights[i] = saturate(weights[i] + curves->expressions.at(channel.name)[frame]);
    }
  }
}

std::vector<float> FaceMotion::morphWeights(const Model& model, std::size_t frame) const {
  std::vector<float> weights(model.morphs.size());
  std::ranges::transform(model.morphs, weights.begin(), &Morph::rest);
  if (frames.empty()) return weights;
  frame = std::min(frame, frames.size() - 1);
  if (curves != nullptr) {
    for (const auto& [morph, curve] : curves->morphs) weights[morph] = curve[frame];
    return weights;
  }
  std::vector<float> driven(rig->channels().size());
  weigh(frame, driven);
  for (std::size_t i = 0; i < driven.size(); ++i) {
    if (const FaceChannel& channel = rig->channels()[i]; !channel.isExpression())
      weights[channel.morph] = driven[i];
  }
  return weights;
}

}  // namespace gestura::impl::inline body
