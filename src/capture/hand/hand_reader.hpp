#pragma once

#include "capture/hand/finger_angles.hpp"
#include "capture/input/sighting.hpp"

namespace gestura::impl::inline capture {

/// Reads one person's hands, frame after frame. `device` outlives it.
class HandReader {
 public:
  explicit HandReader(const Device& device) : device_(&device) {}

  /// Gives each hand of the sighting's frame to the arm that it belongs to, whatever the tracker called it,
  /// and settles that arm's palm in `sighting`. Allocates nothing.
  PerSide<std::optional<FingerAngles>> read(Sighting& sighting);

 private:
  struct Hand {
    HandPoints points;
    PalmAxes palm;
    float leftness;
  };

  struct LastPalm {
    PalmAxes palm;
    Seconds time;
  };

  std::optional<Hand> handIn(const Sighting& sighting, Side label) const;
  const PalmAxes* recentPalm(Side side, Seconds time) const;
  float misfit(const Hand& hand, Side side, const Sighting& sighting) const;
  void settleArm(const Hand* hand, Side side, Sighting& sighting) const;

  const Device* device_;
  PerSide<std::optional<LastPalm>> last_;
};

}  // namespace gestura::impl::inline capture
