#pragma once

#include "capture/input/sighting.hpp"

/// What is supposed of a body where a tracker sees only its head, face or hands.
namespace gestura::impl::inline capture {

/// Gives the sighting an adult's upright trunk, under its head if that has a place. `head` is how that is
/// turned.
void guessTrunk(std::optional<Quat> head, Sighting& sighting);

/// Gives an arm an elbow for its wrist, and if it has no wrist, holds its hand up in front of the chest.
void guessArm(Side side, Vec3 fingerward, Sighting& sighting);

}  // namespace gestura::impl::inline capture
