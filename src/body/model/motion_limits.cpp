#include "body/model/motion_limits.hpp"

#include <fmt/core.h>

namespace gestura::impl::inline body {
namespace {

/// The largest components that a node's transform ever has.
struct Extremes {
  Vec3 translation;
  Vec3 scale;
};

void widen(Vec3& extreme, const std::vector<Vec3>& values) {
  for (const Vec3& value : values) extreme = glm::max(extreme, glm::abs(value));
}

void checkNameLength(const std::string& name, const std::string& file) {
  if (!kNameLimit.allows(name.size())) kNameLimit.refuse({file}, "\"" + name.substr(0, 40) + "...\"");
}

}  // namespace

void checkLength(double seconds, std::size_t frames, const Location& where) {
  kTimeLimit.check(seconds, where, "the motion");
  kPauseLimit.check(seconds - static_cast<double>(frames), where,
                    fmt::format("the motion, with {} frames in {:.0f} s,", frames, seconds));
}

void checkBakedLength(double seconds, double fps, const Skeleton& skeleton, const std::string& file,
                      double most) {
  const double longest = most / (fps * skeleton.size());
  if (seconds <= longest) return;
  fail({file},
       fmt::format(
           "the animation would last {:.0f} s; the limit for this rig at {} frames a second is {:.0f} s",
           seconds, fps, longest));
}

void checkRange(const Skeleton& skeleton, std::span<const Clip> clips, const std::string& file) {
  std::vector<Extremes> extremes;
  extremes.reserve(skeleton.nodes.size());
  for (const Node& node : skeleton.nodes)
    extremes.push_back({glm::abs(node.rest.translation), glm::abs(node.rest.scale)});
  for (const Clip& clip : clips) {
    for (const NodeTrack& track : clip.tracks) {
      widen(extremes[track.node].translation, track.translation.values);
      widen(extremes[track.node].scale, track.scale.values);
    }
  }
  const auto largest = [](Vec3 v) { return std::max({v.x, v.y, v.z}); };
  std::vector<float> reaches(extremes.size());
  std::vector<float> scales(extremes.size());
  for (int node = 0; node < skeleton.size(); ++node) {
    const int parent = skeleton.nodes[node].parent;
    const float scaleAbove = parent == kNoNode ? 1 : scales[parent];
    reaches[node] =
        (parent == kNoNode ? 0 : reaches[parent]) + scaleAbove * largest(extremes[node].translation);
    scales[node] = scaleAbove * largest(extremes[node].scale);
    if (!kCoordinateLimit.allows(reaches[node]) || !kCoordinateLimit.allows(scales[node]))
      kCoordinateLimit.refuse({file}, "\"" + skeleton.label(node) + "\"");
  }
}

void checkModel(const Model& model) {
  const Location where{model.file};
  kNodeLimit.check(model.skeleton.size(), where);
  std::vector<int> depths;
  depths.reserve(model.skeleton.nodes.size());
  for (const Node& node : model.skeleton.nodes) {
    depths.push_back(node.parent == kNoNode ? 1 : depths[node.parent] + 1);
    kNodeDepthLimit.check(depths.back(), where);
    checkNameLength(node.name, model.file);
  }
  kSkinLimit.check(model.skins.size(), where);
  kMorphLimit.check(model.morphs.size(), where);
  for (const Morph& morph : model.morphs) checkNameLength(morph.name, model.file);
  for (const Expression& expression : model.expressions) checkNameLength(expression.name, model.file);
  checkRange(model.skeleton, model.clips, model.file);
}

}  // namespace gestura::impl::inline body
