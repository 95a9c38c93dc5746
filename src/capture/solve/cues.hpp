#pragma once

#include "capture/calibrate/calibration.hpp"
#include "capture/solve/palm.hpp"

namespace gestura::impl::inline capture {

/// The quantities that are filtered, and that a pose is solved from. Positions and unit directions are in
/// engine space, unless noted. A lone number is the X of its vector. The right side repeats the left's order.
enum CueId : std::uint8_t {
  kRootCue,  ///< Between the hip joints.
  kHipLineCue,
  kShoulderLineCue,
  kTorsoCue,
  kTorsoLengthCue,
  kNeckCue,  ///< In the torso's frame.
  kFaceCue,  ///< A rotation vector, in the torso's frame.
  kUpperArmCue,
  kForearmCue,
  kElbowRollCue,  ///< Of the elbow's hinge from where it lies at ease. Like the next two, as for a left arm.
  kPalmRollCue,   ///< Of the hand, from that same place.
  kHandCue,       ///< In the frame of the forearm at ease.
  kThighCue,
  kShinCue,
  kAnkleCue,
  kFootCue,        ///< From the ankle to the toes.
  kLegTrackedCue,  ///< 1 while the knee and the ankle are both tracked, else 0.
  kFirstRightCue,
  kCueCount = 2 * kFirstRightCue - kUpperArmCue
};

template <typename Value>
using PerCue = std::array<Value, kCueCount>;

/// Once they are filtered, trust says how far each replaces the pose at rest.
using Cues = PerCue<Estimate>;

constexpr CueId onSide(Side side, CueId left) {
  return static_cast<CueId>(left + side * (kFirstRightCue - kUpperArmCue));
}

/// The left counterpart of a right cue; any other itself.
constexpr CueId asLeft(std::size_t cue) {
  return static_cast<CueId>(cue >= kFirstRightCue ? cue - (kFirstRightCue - kUpperArmCue) : cue);
}

/// How a cue behaves, for both kinds of filter.
struct CueTraits {
  bool isDirection = false;
  bool isLeg = false;  ///< Trackers invent legs, so these count only where they are mostly tracked.
  float cutoff = 4;    ///< Hertz. In a file, the least; more passes if the cue has a `leeway`.
  float leeway = 0;    ///< How far smoothing may take it from the tracker, against an arm's. 0: any distance.
  float fastest = 0;   ///< Metres or radians a second.
  float spike = 0;     ///< A jump of this size that does not last is an error.
  float spikeSeconds = 0.04F;  ///< How long it may last.
};

CueTraits traitsOf(std::size_t cue);

/// `from`, moved towards `to` by no more than the cue can in `seconds`.
Vec3 stepTowards(const CueTraits& traits, Vec3 from, Vec3 to, float seconds);

Cues measureCues(const Sighting& sighting, const Setup& setup, const PalmReader& palms);

/// The shoulders' line and the torso's direction as a rotation.
Quat torsoFrame(Vec3 leftward, Vec3 upward);

/// Both before the performer's own bearing is taken off.
Estimate neckInTorso(const Sighting& sighting);
Estimate faceInTorso(const Sighting& sighting);

/// The bones of a left arm in the torso's frame, with the elbow's hinge where it lies at ease.
struct EasyArm {
  Quat upper;
  Quat lower;

  EasyArm(Vec3 upperArm, Vec3 forearm);
};

}  // namespace gestura::impl::inline capture
