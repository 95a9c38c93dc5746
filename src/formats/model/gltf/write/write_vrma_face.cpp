#include "formats/model/gltf/write/write_vrma_face.hpp"

#include "body/ik/bearing.hpp"

namespace gestura::impl::inline formats::gltf {
namespace {

FaceRig rigOfAnyVrm() {
  Model anyVrm;
  for (const std::string_view name : kPresets) anyVrm.expressions.push_back({std::string(name)});
  return {anyVrm, {}};
}

}  // namespace

VrmaFace::VrmaFace(const FaceMotion& face) : face_(face) {
  if (!face.moves()) return;
  if (!face.rig->hasExpressions()) {
    presets_.emplace(rigOfAnyVrm());
    names_.assign(kPresets.begin(), kPresets.end());
  }
  for (const FaceChannel& channel : rig().channels()) {
    if (channel.isExpression()) names_.push_back(channel.name);
  }
  if (face.curves != nullptr) {
    for (const auto& entry : face.curves->expressions) names_.push_back(entry.first);
  }
  // VRM 0.x lets names repeat.
  std::ranges::sort(names_);
  names_.erase(std::unique(names_.begin(), names_.end()), names_.end());
  for (const FaceChannel& channel : rig().channels())
    slots_.push_back(channel.isExpression() ? slotOf(channel.name) : names_.size());

  std::vector<bool> moves(names_.size());
  face.frames->forEach([&](std::size_t frame, const Pose&, const FacePose& pose) {
    const std::vector<float> weights = weigh(frame, pose);
    for (std::size_t slot = 0; slot < moves.size(); ++slot) moves[slot] = moves[slot] || weights[slot] != 0;
    looks_ = looks_ || (!face.mask.eyes && gazeOf(pose) != Vec2(0));
  });
  for (std::size_t slot = 0; slot < moves.size(); ++slot) {
    // Only lookAt may move these.
    if (moves[slot] && std::ranges::count(kLookPresets, names_[slot]) == 0) moving_.push_back(slot);
  }
}

std::size_t VrmaFace::slotOf(std::string_view name) const {
  return static_cast<std::size_t>(std::lower_bound(names_.begin(), names_.end(), name) - names_.begin());
}

std::vector<float> VrmaFace::weigh(std::size_t frame, const FacePose& pose) const {
  std::vector<float> channels(slots_.size()), weights(names_.size() + 1);
  FaceMotion{&rig(), face_.frames, face_.mask}.weigh(frame, pose, channels);
  for (std::size_t i = 0; i < slots_.size(); ++i)
    weights[slots_[i]] = std::max(weights[slots_[i]], channels[i]);
  if (presets_) {
    // Many VRMs can only blink with both eyes, so what the eyes have in common goes there.
    float &left = weights[slotOf("blinkLeft")], &right = weights[slotOf("blinkRight")];
    const float both = weights[slotOf("blink")] = std::min(left, right);
    left -= both;
    right -= both;
  }
  if (face_.curves != nullptr) {
    for (const auto& [name, kept] : face_.curves->expressions)
      weights[slotOf(name)] = saturate(weights[slotOf(name)] + kept[frame]);
  }
  return weights;
}

std::vector<int> VrmaFace::addNodes(Skeleton& skeleton, Json& extension) const {
  const auto addNode = [&](const std::string& name) {
    skeleton.nodes.push_back({.name = name});
    return skeleton.size() - 1;
  };
  std::vector<int> dials;
  for (const std::size_t slot : moving_) {
    const char* kind = std::ranges::count(kPresets, names_[slot]) > 0 ? "preset" : "custom";
    extension["expressions"][kind][names_[slot]]["node"] = dials.emplace_back(addNode(names_[slot]));
  }
  if (looks_) extension["lookAt"]["node"] = addNode("lookAt");
  return dials;
}

void VrmaFace::place(std::size_t frame, const FacePose& pose, std::span<Transform> nodes) const {
  if (nodes.empty()) return;
  const std::vector<float> weights = weigh(frame, pose);
  for (std::size_t i = 0; i < moving_.size(); ++i) nodes[i] = {kX * weights[moving_[i]]};
  if (looks_) nodes.back() = {.rotation = turnTo(gazeOf(pose))};
}

}  // namespace gestura::impl::inline formats::gltf
