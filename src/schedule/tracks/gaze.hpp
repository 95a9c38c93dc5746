#pragma once

#include "behavior/block.hpp"
#include "gesture/asset/fitted_gesture.hpp"
#include "schedule/tracks/targets.hpp"

namespace gestura::impl::inline schedule {

struct Gaze {
  std::optional<Focus> focus;  ///< Unset: straight ahead of the hips.
  std::optional<Influence> influence;
  Vec2 offset{0};
  bool headOnly = false;
  float headShare = 1;              ///< Of the way to the target; the eyes do the rest.
  std::optional<Focus> eyesStayOn;  ///< What the gaze before a `headOnly` one was looking at.
  bool letsGo = false;              ///< Returns to where the base pose and gestures look by themselves.
};

/// What keeps a pointing gesture on its target as both move.
struct Aim {
  Focus focus;
  std::shared_ptr<const FittedGesture> gesture;  ///< From aimedGesture.
};

}  // namespace gestura::impl::inline schedule
