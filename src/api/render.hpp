#pragma once

#include "api/footage.hpp"
#include "frame/performer.hpp"

namespace gestura::impl {

/// The first `duration` of what a retired `performer` has planned. Frames are posed as they are read.
Footage footageOf(const std::shared_ptr<const Performer>& performer, Seconds duration, double fps,
                  std::string name);

/// What Animation::render holds.
Footage renderFootage(const gestura::Repertoire& repertoire, const std::vector<TimedScript>& scripts,
                      const RenderOptions& options);

}  // namespace gestura::impl
