#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "behavior/utterance.hpp"
#include "gesture/plan/warp.hpp"

namespace gestura::impl::inline speech {

/// A shorter silence is the closure of a consonant.
inline constexpr Seconds kShortestPause = 0.12;

/// Estimated words, shared out among the stretches so that the pace is even and the pauses fall on
/// punctuation where they can. There must be a stretch.
Utterance fitToStretches(std::string_view text, std::span<const Interval> stretches);

}  // namespace gestura::impl::inline speech
