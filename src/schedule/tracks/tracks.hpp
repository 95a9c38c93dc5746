#pragma once

#include "gesture/plan/planner.hpp"
#include "schedule/record.hpp"
#include "schedule/tracks/base_layer.hpp"
#include "schedule/tracks/overlays.hpp"

namespace gestura::impl::inline schedule {

/// All that a pose is computed from.
struct Tracks {
  BaseLayer base;
  Planner planner;
  Overlays overlays;

  /// Takes a behaviour out, gracefully if it has begun. The planner has to plan again afterwards.
  void stop(const Record& record, Seconds now);

  /// Only a gesture's face, and what keeps its arm and eyes on its target.
  void stopAccompanying(const Record& record, Seconds now);
};

}  // namespace gestura::impl::inline schedule
