#pragma once

#include "capture/calibrate/footing.hpp"

namespace gestura::impl::inline capture {

/// Pins each end of each foot for as long as it stays within `leeway` metres of one place near the floor.
/// `frames` are kSolveRate a second.
void pinFeet(const Body& body, float leeway, std::span<Footing> frames);

/// From 0 to 1: how far the legs' lengths wander, beyond the ankles' `jitter`. Such a tracker also misplaces
/// the feet.
float footDoubt(std::span<const Sighting> sightings, float jitter);

/// The true vertical in the sensor's space: the one that `setup` took from the performer's posture, corrected
/// as far as the places where the feet came down are spread over the floor.
Vec3 upFromFootprints(std::span<const Sighting> sightings, const Setup& setup);

}  // namespace gestura::impl::inline capture
