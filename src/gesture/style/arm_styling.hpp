#pragma once

#include <optional>
#include <span>

#include "body/ik/arm.hpp"
#include "body/rig/physique.hpp"
#include "laban/style.hpp"

namespace gestura::impl {

/// One arm's motion, with what styling has to respect.
struct ArmToStyle {
  const Track<ArmPose>& track;
  /// By frame, from 0 to 1: how far the hand may leave its path. It is 0 at rest and in contact.
  std::span<const float> freedom;
  std::optional<int> stroke;  ///< A frame whose pose is reached on time.
  /// The frames that `restraint` shrinks about their centre.
  int firstRestrained = 0;
  int lastRestrained = 0;
};

/// `wanted`, or less if that would take an arm with these peaks past the limits of styling.
float limitedTempo(float wanted, float peakSpeed, float peakAcceleration, float size);

/// The same frames, restyled. `tempo` is the rate that they will be played at; the track's own is left alone.
Track<ArmPose> styleArm(const Physique& physique, Side side, const ArmToStyle& arm, const Manner& manner,
                        float restraint, float tempo);

}  // namespace gestura::impl
