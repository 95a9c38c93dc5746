#pragma once

#include <span>

#include "capture/input/sighting.hpp"

namespace gestura::impl::inline capture {

/// Undoes front-back flips. Of all ways to read the frames, it takes the one with the fewest impossible turns
/// that overrules the tracker for the least time.
void undoFlips(std::span<Sighting> sightings);

/// The same, as frames come. It gives way to a tracker that insists.
class FlipGuard {
 public:
  void check(Sighting& sighting);

 private:
  std::optional<Vec3> leftward_;
  Seconds time_ = 0;
  Seconds agreed_ = 0;  ///< When the tracker was last taken at its word.
  Seconds since_ = 0;   ///< When the present way round was taken up.
};

}  // namespace gestura::impl::inline capture
