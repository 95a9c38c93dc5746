#pragma once

#include <optional>

#include "body/ik/arm.hpp"
#include "body/rig/physique.hpp"
#include "gesture/asset/sync.hpp"
#include "gesture/asset/torso.hpp"

namespace gestura::impl::inline gesture {

/// One pose of a written gesture, in terms of the body. Vectors are (out, up, forward) for either arm.
struct Keypoint {
  float time = 0;
  bool via = false;     ///< The hand passes through without stopping.
  bool global = false;  ///< Shape leaves it alone, and it keeps its place in the world as the torso moves.
  Place place = Place::Chest;
  Vec3 offset{0};          ///< From the place to the middle of the hand, in metres for the standard adult.
  Vec3 paired{0};          ///< Added to the offset when both hands perform.
  Vec3 least{0};           ///< Added to it at an amount of 0,
  Vec3 most{0};            ///< and of 1.
  bool fingertip = false;  ///< The offset leads to the tip of the index finger instead.
  Vec3 palm = -kX;
  Vec3 fingers = kZ;
  HandShape shape = relaxedHand();
  float elbow = 0;  ///< Radians of lift beyond where it falls by itself.
  float shrug = 0;  ///< 1 lifts the shoulder as far as it goes.
  /// Radians. X is forwards, Y turns towards the arm's side, and Z tilts towards it.
  Vec3 chest{0};
  Vec3 head{0};
  float bow = 0;  ///< Radians forwards at the hips.
};

/// The arm, as a left arm, that takes `key` on `physique` standing in `stance`.
ArmPose solveKeypoint(const Physique& physique, const HumanPose& stance, const Keypoint& key);

/// The hips, chest and head of `key`, for a left arm.
TorsoOffset torsoOf(const Keypoint& key);

/// An arm that hangs loosely at the side.
ArmPose hangingArm(const Body& body);

/// The sideways bow of a hand's natural path between two wrist positions, at its widest.
Vec3 arcBetween(Vec3 from, Vec3 to);

}  // namespace gestura::impl::inline gesture
