#include <fmt/core.h>

#include "formats/model/frame_rate.hpp"
#include "formats/model/gltf/read/reading.hpp"
#include "formats/model/limits.hpp"

namespace gestura::impl::inline formats::gltf {
namespace {

constexpr float kSplineRate = 60;
constexpr float kMostKeysPerSegment = 120;

/// Those of one animation, by the file's node and the path that they animate.
using Samplers = std::map<std::pair<float, std::string_view>, JsonField>;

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

bool isSpline(const JsonField& sampler) { return sampler["interpolation"].textOr() == "CUBICSPLINE"; }

/// From the `keys` of `sampler`, as they are stored.
template <typename Value>
Curve<Value> straightened(BinaryReader& binary, const JsonField& sampler, Curve<Value> keys) {
  if (!std::ranges::is_sorted(keys.times)) sampler["input"].reject("has key times that go backwards");
  const std::string_view interpolation = sampler["interpolation"].textOr("LINEAR");
  if (keys.values.size() != keys.times.size() * (isSpline(sampler) ? 3 : 1)) {
    sampler.reject(fmt::format("has {} values for {} key times", keys.values.size(), keys.times.size()));
  }
  if (interpolation == "LINEAR") return keys;
  if (interpolation == "STEP") return fromSteps(keys);
  if (!isSpline(sampler)) sampler["interpolation"].reject("must be LINEAR, STEP or CUBICSPLINE");
  const float added = std::min((keys.times.back() - keys.times.front()) * kSplineRate,
                               static_cast<float>(keys.times.size()) * kMostKeysPerSegment);
  binary.spend(sampler, static_cast<std::uint64_t>(added) * (sizeof(Value) + sizeof(float)));
  return fromSpline(keys);
}

template <typename Value>
Curve<Value> readCurve(BinaryReader& binary, const JsonField& sampler) {
  return straightened<Value>(binary, sampler,
                             {binary.floats(sampler["input"], 1), binary.elements<Value>(sampler["output"])});
}

Curve<Quat> readRotations(BinaryReader& binary, const JsonField& sampler) {
  Curve<Vec4> stored = readCurve<Vec4>(binary, sampler);
  Curve<Quat> curve{std::move(stored.times), std::vector<Quat>(stored.values.size())};
  std::ranges::transform(stored.values, curve.values.begin(), toRotation);
  return curve;
}

/// Sets a curve for each morph of `node`.
void readWeights(Reading& reading, const JsonField& sampler, const Model& model, int node,
                 std::map<int, Curve<float>>& curves) {
  const auto first = std::ranges::find(model.morphs, node, &Morph::node);
  const auto count = static_cast<std::size_t>(std::ranges::count(model.morphs, node, &Morph::node));
  if (count == 0) return;
  const std::vector<float> times = reading.binary.floats(sampler["input"], 1);
  const std::vector<float> weights = reading.binary.floats(sampler["output"], 1);
  if (weights.size() != count * times.size() * (isSpline(sampler) ? 3 : 1)) {
    warn(reading.warnings, {},
         sampler.message(fmt::format("has {} weights for {} key times and {} morphs, and is left out",
                                     weights.size(), times.size(), count)));
    return;
  }
  reading.binary.spend(sampler, count * (times.size() * sizeof(float) + sizeof(MorphTrack)));
  for (std::size_t target = 0; target < count; ++target) {
    Curve<float> keys{times};
    for (std::size_t at = target; at < weights.size(); at += count) keys.values.push_back(weights[at]);
    curves[static_cast<int>(first - model.morphs.begin()) + static_cast<int>(target)] =
        straightened(reading.binary, sampler, std::move(keys));
  }
}

/// The sampler that animates `path` of the node that `entry` names. A VRMA's need not be in its scene.
std::optional<JsonField> samplerOf(const Samplers& samplers, const JsonField& entry, std::string_view path) {
  const auto found = samplers.find({entry["node"].numberOr(-1), path});
  return found == samplers.end() ? std::nullopt : std::optional(found->second);
}

/// A VRMA keeps an expression's weight in the X of a node, and the gaze in the rotation of another.
void readVrmaFace(Reading& reading, const Model& model, const Samplers& samplers, FaceTracks& face) {
  const JsonField vrma = reading.root["extensions"]["VRMC_vrm_animation"];
  for (const JsonField& group : {vrma["expressions"]["preset"], vrma["expressions"]["custom"]}) {
    const std::vector<std::string> names = group.keys();
    kExpressionLimit.check(names.size(), {model.file});
    for (const std::string& name : names) {
      const std::optional<JsonField> sampler = samplerOf(samplers, group[name], "translation");
      if (!sampler) continue;
      kNameLimit.check(name.size(), {model.file});
      Curve<Vec3> places = readCurve<Vec3>(reading.binary, *sampler);
      Curve<float> weight{std::move(places.times)};
      for (const Vec3 place : places.values) weight.values.push_back(place.x);
      face.expressions.push_back({name, std::move(weight)});
    }
  }
  if (const auto sampler = samplerOf(samplers, vrma["lookAt"], "rotation"))
    face.gaze = readRotations(reading.binary, *sampler);
}

/// Never inlined, so that bindings/wasm/split.mjs can set it aside.
[[gnu::noinline, gnu::used]] Clip readClip(Reading& reading, const JsonField& animation, const Model& model) {
  std::map<int, NodeTrack> tracks;
  std::map<int, Curve<float>> weights;
  Samplers samplers;
  for (const JsonField& channel : animation["channels"].items()) {
    const JsonField target = channel["target"];
    if (!target["node"]) continue;
    const int node = reading.nodeOf[target["node"].indexIn(reading.root["nodes"])];
    const JsonField sampler = channel["sampler"].lookUp(animation["samplers"]);
    const std::string_view path = target["path"].textOr();
    samplers.insert_or_assign({target["node"].numberOr(-1), path}, sampler);
    if (node == kNoNode) continue;
    if (path == "translation") {
      tracks[node].translation = readCurve<Vec3>(reading.binary, sampler);
    } else if (path == "rotation") {
      tracks[node].rotation = readRotations(reading.binary, sampler);
    } else if (path == "scale") {
      tracks[node].scale = readCurve<Vec3>(reading.binary, sampler);
    } else if (path == "weights") {
      readWeights(reading, sampler, model, node, weights);
    } else if (!target["extensions"]) {
      target["path"].reject(R"(must be "translation", "rotation", "scale" or "weights")");
    }
  }
  Clip clip{.name = std::string(animation["name"].textOr())};
  for (auto& [morph, weight] : weights) clip.face.morphs.push_back({morph, std::move(weight)});
  readVrmaFace(reading, model, samplers, clip.face);
  for (auto& [node, track] : tracks) {
    track.node = node;
    clip.tracks.push_back(std::move(track));
  }
  fitClipToKeys(clip);
  return clip;
}

}  // namespace

void readAnimations(Reading& reading, Model& model) {
  for (const JsonField& animation : reading.root["animations"].items()) {
    Clip clip = readClip(reading, animation, model);
    if (clip.name.empty()) clip.name = fmt::format("animation_{}", model.clips.size());
    kTimeLimit.check(clip.duration, {model.file}, fmt::format("animations[{}]", model.clips.size()));
    model.clips.push_back(std::move(clip));
  }
}

}  // namespace gestura::impl::inline formats::gltf
