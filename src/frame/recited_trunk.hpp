#pragma once

#include "frame/goals.hpp"
#include "schedule/tracks/tracks.hpp"

namespace gestura::impl::inline frame {

/// Takes the made-up `carriage` to the speaker's recorded one, and gives `goals` what a Carriage cannot say
/// of the pelvis. Returns the recording's share, in which trunk and arms have followed each other already.
float addRecitedTrunk(const Tracks& tracks, Seconds time, const BaseLayer::Shares& shares,
                      const PartWeights& weights, Carriage& carriage, Goals& goals);

}  // namespace gestura::impl::inline frame
