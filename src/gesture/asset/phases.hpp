#pragma once

#include "body/model/clip.hpp"
#include "body/retarget/human_motion.hpp"
#include "core/diagnostics.hpp"
#include "gesture/asset/sync.hpp"

namespace gestura::impl::inline gesture {

/// Finds the sync points of one gesture from the motion of the hands or, if they are still, of the head.
/// Given the `stroke`, it finds the other points around it.
SyncTimes detectPhases(const HumanMotion& motion, std::optional<Seconds> stroke = std::nullopt);

/// A clip's marks, made usable: in order and within the clip. What is missing or all zero is left unset.
/// Gives at most one warning.
FixedTimes checkedMarks(const Clip& clip, const Location& where, const WarningHandler& warnings);

/// `marks`, with detected points in the gaps.
SyncTimes completeMarks(const FixedTimes& marks, const HumanMotion& motion);

}  // namespace gestura::impl::inline gesture
