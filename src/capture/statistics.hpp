#pragma once

#include <optional>
#include <span>
#include <vector>

#include "capture/input/sighting.hpp"

namespace gestura::impl::inline capture {

/// The value that `share` of the `values` lie below; 0 if there are none. Reorders them.
inline float quantile(std::span<float> values, float share) {
  if (values.empty()) return 0;
  const auto place = values.begin() + std::lround(share * static_cast<float>(values.size() - 1));
  std::ranges::nth_element(values, place);
  return *place;
}

/// Medians of what sightings show. It allocates nothing for as many sightings as it has room for.
class Survey {
 public:
  explicit Survey(std::size_t room = 0) { values_.reserve(room); }

  /// Axis by axis, of the Estimates that `measure` gives, leaving out those trusted less than `least`.
  template <typename Measure>
  std::optional<Vec3> median(std::span<const Sighting> sightings, Measure measure, float least = 1) {
    Vec3 result(0);
    for (int axis = 0; axis < 3; ++axis) {
      values_.clear();
      for (const Sighting& sighting : sightings) {
        if (const Estimate estimate = measure(sighting); estimate.trust >= least)
          values_.push_back(estimate.value[axis]);
      }
      if (values_.empty()) return std::nullopt;
      result[axis] = quantile(values_, 0.5F);
    }
    return result;
  }

  /// Of the X of the tracked estimates.
  template <typename Measure>
  std::optional<float> level(std::span<const Sighting> sightings, float share, Measure measure) {
    values_.clear();
    for (const Sighting& sighting : sightings) {
      if (const Estimate estimate = measure(sighting); estimate.tracked())
        values_.push_back(estimate.value.x);
    }
    return values_.empty() ? std::nullopt : std::optional(quantile(values_, share));
  }

 private:
  std::vector<float> values_;
};

}  // namespace gestura::impl::inline capture
