#pragma once

#include <span>

#include "body/retarget/arm_sample.hpp"

namespace gestura::impl::inline body {

struct FitOptions {
  float fps = 60;
  /// The source is this same body, so nothing needs adapting.
  bool native = false;
  /// Scales the upper arm and forearm separately, which keeps their directions, instead of the line to the
  /// wrist.
  bool keepRotations = false;
};

/// Puts arm motion on `target`, whose trunk takes `poses`: wrists scale from the shoulder, blend to their
/// anchors near contact, and keep out of the body as far as the source did.
PerSide<Track<ArmPose>> fitArms(const Physique& target, std::span<const ArmsSample> samples,
                                std::span<const HumanPose> poses, const FitOptions& options);

/// Takes `changed`, an edit of the `fitted` arms on the same body, out of the body as far as those were.
PerSide<Track<ArmPose>> refitArms(const Physique& physique, const PerSide<Track<ArmPose>>& changed,
                                  const PerSide<Track<ArmPose>>& fitted, std::span<const HumanPose> poses);

}  // namespace gestura::impl::inline body
