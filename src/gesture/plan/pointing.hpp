#pragma once

#include "gesture/asset/fitted_gesture.hpp"

namespace gestura::impl::inline gesture {

/// Whether its stroke has the index finger out and the middle one closed.
bool isPointing(const FittedGesture& gesture);

/// How far the torso turns, in radians to the left, to bring `target` within reach of the arms that `point`.
/// `target` is in the frame of the chest before it turns.
float pointingTurn(const PerSide<bool>& point, Vec3 target);

/// Lines arm, wrist and index finger up on `target`, which is in the arm's space. A near one bends the elbow.
/// At the eyes of a partner, only the finger is lined up, on the throat.
ArmPose aimedArm(const Body& body, Side side, ArmPose arm, Vec3 target, bool isPartner);

ArmPose strokeOf(const FittedGesture& gesture, Side side);

/// `aimed`, with the arms that `point` led into pointing at `target` from its stroke to its relax. `target`
/// is as for pointingTurn.
FittedGesture aimedGesture(FittedGesture aimed, const PerSide<bool>& point, const Body& body, Vec3 target,
                           bool isPartner);

}  // namespace gestura::impl::inline gesture
