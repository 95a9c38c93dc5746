#include "formats/model/gltf/write/keys/every_frame.hpp"

namespace gestura::impl::inline formats::gltf {

EveryPose::EveryPose(const Animated& actor, const std::shared_ptr<Spool>& spool) {
  const Skeleton& skeleton = actor.skeleton;
  for (int node = 0; node < skeleton.size(); ++node) {
    for (const KeyTrack::Path path : KeyTrack::kNodePaths)
      channels_.push_back({{node, path, Tape(spool)}, valueOf(skeleton.nodes[node].rest, path)});
  }
}

void EveryPose::add(std::span<const Transform> pose) {
  for (Channel& channel : channels_) {
    const KeyTrack::Path path = channel.track.path;
    add(channel, besides(channel.last, valueOf(pose[channel.track.node], path), path));
  }
  ++frames_;
}

void EveryPose::add(Channel& channel, Vec4 value) const {
  if (frames_ == 0) channel.first = value;
  if (value != channel.last) {
    channel.leavesRest = channel.leavesRest || !isRoundingOf(value, channel.rest);
    channel.leavesFirst = channel.leavesFirst || !isRoundingOf(value, channel.first);
    channel.last = value;
  }
  if (!channel.isTaped && channel.leavesFirst) {
    for (std::size_t frame = 0; frame < frames_; ++frame) channel.track.add(channel.first);
    channel.isTaped = true;
  }
  if (channel.isTaped) channel.track.add(value);
}

std::vector<KeyTrack> EveryPose::finish() {
  std::vector<KeyTrack> tracks;
  for (Channel& channel : channels_) {
    if (!channel.leavesRest) continue;
    if (!channel.isTaped) channel.track.hold(channel.first, frames_);
    tracks.push_back(std::move(channel.track));
  }
  return tracks;
}

EveryWeight::EveryWeight(std::vector<float> rest, const MorphHolders& holders,
                         const std::shared_ptr<Spool>& spool)
    : rest_(std::move(rest)) {
  for (const MorphHolder& holder : holders)
    channels_.push_back({{holder.node, KeyTrack::kWeights, Tape(spool)}, holder});
}

void EveryWeight::add(std::span<const float> weights) {
  for (Channel& channel : channels_) {
    const auto isAsIn = [&](std::span<const float> one, std::span<const float> other) {
      return std::ranges::equal(channel.holder.own(one), channel.holder.own(other));
    };
    channel.leavesRest = channel.leavesRest || !isAsIn(weights, rest_);
    if (frames_ == 1 || (frames_ > 1 && !(isAsIn(latest_, before_) && isAsIn(latest_, weights))))
      addKey(channel);
  }
  before_.swap(latest_);
  latest_.assign(weights.begin(), weights.end());
  ++frames_;
}

void EveryWeight::addKey(Channel& channel) const {
  channel.track.frames.push_back(frames_ - 1);
  channel.track.values.addAll(channel.holder.own(latest_));
}

std::vector<KeyTrack> EveryWeight::finish() {
  std::vector<KeyTrack> tracks;
  for (Channel& channel : channels_) {
    if (!channel.leavesRest) continue;
    addKey(channel);
    tracks.push_back(std::move(channel.track));
  }
  return tracks;
}

}  // namespace gestura::impl::inline formats::gltf
