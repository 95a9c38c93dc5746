#pragma once

#include "behavior/utterance.hpp"

namespace gestura::impl::inline speech {

/// The lips start to move this long before a sound, and come to rest as long after it.
inline constexpr Seconds kLipReach = 0.12;

/// Adds the mouth at `time` to the visemes of `face`. What it adds sums to at most `weight`.
void addLips(const Utterance& utterance, Seconds time, float weight, FacePose& face);

}  // namespace gestura::impl::inline speech
