#pragma once

#include <algorithm>
#include <cstddef>

namespace gestura::impl::inline formats::gltf {

/// A frame after `from` and up to `last`, as late as a quick search finds, for which `fits(frame)` holds. The
/// very next frame is taken to fit.
std::size_t farthestFit(std::size_t from, std::size_t last, const auto& fits) {
  std::size_t good = from + 1, bad = last + 1;
  for (std::size_t step = 1; good + 1 < bad; step *= 2) {
    const std::size_t tried = bad > last ? std::min(good + step, last) : (good + bad) / 2;
    (fits(tried) ? good : bad) = tried;
  }
  return good;
}

/// The value for a key at `to`, whose line from `start` at `from` passes through the curve `at(frame)`. A key
/// on the curve itself would leave all the error on one side of it, and so need a shorter line.
template <typename Value>
Value endOfLine(Value start, std::size_t from, std::size_t to, const auto& at) {
  Value sum(0);
  float weight = 0;
  for (std::size_t frame = from + 1; frame <= to; ++frame) {
    const float share = static_cast<float>(frame - from) / static_cast<float>(to - from);
    sum += share * (at(frame) - start);
    weight += share * share;
  }
  return start + sum / weight;
}

}  // namespace gestura::impl::inline formats::gltf
