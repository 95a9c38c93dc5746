#pragma once

#include "body/ik/avoidance.hpp"
#include "gesture/asset/fitted_gesture.hpp"
#include "stage/lane.hpp"
#include "stage/targets.hpp"

namespace gestura::impl {

/// Whether its stroke has the index finger out and the middle one closed.
bool isPointing(const FittedGesture& gesture);

/// How far the torso turns, in radians to the left, to bring `target` within reach of the arms that `point`.
/// `target` is in the frame of the chest before it turns.
float pointingTurn(const PerSide<bool>& point, Vec3 target);

/// `gesture`, led into pointing at `target` from its stroke to its relax. `target` is as for pointingTurn.
FittedGesture aimedGesture(const FittedGesture& gesture, const Body& body, Vec3 target);

/// What keeps a pointing gesture on its target as both move.
struct Aim {
  Focus focus;
  std::shared_ptr<const FittedGesture> gesture;  ///< From aimedGesture.
};

/// Of all the aims at `time`. `chest` has not turned yet.
float pointingTurn(const Lane<Aim>& aims, const Targets& targets, Seconds time, const BoneFrame& chest);

void followTargets(const Lane<Aim>& aims, const Targets& targets, Seconds time, const Body& body,
                   const Trunk& trunk, PerSide<ArmPose>& arms);

}  // namespace gestura::impl
