#pragma once

#include <span>
#include <vector>

#include "core/math.hpp"

namespace gestura::impl::inline capture {

struct CueSample {
  Seconds time;
  Vec3 value;
  float trust;  ///< The share of the cutoff that applies around it.
};

/// A smoothing spline through unevenly spaced `samples`, as `count` frames at `rate` from time 0. It halves a
/// wave of `cutoff` hertz and delays none. It bridges a short gap, and waits through a long one until its
/// end. There is at least one sample.
std::vector<Vec3> fitSpline(std::span<const CueSample> samples, float cutoff, std::size_t count, float rate);

}  // namespace gestura::impl::inline capture
