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

/// The same for a quantity that is given one `cutoff`, in hertz. All its samples are seen. With `spikes`,
/// each gives way to the median of it and its neighbours.
std::vector<Vec3> smoothEvenly(std::vector<CueSample> samples, float cutoff, bool spikes, std::size_t count);

/// For each of `count` frames, 1 unless the samples have gone unseen for a while.
std::vector<float> presenceOf(std::span<const CueSample> samples, std::size_t count);

}  // namespace gestura::impl::inline capture
