#pragma once

namespace gestura::impl::inline gesture {

/// SmartBody's `gestureRequest.` attributes.
struct PlanSettings {
  bool autoGestureTransition =
      true;  ///< Off, overlapping gestures are blended and none is pruned for another.
  bool enableTransitionToStroke = true;  ///< A gesture may be joined as late as its stroke.
  float gestureSpeedThreshold = 1.5F;  ///< The highest mean wrist speed of a transition, in m/s for an adult.
  bool matchingSpeed = true;     ///< Hold longer, so that the transition runs at the next stroke's speed.
  bool matchingHandness = true;  ///< Prefer the hand in use when the request leaves it open.
  bool gestureLog = false;
  bool trunkFollows =
      false;  ///< No attribute: a speaker turns the trunk with the arms, which adds to their speed.
};

}  // namespace gestura::impl::inline gesture
