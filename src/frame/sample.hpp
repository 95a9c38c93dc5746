#pragma once

#include "frame/goals.hpp"
#include "schedule/context.hpp"
#include "schedule/tracks/demeanor.hpp"
#include "schedule/tracks/tracks.hpp"

/// These allocate nothing and take no lock.
namespace gestura::impl::inline frame {

void sample(const Tracks& tracks, const Demeanor& demeanor, const Context& context, Seconds time,
            bool withEyes, Goals& goals);

/// `goals` are solved, and give where the eyes look.
FacePose sampleFace(const Tracks& tracks, const Demeanor& demeanor, Seconds time, const Goals& goals);

}  // namespace gestura::impl::inline frame
