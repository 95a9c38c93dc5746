#pragma once

#include "frame/goals.hpp"
#include "schedule/tracks/demeanor.hpp"
#include "schedule/tracks/tracks.hpp"

namespace gestura::impl::inline frame {

/// Adds the speaker's trunk, head and eyes to `goals`, which has all else. Allocates nothing.
void addSpeaker(const Tracks& tracks, const Demeanor& demeanor, Seconds time, const BaseLayer::Shares& shares,
                float gazing, Goals& goals);

}  // namespace gestura::impl::inline frame
