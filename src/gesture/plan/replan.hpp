#pragma once

#include "gesture/plan/origin.hpp"

namespace gestura::impl::inline gesture {

struct Choice {
  std::vector<Decision> decisions;
  std::vector<CuePtr> added;  ///< The requests that are kept.
};

CuePtr cueOf(const GestureRequest& request, int candidate, const PerSide<Linker>& linkers);

/// Chooses among `requests` and the open cues, and rewrites the `planner`'s `timelines` to match.
Choice replan(const Situation& situation, std::vector<GestureRequest>& requests,
              const PerSide<Linker>& linkers, const Planner& planner, PerSide<ArmTimeline>& timelines);

}  // namespace gestura::impl::inline gesture
