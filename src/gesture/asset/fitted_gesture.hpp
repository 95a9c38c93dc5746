#pragma once

#include "gesture/asset/gesture.hpp"
#include "gesture/style/styling.hpp"

namespace gestura::impl::inline gesture {

/// The few numbers of an arm by which moves are judged.
struct ArmOutline {
  using IsLinear = void;

  Vec3 wrist{0};   ///< Metres, in the chest's frame, as a left arm.
  Vec4 angles{0};  ///< Swivel, twist, extension, and the curl of the middle knuckle.
};

ArmOutline outlineOf(const Body& body, Side side, const ArmPose& arm);

/// How the faster wrist moves in one phase, at the gesture's own pace.
struct PhaseMotion {
  float path = 0;              ///< Metres.
  float peakSpeed = 0;         ///< m/s.
  float peakAcceleration = 0;  ///< m/s².
};

PhaseMotion measurePhase(const Track<ArmOutline>& track, Seconds from, Seconds to);

/// A gesture on one body, ready to play. Every character with that body shares it.
struct FittedGesture {
  SyncTimes sync{};
  PerSide<bool> moves{};
  PerSide<Track<ArmPose>> arms;

  PerSide<Track<ArmOutline>> outlines;  ///< Empty for an arm that it does not move.
  PerSide<StyleBases> bases;            ///< Likewise.
  Track<TorsoOffset> torso;
  Track<TorsoBasis> torsoBases;
  NoiseRequest noise;
  std::array<PhaseMotion, kEnd> phases;  ///< By the sync point that begins each.
  float fastestTempo = 2;                ///< That Effort may give it.
  PerSide<float> reach{};
  float size = 1;  ///< Of the body; see Physique.
  /// Of the time from `stroke` to `strokeEnd`, the share for which the hand is still up. It is 1 unless the
  /// marks end the stroke over half way back to rest, where a hold would freeze the wrong pose.
  float raisedShare = 1;
  bool pointsNear = false;  ///< It is aimed at a partner in talk, so its elbow stays bent.
  HumanPose stance;

  const ArmPose& frameAt(Side side, SyncPoint point) const {
    const std::vector<ArmPose>& frames = arms[side].frames;
    return frames[std::min(static_cast<std::size_t>(sync[point] * arms[side].fps), frames.size() - 1)];
  }
};

/// Sets the outlines, the phases and the raised share from the arms.
void measureGesture(const Body& body, FittedGesture& gesture);

/// With `strokeEnd` and `relax` where the hand is last up, so that it can be held there.
FittedGesture endingRaised(const Body& body, FittedGesture gesture);

/// Its preparation, and the same way back. All its inner sync points are at the ready pose.
FittedGesture withoutStroke(const Physique& physique, FittedGesture gesture);

FittedGesture fitGesture(const Gesture& gesture, const Physique& target);

/// The same from another `stance`, whose thighs the hands go round.
FittedGesture refitGesture(FittedGesture gesture, const Physique& target, const HumanPose& stance);

}  // namespace gestura::impl::inline gesture
