#include "body/face/face_motion.hpp"

namespace gestura::impl::inline body {

void FaceMotion::weigh(std::size_t frame, std::span<float> weights) const {
  weigh(frame, moves() ? frames->faceOf(frame) : FacePose(), weights);
}

void FaceMotion::weigh(std::size_t frame, const FacePose& pose, std::span<float> weights) const {
  if (moves()) rig->weigh(pose, weights);
  for (std::size_t i = 0; i < rig->channels().size(); ++i) {
    const FaceChannel& channel = rig->channels()[i];
    if (!moves() || leavesAlone(mask, channel.parts)) {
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
  if (!moves()) return morphWeights(model, frame, {});
  frame = std::min(frame, frames->size() - 1);
  return morphWeights(model, frame, frames->faceOf(frame));
}

std::vector<float> FaceMotion::morphWeights(const Model& model, std::size_t frame,
                                            const FacePose& pose) const {
  std::vector<float> weights(model.morphs.size());
  std::ranges::transform(model.morphs, weights.begin(), &Morph::rest);
  if (!moves()) return weights;
  if (curves != nullptr) {
    for (const auto& [morph, curve] : curves->morphs) weights[morph] = curve[frame];
    return weights;
  }
  std::vector<float> driven(rig->channels().size());
  weigh(frame, pose, driven);
  for (std::size_t i = 0; i < driven.size(); ++i) {
    if (const FaceChannel& channel = rig->channels()[i]; !channel.isExpression())
      weights[channel.morph] = driven[i];
  }
  return weights;
}

}  // namespace gestura::impl::inline body
