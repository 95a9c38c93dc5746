#pragma once

#include <optional>
#include <span>

#include "body/ik/arm.hpp"
#include "body/rig/physique.hpp"

namespace gestura::impl::inline gesture {

/// The ways in which style moves a wrist. Each dial of Shape has one for itself and one for its square, which
/// together meet both of its poles.
enum WristBasis : std::uint8_t {
  kShapeBases = 0,
  kSquaredShapeBases = 4,
  kTensionBasis = 8,
  kAngleSpaceBasis,
  kElbowSpaceBasis,
  kRestraintBasis,
  kElbowScaleBasis,
  kAnticipationBasis,
  kOvershootBasis,
  kTorsoPitchBasis,  ///< It moves the wrist only in the world, and so counts only towards a move's speed.
  kBasisCount
};

/// The ways in which it turns the arm. A twist has one for each of 1 to 4 half turns in a move.
enum AngleBasis : std::uint8_t {
  kElbowTwistBases = 0,
  kWristTwistBases = 4,
  kWristBendBasis = 8,
  kWristExtensionBasis,
  kRestrainedAimBases,                     ///< Twist, deviation and extension.
  kRaisedBasis = kRestrainedAimBases + 3,  ///< No angles: how far the hand is up and free,
  kLiftBasis                               ///< and how far it is up.
};

using BasisRow = std::array<float, kBasisCount>;

/// What each basis does to an arm at one moment, at a weight of 1.
struct StyleBasis {
  using IsLinear = void;

  std::array<BasisRow, 3> wrist{};  ///< By axis.
  BasisRow angles{};
};

/// The way from one stop of the wrist to the next.
struct ArmMove {
  float start = 0;  ///< Seconds of the track.
  float end = 0;
  float speed = 0;  ///< The wrist's peaks in the world, for the standard adult.
  float acceleration = 0;
  BasisRow basisSpeeds{};
};

/// All that style can do to one arm's motion. It is the same for every style.
struct StyleBases {
  Track<StyleBasis> track;
  std::vector<ArmMove> moves;  ///< They cover the track. None if it has one frame.
};

/// One arm's motion, with what style has to respect. The spans go by frame.
struct ArmToStyle {
  const Track<ArmPose>& track;
  std::span<const float> freedom;  ///< From 0 to 1: how far the hand may leave its path.
  std::span<const HumanPose> trunks;
  std::span<const float> torsoShare;  ///< How much of the torso's Shape shows. Empty if that never changes.
  /// Of a gesture, which starts and ends at rest: the frames of `strokeStart`, `stroke` and `strokeEnd`.
  std::optional<std::array<int, 3>> stroke;
  std::span<const float> raised;  ///< Of a gesture, from 0 to 1.
};

StyleBases findStyleBases(const Physique& physique, Side side, const ArmToStyle& arm);

}  // namespace gestura::impl::inline gesture
