#pragma once

#include "capture/input/sighting.hpp"

namespace gestura::impl::inline capture {

/// A hand's unit directions, in the sensor's space.
struct Palm {
  Estimate fingerward;
  Estimate thumbward;
};

/// Joins what hand points and orientations say about the palms. Software differs in how it rolls a joint's
/// axes, so where both exist, the points show how far the orientations can be believed.
class PalmReader {
 public:
  void learn(const Sighting& sighting);
  Palm read(const Sighting& sighting, Side side) const;

 private:
  /// Sums of the cosine and sine of the roll from orientation to points, and of their weights.
  PerSide<Vec3> agreement_{};
};

}  // namespace gestura::impl::inline capture
