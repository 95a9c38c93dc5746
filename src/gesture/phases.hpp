#pragma once

#include "body/clip.hpp"
#include "body/human_motion.hpp"
#include "core/diagnostics.hpp"
#include "gesture/sync.hpp"

namespace gestura::impl {

/// Each frame's wrist, in the chest's frame.
std::vector<Vec3> wristPath(const HumanMotion& motion, Side side);

/// Finds the sync points from the motion of the busier wrist alone.
SyncTimes detectPhases(const HumanMotion& motion);

/// A clip's marks, made usable: in order and within the clip. What is missing or all zero is left unset.
/// Gives at most one warning.
FixedTimes checkedMarks(const Clip& clip, const Location& where, const WarningHandler& warnings);

/// `marks`, with detected points in the gaps.
SyncTimes completeMarks(const FixedTimes& marks, const HumanMotion& motion);

}  // namespace gestura::impl
