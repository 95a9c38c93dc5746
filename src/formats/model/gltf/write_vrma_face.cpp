#include "formats/model/gltf/writing.hpp"

namespace gestura::impl::gltf {
namespace {

constexpr auto kPresets =
    std::to_array<std::string_view>({"aa", "ih", "ou", "ee", "oh", "blink", "blinkLeft", "blinkRight",
                                     "happy", "angry", "sad", "relaxed", "surprised"});
constexpr auto kLookPresets =
    std::to_array<std::string_view>({"lookUp", "lookDown", "lookLeft", "lookRight"});

struct ExpressionTrack {
  std::string name;
  std::vector<float> weights;
};

std::vector<ExpressionTrack> tracksOn(const FaceRig& rig, const FaceMotion& face) {
  std::vector<ExpressionTrack> tracks;
  std::vector<std::size_t> sources;
  for (std::size_t i = 0; i < rig.channels().size(); ++i) {
    const FaceChannel& channel = rig.channels()[i];
    const bool looks = std::ranges::count(kLookPresets, channel.name) > 0;  // Only lookAt may move these.
    if (!channel.isExpression() || looks || leavesAlone(face.mask, channel.parts)) continue;
    tracks.push_back({channel.name});
    sources.push_back(i);
  }
  std::vector<float> weights(rig.channels().size());
  for (const FacePose& pose : face.frames) {
    rig.weigh(pose, weights);
    for (std::size_t i = 0; i < tracks.size(); ++i) tracks[i].weights.push_back(weights[sources[i]]);
  }
  return tracks;
}

/// For any VRM. Many can only blink with both eyes, so what the eyes have in common goes there.
std::vector<ExpressionTrack> presetTracks(const FaceMotion& face) {
  Model anyVrm;
  for (const std::string_view name : kPresets) anyVrm.expressions.push_back({std::string(name)});
  std::vector<ExpressionTrack> tracks = tracksOn(FaceRig(anyVrm, {}), face);
  const auto left = std::ranges::find(tracks, "blinkLeft", &ExpressionTrack::name);
  if (left == tracks.end()) return tracks;
  const auto right = std::ranges::find(tracks, "blinkRight", &ExpressionTrack::name);
  ExpressionTrack both{"blink"};
  for (std::size_t frame = 0; frame < face.frames.size(); ++frame) {
    both.weights.push_back(std::min(left->weights[frame], right->weights[frame]));
    left->weights[frame] -= both.weights.back();
    right->weights[frame] -= both.weights.back();
  }
  tracks.push_back(std::move(both));
  return tracks;
}

/// From the head's axes: a yaw to the left, and then a pitch downwards.
Quat gazeOf(const FacePose& face) {
  constexpr float kFullLook = 30 * kDegree;
  const auto mean = [&](FaceShape a, FaceShape b) {
    return kFullLook * (face.shapes[a] + face.shapes[b]) / 2;
  };
  return glm::angleAxis(mean(kEyeLookOutLeft, kEyeLookInRight) - mean(kEyeLookInLeft, kEyeLookOutRight), kY) *
         glm::angleAxis(mean(kEyeLookDownLeft, kEyeLookDownRight) - mean(kEyeLookUpLeft, kEyeLookUpRight),
                        kX);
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
  const bool hasOwn = std::ranges::any_of(face.rig->channels(), &FaceChannel::isExpression);
  for (const ExpressionTrack& track : hasOwn ? tracksOn(*face.rig, face) : presetTracks(face)) {
    if (std::ranges::max(track.weights) == 0) continue;
    const char* kind = std::ranges::count(kPresets, track.name) > 0 ? "preset" : "custom";
    extension["expressions"][kind][track.name]["node"] =
        addNode(track.name, [&](std::size_t frame) { return Transform{kX * track.weights[frame]}; });
  }
  const auto looksAside = [](const FacePose& pose) { return gazeOf(pose) != kNoRotation; };
  if (face.mask.eyes || std::ranges::none_of(face.frames, looksAside)) return;
  extension["lookAt"]["node"] =
      addNode("lookAt", [&](std::size_t frame) { return Transform{.rotation = gazeOf(face.frames[frame])}; });
}

}  // namespace gestura::impl::gltf
