#pragma once

#include "audio/listener.hpp"
#include "gesture/plan/warp.hpp"

namespace gestura::impl::inline audio {

/// A shorter silence lies within a phrase.
inline constexpr Seconds kPhrasePause = 0.2;

/// Sounds come in order. One that follows no pause lengthens the last stretch.
inline void addSound(Interval sound, Seconds shortestPause, std::vector<Interval>& stretches) {
  if (stretches.empty() || sound.start >= stretches.back().end + shortestPause) stretches.push_back(sound);
  stretches.back().end = std::max(stretches.back().end, sound.end);
}

/// Between pauses, where a pause is frames that fail `isSound`.
template <typename Test>
std::vector<Interval> stretchesOf(std::span<const HeardFrame> frames, Test isSound) {
  std::vector<Interval> stretches;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    if (isSound(frames[i])) addSound({startOfFrame(i), startOfFrame(i + 1)}, kPhrasePause, stretches);
  }
  return stretches;
}

}  // namespace gestura::impl::inline audio
