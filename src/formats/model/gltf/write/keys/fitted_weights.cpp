#include "formats/model/gltf/write/keys/fitted_weights.hpp"

#include "formats/model/gltf/write/keys/fitted_line.hpp"

namespace gestura::impl::inline formats::gltf {
namespace {

/// A zero takes no room in the file.
float zeroIfFaint(float weight) { return std::abs(weight) < kWeightTolerance / 2 ? 0 : weight; }

}  // namespace

FittedWeights::FittedWeights(std::vector<float> rest, const MorphHolders& holders,
                             const std::shared_ptr<Spool>& spool)
    : rest_(std::move(rest)) {
  for (const MorphHolder& holder : holders)
    channels_.push_back({{holder.node, KeyTrack::kWeights, Tape(spool)}, holder});
}

void FittedWeights::add(std::span<const float> weights) {
  constexpr std::size_t kWindow = 256;
  for (Channel& channel : channels_)
    channel.leavesRest =
        channel.leavesRest || !std::ranges::equal(channel.holder.own(weights), channel.holder.own(rest_));
  window_.emplace_back(weights.begin(), weights.end());
  if (window_.size() < kWindow) return;
  for (Channel& channel : channels_) fit(channel);
  window_.erase(window_.begin(), window_.end() - 1);
  first_ += kWindow - 1;
}

std::vector<KeyTrack> FittedWeights::finish() {
  std::vector<KeyTrack> tracks;
  for (Channel& channel : channels_) {
    if (!channel.leavesRest) continue;
    fit(channel);
    tracks.push_back(std::move(channel.track));
  }
  return tracks;
}

void FittedWeights::fit(Channel& channel) const {
  const auto keyOn = [&](std::size_t frame) {
    std::vector<float> key;
    std::ranges::transform(channel.holder.own(window_[frame]), std::back_inserter(key), zeroIfFaint);
    return key;
  };
  const auto addKey = [&](std::size_t frame, std::vector<float> key) {
    channel.last = std::move(key);
    channel.track.frames.push_back(static_cast<std::uint32_t>(first_ + frame));
    channel.track.values.addAll(std::span(channel.last));
  };
  if (channel.track.frames.empty()) addKey(0, keyOn(0));
  const std::size_t last = window_.size() - 1;
  for (std::size_t from = 0; from < last;) {
    std::vector<float> end, trial(channel.last.size());
    const std::size_t to = farthestFit(from, last, [&](std::size_t tried) {
      for (std::size_t morph = 0; morph < trial.size(); ++morph) {
        const auto at = [&](std::size_t frame) { return window_[frame][channel.holder.firstMorph + morph]; };
        const float start = channel.last[morph];
        // Beyond 0 or 1 a morph would be seen to overshoot.
        const bool isFree = tried < last && zeroIfFaint(at(tried)) > 0 && at(tried) < 1;
        trial[morph] = zeroIfFaint(isFree ? saturate(endOfLine(start, from, tried, at)) : at(tried));
        const float slope = (trial[morph] - start) / static_cast<float>(tried - from);
        for (std::size_t frame = from + 1; frame <= tried; ++frame) {
          if (std::abs(start + slope * static_cast<float>(frame - from) - at(frame)) > kWeightTolerance)
            return false;
        }
      }
      end = trial;
      return true;
    });
    addKey(to, to == from + 1 ? keyOn(to) : std::move(end));
    from = to;
  }
}

}  // namespace gestura::impl::inline formats::gltf
