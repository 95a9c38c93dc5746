#pragma once

#include <map>
#include <vector>

#include "gesture/planner.hpp"

namespace gestura::impl {

enum class PhaseKind : std::uint8_t { Preparation, Hold, Stroke, Transition, Retraction };

struct ArmPhase {
  PhaseKind kind;
  Seconds start;
  Seconds end;
  int cue;  ///< Its id. A transition belongs to the gesture that it leads to.
};

/// What each arm does, in order of time.
PerSide<std::vector<ArmPhase>> armPhases(const Planner& planner);

/// The sync points, as performed and by cue id, of the gestures that are not over by `since`. Next to a
/// transition, the earlier gesture relaxes and the later one starts as the hand leaves, and the earlier one
/// ends as it arrives.
std::map<int, SyncTimes> performedTimes(const Planner& planner, Seconds since);

}  // namespace gestura::impl
