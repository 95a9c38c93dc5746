#pragma once

#include "gesture/style/weights.hpp"

/// What weights do to a motion as it is sampled. None of it allocates.
namespace gestura::impl::inline gesture {

/// What style adds to an arm.
struct ArmOffset {
  using IsLinear = void;

  Vec3 wrist{0};
  float swivel = 0;
  float twist = 0;
  float deviation = 0;
  float extension = 0;
  float opening = 0;  ///< Of each joint of the last three fingers.

  bool operator==(const ArmOffset&) const = default;
};

/// How one performance of a gesture differs from the gesture as it was written.
struct ArmVariation {
  ArmOffset raised;  ///< While the hand is up and touches nothing.
  ArmOffset lift;    ///< While it is up, even where it touches the other hand.
  float shrink = 0;  ///< Of the stroke about its centre, as restraint.

  bool operator==(const ArmVariation&) const = default;
};
using Variation = PerSide<ArmVariation>;

/// A moment of a track, and its seconds for each of the clock's.
struct Moment {
  float time = 0;
  float rate = 0;
};

/// The most that `move` can be sped up, in this style, before the wrist passes the limits of style.
float headroomOf(const ArmMove& move, const ArmWeights& weights);

/// The share of that which a quick tempo may take. The rest is for Effort's timing.
inline constexpr float kRoomForTiming = 0.85F;

/// Where Effort's timing has an arm at `plain`. The track is played at about `pace`, which the limits allow
/// for.
Moment retimedArm(const StyleBases& bases, const ArmWeights& weights, Moment plain, float pace);

ArmOffset offsetOf(const StyleBases& bases, const ArmWeights& weights, const FrameMix& mix,
                   const ArmVariation* variation = nullptr);

/// Keeps elbow and wrist within their limits.
void addOffset(const ArmOffset& offset, float reach, ArmPose& arm);

/// How much of each part of the torso's style shows at one moment.
struct TorsoBasis {
  using IsLinear = void;

  float shape = 0;
  float squash = 0;
  float limbVolume = 0;
  float padding = 0;
};

/// At the share `t` of a breath.
TorsoBasis torsoBasisAt(float t, float shapeShare, float breathShare);

void styleTorso(const TorsoBasis& basis, const StyleWeights& weights, PerSide<bool> moves,
                TorsoOffset& torso);

}  // namespace gestura::impl::inline gesture
