#pragma once

#include "frame/performer.hpp"
#include "gestura/animation.hpp"

namespace gestura::impl {

/// Sends `scripts`, which are in order of time, as much later as begins their speech at the lead-in of
/// `settings`. Nothing is sent sooner, since a script's times are kept.
void waitForLeadIn(std::vector<TimedScript>& scripts, const std::shared_ptr<const Repertoire>& repertoire,
                   const CharacterSettings& settings);

/// Warns if the speech of `plan` begins at another time.
void checkLeadIn(const Plan& plan, const ClipSettings& clip, const WarningHandler& onWarning);

}  // namespace gestura::impl
