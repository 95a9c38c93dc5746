#pragma once

#include "capture/filter/spline_fit.hpp"
#include "capture/solve/cues.hpp"

namespace gestura::impl::inline capture {

/// Recordings are solved at this many frames a second.
inline constexpr float kSolveRate = 60;

/// The median distance of a tracked sample from the line between its neighbours.
float jitterOf(std::span<const CueSample> samples);

/// `count` frames of one cue from time 0, without lag. `samples` has one entry for each sighting, in order.
/// `noise` is the device's.
std::vector<Estimate> smoothCue(const CueTraits& traits, std::vector<CueSample> samples, std::size_t count,
                                float noise);

}  // namespace gestura::impl::inline capture
