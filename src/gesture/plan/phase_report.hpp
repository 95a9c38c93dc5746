#pragma once

#include <vector>

#include "gesture/plan/planner.hpp"

namespace gestura::impl::inline gesture {

enum class PhaseKind : std::uint8_t { Preparation, Hold, Stroke, Transition, Retraction };

struct ArmPhase {
  PhaseKind kind;
  Seconds start;
  Seconds end;
  int cue;  ///< Its id. A transition belongs to the gesture that it leads to.
};

/// What each arm does, in order of time.
PerSide<std::vector<ArmPhase>> armPhases(const Planner& planner);

/// See Performed.
SyncTimes performedTimes(const Planner& planner, const Cue& cue);

}  // namespace gestura::impl::inline gesture
