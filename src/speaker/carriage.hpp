#pragma once

#include "body/ik/arm.hpp"
#include "gesture/asset/speaker.hpp"
#include "gesture/asset/torso.hpp"

namespace gestura::impl::inline speaker {

/// How a person holds trunk, head and eyes at one moment. Angles are radians, and positive to the left.
struct Carriage {
  using IsLinear = void;

  Vec3 head{0};  ///< A rotation vector, against the world.
  float brows = 0;
  Vec2 eyes{0};  ///< To the left and up, from the addressee.
  float blink = 0;
  float shrug = 0;

  float weight = 0;  ///< 1 on the left leg, and -1 on the right.
  float lean = 0;
  float turn = 0;
  float tilt = 0;  ///< More lifts the left shoulder.
  Vec3 sway{0};    ///< Of the hips, in leg lengths.
  float breath = 0;
};

/// How one person stands on a leg. Lengths are leg lengths, and the first three are for a weight of 1.
struct Support {
  float pelvisRoll = 0;
  float shoulderRoll = 0;
  float shift = 0;         ///< Of the hips, towards that leg.
  float stretch = 0;       ///< From its hip joint to its ankle.
  PerSide<Vec3> joints{};  ///< From the hips to each hip joint,
  PerSide<Vec3> spans{};   ///< and from each ankle to the hips, in the posture.

  /// Takes the last two from a posture that stands.
  void standIn(const Body& body, const HumanPose& pose);
};

/// The trunk leads what the arms do: it turns behind a reaching hand, and makes room for a rising one.
/// Returns that turn.
Vec3 followArms(const PerSide<ArmPose>& arms, float reach, float share, Carriage& carriage);

/// Takes most of that `turn` out of a raised hand, whose path and speed were planned without it.
void keepPath(Vec3 turn, const Body& body, Side side, float reach, ArmPose& arm);

/// From 0 to 1, `standing` is how free the hips are, and `steadyHead` how far the neck makes up for the
/// trunk. `others` is what gestures add besides.
TorsoOffset torsoOf(const Carriage& carriage, const Support& support, const TorsoOffset& others,
                    float standing, float steadyHead);

/// A hand that is pinned to the hip or the lap goes where `torso` takes the pelvis.
void rideOnHips(const TorsoOffset& torso, const Body& body, Side side, ArmPose& arm);

/// Keeps a hanging arm plumb beneath that trunk. It echoes `otherHand`, which is in arm lengths from hanging.
void hangFrom(const Carriage& carriage, const Support& support, Side side, float reach, Vec3 otherHand,
              float share, ArmPose& arm);

}  // namespace gestura::impl::inline speaker
