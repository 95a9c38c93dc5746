#pragma once

#include <vector>

#include "body/ik/arm.hpp"
#include "body/ik/pinch.hpp"
#include "body/rig/physique.hpp"

namespace gestura::impl::inline body {

/// Ties the part of a hand that touches to a place on the body. Lengths are in arm lengths, as for a left
/// arm.
struct Anchor {
  Place place;
  bool otherSide;
  float weight;      ///< An arm's weights sum to 1 in contact and to 0 far from the body.
  Vec3 offset;       ///< From the place, in its bone's axes.
  Vec3 overHead{0};  ///< More of that, along the head, in its radii.
};

/// One arm at one moment, free of any body: `pose` has its lengths in arm lengths.
struct ArmSample {
  ArmPose pose;
  Quat hand = kNoRotation;  ///< In the chest's axes.
  Vec3 upperArm{0};         ///< Its direction, in the chest's axes.
  Vec3 forearm{0};
  float elbowOverlap = 0;
  PinchGaps pinch = kNoPinch;
  std::vector<Anchor> anchors;
  /// How far each fingertip, and not the hand's middle, is the part that touches. They sum to at most 1.
  std::array<float, kFingerCount> touching{};
};

/// Both arms at one moment, with the trunk that they moved against.
struct ArmsSample {
  PerSide<ArmSample> arms;
  float together = 0;  ///< How firmly the hands are anchored to each other, 0 to 1.
  Vec3 handsApart{
      0};  ///< From the right hand's middle to the left's, in the chest's axes and in hand lengths.
};

/// `frames` and `pose` are the same pose of `source`. Missing fingers are relaxed.
ArmsSample sampleArms(const Physique& source, const BoneFrames& frames, const HumanPose& pose);

/// Keeps the arms' directions in the world while the chest turns by `turn`, in its own axes.
void keepDirections(ArmsSample& sample, Quat turn);

void unwrap(ArmsSample& sample, const ArmsSample& previous);
ArmsSample mirrored(ArmsSample sample);

/// In the hand's frame: the point that anchors hold, unless a fingertip touches.
inline Vec3 handMiddle(const ArmLengths& lengths) { return kX * (0.55F * lengths.hand); }

/// In the hand's frame: the part that the sample's anchors hold, on a hand of that shape.
Vec3 touchingPart(const Physique& physique, Side side, const ArmSample& sample, const HandShape& shape);

}  // namespace gestura::impl::inline body
