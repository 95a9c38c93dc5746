#pragma once

#include "body/ik/hand_shape.hpp"
#include "body/rig/body.hpp"
#include "core/linear.hpp"

namespace gestura::impl::inline body {

/// One arm, clavicle to fingertips, in terms that can be added and blended without leaving the human range.
/// It is always written as a left arm, so a right arm is its mirror image. Angles are radians.
struct ArmPose {
  using IsLinear = void;

  Vec3 wrist{0};          ///< Metres from the shoulder joint, in the chest's axes.
  float swivel = 0;       ///< Of the elbow about the line to the wrist. 0 is down; more lifts it outwards.
  float upperRoll = 0;    ///< Of the upper arm bone away from the elbow's hinge.
  float forearmRoll = 0;  ///< The part of `twist` that the forearm bone takes.
  float twist = 0;        ///< Of the hand about the forearm. 0 is a handshake; more turns the palm down.
  float deviation = 0;    ///< Of the wrist towards the little finger.
  float extension = 0;    ///< Of the wrist towards the back of the hand.
  Vec3 clavicle{0};       ///< Rotation vector.
  float bodyOverlap = 0;  ///< Metres that the hand may sink into the body's volumes; negative is a gap.
  float handOverlap = 0;  ///< The same, into the other hand.
  float contact = 0;      ///< From 0 to 1: how firmly the hand is anchored to the body or the other hand.
  float worldFixed = 0;   ///< From 0 to 1: how far the hand keeps its place in the world as the torso moves.
  float forearmOverlap = 0;  ///< Metres that the arm may sink into the other forearm,
  float elbowOverlap = 0;    ///< and its elbow into the body.
  float hosted = 0;          ///< From 0 to 1: how much of it is the host's own animation.
  HandShape fingers{};
};

struct ArmLengths {
  float upper;
  float lower;
  float hand;

  ArmLengths(const Body& body, Side side)
      : upper(body.lengthTo(onSide(side, kLeftLowerArm))),
        lower(body.lengthTo(onSide(side, kLeftHand))),
        hand(body.handLength(side)) {}

  float reach() const { return upper + lower; }
};

/// An arm's bones in the chest's axes, from the shoulder joint, as a left arm.
struct SolvedArm {
  Vec3 elbow;
  Vec3 wrist;  ///< Short of the goal if that is out of reach.
  Quat upper;  ///< Without roll.
  Quat lower;  ///< Without twist.
  Quat hand;
};

/// The direction of the wrist from which the swivel is reckoned.
inline constexpr Vec3 kMiddleOfReach{0.70710678F, 0, 0.70710678F};

SolvedArm solveArm(const ArmLengths& lengths, const ArmPose& arm);

/// Eases a wrist that is farther out than `usual` back from full `reach`, where the elbow would snap
/// straight.
Vec3 shortOfFullReach(Vec3 wrist, float usual, float reach);

/// Eases a wrist that is nearer to the shoulder than `easy` away from `tightest`, past which no elbow folds.
Vec3 shortOfFullFold(Vec3 wrist, float easy, float tightest);

/// Moves the wrist by `shift`, swinging the arm rather than locking its elbow.
void shiftWrist(const ArmLengths& lengths, Vec3 shift, ArmPose& arm);

/// The change of swivel that does most of `elbowShift`, which is left with the remainder.
float swivelFor(const ArmLengths& lengths, const SolvedArm& solved, Vec3& elbowShift);

/// The swivel that puts the elbow nearest to `direction`.
float swivelTowards(Vec3 wrist, Vec3 direction);

/// Sets twist, deviation and extension so that the hand takes `orientation`. The twist stays near its old
/// value.
void orientHand(const ArmLengths& lengths, Quat orientation, ArmPose& arm);

/// Eases the wrist and forearm back into the human range, or into `allowed`'s where that is wider.
void limitWrist(ArmPose& arm, const ArmPose& allowed = {});

/// Adds to twist, deviation and extension, easing off where that would leave the human range.
void turnWrist(Vec3 angles, ArmPose& arm);

/// Gives the forearm bone the part of the twist that suits `body`'s skin.
void shareTwist(const Body& body, Side side, ArmPose& arm);

/// Between the left-arm convention and `side`'s own; it is its own inverse.
template <typename Value>
Value asSide(Side side, Value value) {
  return side == kLeft ? value : mirrored(value);
}

/// The shoulder joint in the chest's frame, as a left arm.
Vec3 shoulderInChest(const Body& body, Side side, Vec3 clavicle);

/// The inverse of poseArm. `frames` may come from a skeleton with more joints than the humanoid.
ArmPose measureArm(const Body& body, const BoneFrames& frames, Side side);

/// Sets the rotations of the clavicle, arm and fingers.
void poseArm(const Body& body, Side side, const ArmPose& arm, HumanPose& pose);

/// Removes jumps of a whole turn between `previous` and `arm`, so that the two can be blended.
void unwrap(ArmPose& arm, const ArmPose& previous);

}  // namespace gestura::impl::inline body
