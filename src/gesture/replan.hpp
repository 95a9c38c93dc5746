#pragma once

#include "gesture/planner.hpp"

namespace gestura::impl {

/// Chooses among `requests` and the `cues` that have yet to finish their stroke, and rewrites `cues` and the
/// `timelines` after `now` to match.
std::vector<Decision> replan(Seconds now, std::vector<GestureRequest>& requests,
                             const PerSide<Linker>& linkers, const BaseMotion& base,
                             std::vector<CuePtr>& cues, PerSide<ArmTimeline>& timelines);

}  // namespace gestura::impl
