#pragma once

#include "capture/calibrate/bone_lengths.hpp"

namespace gestura::impl::inline capture {

// A phantom is a body that a tracker makes up out of furniture or of nothing. Its proportions are no
// person's, and they keep changing. Speed is no sign of one, and neither are odd proportions that last, such
// as an avatar's.

/// Compares one body's frames with a person, in either order of time.
class Implausibility {
 public:
  /// Mostly under 0.15 for a person, and about 0.3 for a phantom. The first frame is judged by its
  /// proportions.
  float of(const BoneLengths& lengths, Seconds time);

 private:
  BoneLengths recent_;
  std::optional<Seconds> time_;
};

/// Drops the stretches of one body's sightings that show a phantom.
void dropPhantoms(std::vector<Sighting>& sightings);

/// The same, as frames come.
class PhantomGuard {
 public:
  /// Whether the frame shows a person, and not one who collapses for a frame.
  bool admits(const BoneLengths& lengths, Seconds time);

  /// Whether the body has lately been a phantom.
  bool suspects() const;

 private:
  Implausibility implausibility_;
  Seconds time_ = 0;
  Seconds since_ = 0;  ///< When the present run of frames began.
  float frames_ = 0;   ///< In that run.
  float suspicion_ = 0;
  bool believes_ = false;
};

}  // namespace gestura::impl::inline capture
