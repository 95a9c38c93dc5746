#include "formats/model/assimp/fbx_pivots.hpp"

namespace gestura::impl::inline formats {
namespace {

/// The helpers that make up `node`'s transform, outermost first. Geometric ones move only its mesh.
std::vector<int> chainOf(const Skeleton& split, int node) {
  const std::string prefix = split.nodes[node].name + std::string(kPivotMark);
  std::vector<int> chain;
  for (int link = split.nodes[node].parent; link != kNoNode && split.nodes[link].name.starts_with(prefix);
       link = split.nodes[link].parent) {
    if (!split.nodes[link].name.starts_with(prefix + "Geometric")) chain.insert(chain.begin(), link);
  }
  return chain;
}

/// Samples the chain at every key of its links. Nothing if none has any.
std::optional<NodeTrack> foldChain(const Skeleton& split, const Clip& clip, std::span<const int> chain) {
  Skeleton links;
  Clip motion;
  std::vector<float> times;
  for (const int link : chain) {
    links.nodes.push_back({.parent = links.size() - 1, .rest = split.nodes[link].rest});
    const auto track = std::ranges::find(clip.tracks, link, &NodeTrack::node);
    if (track == clip.tracks.end()) continue;
    motion.tracks.emplace_back(*track).node = links.size() - 1;
    for (const auto* keys : {&track->translation.times, &track->rotation.times, &track->scale.times}) {
      times.insert(times.end(), keys->begin(), keys->end());
    }
  }
  if (times.empty()) return std::nullopt;
  std::ranges::sort(times);
  times.erase(std::unique(times.begin(), times.end()), times.end());
  NodeTrack folded{.translation = {times}, .rotation = {times}, .scale = {times}};
  for (const float time : times) {
    const Transform local = toTransform(worldMatrices(links, samplePose(links, motion, time)).back());
    folded.translation.values.push_back(local.translation);
    folded.rotation.values.push_back(local.rotation);
    folded.scale.values.push_back(local.scale);
  }
  return folded;
}

}  // namespace

std::vector<Clip> foldPivots(const Model& split, const Skeleton& skeleton) {
  std::vector<Clip> clips;
  for (const Clip& source : split.clips) {
    Clip& clip = clips.emplace_back(Clip{source.name, source.duration, source.frameRate});
    clip.face = source.face;
    for (int node = 0; node < skeleton.size(); ++node) {
      const int twin = split.skeleton.find(skeleton.nodes[node].name);
      if (twin == kNoNode) continue;
      // A track on the node itself is already its whole transform.
      const auto own = std::ranges::find(source.tracks, twin, &NodeTrack::node);
      std::optional<NodeTrack> track = own != source.tracks.end()
                                           ? *own
                                           : foldChain(split.skeleton, source, chainOf(split.skeleton, twin));
      if (track) clip.tracks.emplace_back(std::move(*track)).node = node;
    }
  }
  return clips;
}

}  // namespace gestura::impl::inline formats
