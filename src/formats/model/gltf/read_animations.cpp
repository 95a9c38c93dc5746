#include <fmt/core.h>

#include "formats/model/frame_rate.hpp"
#include "formats/model/gltf/reading.hpp"
#include "formats/model/limits.hpp"

namespace gestura::impl::gltf {
namespace {

constexpr float kSplineRate = 60;
constexpr float kMostKeysPerSegment = 120;

/// Each value is held by a second key at the next one's time.
template <typename Value>
Curve<Value> fromSteps(const Curve<Value>& steps) {
  Curve<Value> curve;
  for (std::size_t key = 0; key < steps.times.size(); ++key) {
    if (key > 0 && steps.values[key] != steps.values[key - 1]) {
      curve.times.push_back(steps.times[key]);
      curve.values.push_back(steps.values[key - 1]);
    }
    curve.times.push_back(steps.times[key]);
    curve.values.push_back(steps.values[key]);
  }
  return curve;
}

/// `spline` has three values a key: the tangent before, the value and the tangent after.
template <typename Value>
Curve<Value> fromSpline(const Curve<Value>& spline) {
  Curve<Value> curve{{spline.times[0]}, {spline.values[1]}};
  for (std::size_t key = 1; key < spline.times.size(); ++key) {
    const float span = spline.times[key] - spline.times[key - 1];
    const Value from = spline.values[3 * key - 2];
    const Value leaving = spline.values[3 * key - 1] * span;
    const Value arriving = spline.values[3 * key] * span;
    const Value to = spline.values[3 * key + 1];
    const int pieces =
        static_cast<int>(std::clamp(std::round(span * kSplineRate), 1.0F, kMostKeysPerSegment));
    for (int piece = 1; piece <= pieces; ++piece) {
      const float t = static_cast<float>(piece) / static_cast<float>(pieces);
      const float u = 1 - t;
      curve.times.push_back(std::lerp(spline.times[key - 1], spline.times[key], t));
      curve.values.push_back((from * (1 + 2 * t) + leaving * t) * (u * u) +
                             (to * (1 + 2 * u) - arriving * u) * (t * t));
    }
  }
  return curve;
}

template <typename Value>
Curve<Value> readCurve(BinaryReader& binary, const Field& sampler) {
  Curve<Value> keys{binary.floats(sampler["input"], 1), binary.elements<Value>(sampler["output"])};
  if (!std::ranges::is_sorted(keys.times)) sampler["input"].reject("has key times that go backwards");
  const std::string_view interpolation = sampler["interpolation"].textOr("LINEAR");
  const bool isSpline = interpolation == "CUBICSPLINE";
  if (keys.values.size() != keys.times.size() * (isSpline ? 3 : 1)) {
    sampler.reject(fmt::format("has {} values for {} key times", keys.values.size(), keys.times.size()));
  }
  if (interpolation == "LINEAR") return keys;
  if (interpolation == "STEP") return fromSteps(keys);
  if (!isSpline) sampler["interpolation"].reject("must be LINEAR, STEP or CUBICSPLINE");
  const float added = std::min((keys.times.back() - keys.times.front()) * kSplineRate,
                               static_cast<float>(keys.times.size()) * kMostKeysPerSegment);
  binary.spend(sampler, static_cast<std::uint64_t>(added) * (sizeof(Value) + sizeof(float)));
  return fromSpline(keys);
}

Curve<Quat> readRotations(BinaryReader& binary, const Field& sampler) {
  Curve<Vec4> stored = readCurve<Vec4>(binary, sampler);
  Curve<Quat> curve{std::move(stored.times), std::vector<Quat>(stored.values.size())};
  std::ranges::transform(stored.values, curve.values.begin(), toRotation);
  return curve;
}

Clip readClip(Reading& reading, const Field& animation) {
  std::map<int, NodeTrack> tracks;
  for (const Field& channel : animation["channels"].items()) {
    const Field target = channel["target"];
    if (!target["node"]) continue;
    const int node = reading.nodeOf[target["node"].indexIn(reading.root["nodes"])];
    if (node == kNoNode) continue;
    const Field sampler = channel["sampler"].lookUp(animation["samplers"]);
    const std::string_view path = target["path"].textOr();
    if (path == "translation") {
      tracks[node].translation = readCurve<Vec3>(reading.binary, sampler);
    } else if (path == "rotation") {
      tracks[node].rotation = readRotations(reading.binary, sampler);
    } else if (path == "scale") {
      tracks[node].scale = readCurve<Vec3>(reading.binary, sampler);
    } else if (path != "weights" && !target["extensions"]) {
      target["path"].reject(R"(must be "translation", "rotation", "scale" or "weights")");
    }
  }
  Clip clip{.name = std::string(animation["name"].textOr())};
  for (auto& [node, track] : tracks) {
    track.node = node;
    clip.tracks.push_back(std::move(track));
  }
  fitClipToKeys(clip);
  return clip;
}

}  // namespace

void readAnimations(Reading& reading, Model& model) {
  for (const Field& animation : reading.root["animations"].items()) {
    Clip clip = readClip(reading, animation);
    if (clip.name.empty()) clip.name = fmt::format("animation_{}", model.clips.size());
    kTimeLimit.check(clip.duration, {model.file}, fmt::format("animations[{}]", model.clips.size()));
    model.clips.push_back(std::move(clip));
  }
}

}  // namespace gestura::impl::gltf
