#include "body/ik/bearing.hpp"
#include "formats/model/gltf/write/writing.hpp"

namespace gestura::impl::inline formats::gltf {
namespace {

using Weights = std::map<std::string, std::vector<float>>;

Weights weightsOf(const FaceMotion& face) {
  Weights tracks;
  std::vector<float> weights(face.rig->channels().size());
  for (std::size_t frame = 0; frame < face.frames.size(); ++frame) {
    face.weigh(frame, weights);
    for (std::size_t i = 0; i < weights.size(); ++i) {
      const FaceChannel& channel = face.rig->channels()[i];
      if (!channel.isExpression()) continue;
      std::vector<float>& track = tracks[channel.name];  // VRM 0.x lets names repeat.
      track.resize(face.frames.size());
      track[frame] = std::max(track[frame], weights[i]);
    }
  }
  return tracks;
}

/// For any VRM. Many can only blink with both eyes, so what the eyes have in common goes there.
Weights presetWeightsOf(const FaceMotion& face) {
  Model anyVrm;
  for (const std::string_view name : kPresets) anyVrm.expressions.push_back({std::string(name)});
  const FaceRig rig(anyVrm, {});
  Weights tracks = weightsOf({&rig, face.frames, face.mask});
  std::vector<float>&left = tracks["blinkLeft"], &right = tracks["blinkRight"], &both = tracks["blink"];
  for (std::size_t frame = 0; frame < face.frames.size(); ++frame) {
    both.push_back(std::min(left[frame], right[frame]));
    left[frame] -= both.back();
    right[frame] -= both.back();
  }
  return tracks;
}

Weights allWeightsOf(const FaceMotion& face) {
  const FaceMotion posed{face.rig, face.frames, face.mask};
  Weights tracks = face.rig->hasExpressions() ? weightsOf(posed) : presetWeightsOf(posed);
  if (face.curves != nullptr) {
    for (const auto& [name, kept] : face.curves->expressions) {
      std::vector<float>& weights = tracks[name];
      weights.resize(kept.size());
      std::ranges::transform(kept, weights, weights.begin(),
                             [](float a, float b) { return saturate(a + b); });
    }
  }
  // Only lookAt may move these.
  for (const std::string_view name : kLookPresets) tracks.erase(std::string(name));
  return tracks;
}

}  // namespace

void addVrmaFace(const FaceMotion& face, Skeleton& skeleton, BakedMotion& motion, Json& extension) {
  if (face.frames.empty()) return;
  const auto addNode = [&](const std::string& name, auto transformAt) {
    skeleton.nodes.push_back({.name = name});
    for (std::size_t frame = 0; frame < motion.frames.size(); ++frame)
      motion.frames[frame].push_back(transformAt(frame));
    return skeleton.size() - 1;
  };
  for (const Weights::value_type& track : allWeightsOf(face)) {
    if (std::ranges::max(track.second) == 0) continue;
    const char* kind = std::ranges::count(kPresets, track.first) > 0 ? "preset" : "custom";
    extension["expressions"][kind][track.first]["node"] =
        addNode(track.first, [&](std::size_t frame) { return Transform{kX * track.second[frame]}; });
  }
  const auto looksAside = [](const FacePose& pose) { return gazeOf(pose) != Vec2(0); };
  if (face.mask.eyes || std::ranges::none_of(face.frames, looksAside)) return;
  extension["lookAt"]["node"] = addNode(
      "lookAt", [&](std::size_t frame) { return Transform{.rotation = turnTo(gazeOf(face.frames[frame]))}; });
}

}  // namespace gestura::impl::inline formats::gltf
