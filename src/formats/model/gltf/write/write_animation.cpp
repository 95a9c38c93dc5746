#include <map>
#include <numeric>

#include "formats/model/gltf/write/writing.hpp"

namespace gestura::impl::inline formats::gltf {
namespace {

/// True within the rounding of a few float operations.
template <typename Vector>
bool allNear(const std::vector<Vector>& values, Vector reference) {
  const float tolerance = 1e-6F * std::max(1.0F, glm::length(reference));
  return std::ranges::all_of(values,
                             [&](Vector value) { return glm::distance(value, reference) <= tolerance; });
}

class AnimationWriter {
 public:
  AnimationWriter(Document& document, const Skeleton& skeleton, const BakedMotion& motion,
                  const NodeIndices& nodes)
      : document_(document), skeleton_(skeleton), motion_(motion), nodes_(nodes) {}

  Json write(int anchor, std::span<const WeightTrack> weights) {
    for (int node = 0; node < skeleton_.size(); ++node) {
      const Transform& rest = skeleton_.nodes[node].rest;
      addIfMoved(node, "translation", vectors(node, &Transform::translation), rest.translation);
      addIfMoved(node, "rotation", rotations(node), toComponents(glm::normalize(rest.rotation)));
      addIfMoved(node, "scale", vectors(node, &Transform::scale), rest.scale);
    }
    for (const WeightTrack& track : weights) addWeights(track);
    if (channels_.empty()) addChannel(anchor, "rotation", rotations(anchor));
    return {{"name", motion_.name.empty() ? "motion" : motion_.name},
            {"channels", std::move(channels_)},
            {"samplers", std::move(samplers_)}};
  }

 private:
  std::vector<Vec3> vectors(int node, Vec3 Transform::* property) const {
    std::vector<Vec3> values;
    values.reserve(motion_.frames.size());
    for (const Pose& pose : motion_.frames) values.push_back(pose[node].*property);
    return values;
  }

  /// Each on the same side as the one before, starting from the rest rotation.
  std::vector<Vec4> rotations(int node) const {
    std::vector<Vec4> values;
    values.reserve(motion_.frames.size());
    Vec4 previous = toComponents(skeleton_.nodes[node].rest.rotation);
    for (const Pose& pose : motion_.frames) {
      const Vec4 value = toComponents(glm::normalize(pose[node].rotation));
      previous = glm::dot(value, previous) < 0 ? -value : value;
      values.push_back(previous);
    }
    return values;
  }

  /// Tracks with keys at the same frames share it.
  int timesAccessor(const std::vector<std::size_t>& frames) {
    if (const auto known = times_.find(frames); known != times_.end()) return known->second;
    std::vector<float> times;
    times.reserve(frames.size());
    for (const std::size_t frame : frames) times.push_back(static_cast<float>(motion_.timeOf(frame)));
    const int accessor = document_.addAccessor(times, "SCALAR");
    document_.at("accessors", accessor).update({{"min", {times.front()}}, {"max", {times.back()}}});
    return times_[frames] = accessor;
  }

  template <typename Vector>
  void addIfMoved(int node, const char* path, std::vector<Vector> values, Vector rest) {
    if (!allNear(values, rest)) addChannel(node, path, std::move(values));
  }

  template <typename Vector>
  void addChannel(int node, const char* path, std::vector<Vector> values) {
    std::vector<std::size_t> frames(values.size());
    std::iota(frames.begin(), frames.end(), 0);
    if (values.size() > 2 && allNear(values, values[0])) {
      frames = {0, values.size() - 1};
      values = {values[0], values[0]};
    }
    addChannel(nodes_[node], path, frames,
               document_.addAccessor(values, Vector::length() == 3 ? "VEC3" : "VEC4"));
  }

  void addWeights(const WeightTrack& track) {
    addChannel(track.node, "weights", track.frames, document_.addAccessor(track.weights, "SCALAR"));
  }

  /// `target` is a node of the document. Once animated, it may not have a matrix.
  void addChannel(int target, const char* path, const std::vector<std::size_t>& frames, int output) {
    channels_.push_back({{"sampler", samplers_.size()}, {"target", {{"node", target}, {"path", path}}}});
    samplers_.push_back({{"input", timesAccessor(frames)}, {"output", output}});
    Json& entry = document_.at("nodes", target);
    if (entry.contains("matrix"))
      setTransform(entry, skeleton_.nodes[std::ranges::find(nodes_, target) - nodes_.begin()].rest);
  }

  Document& document_;
  const Skeleton& skeleton_;
  const BakedMotion& motion_;
  const NodeIndices& nodes_;
  std::map<std::vector<std::size_t>, int> times_;
  Json channels_;
  Json samplers_;
};

}  // namespace

void writeAnimation(Document& document, const Skeleton& skeleton, const BakedMotion& motion,
                    const NodeIndices& nodes, int anchor, std::span<const WeightTrack> weights) {
  document.add("animations", AnimationWriter(document, skeleton, motion, nodes).write(anchor, weights));
  auto& animations = document.json()["animations"].get_ref<Json::array_t&>();
  std::rotate(animations.begin(), animations.end() - 1, animations.end());
}

}  // namespace gestura::impl::inline formats::gltf
