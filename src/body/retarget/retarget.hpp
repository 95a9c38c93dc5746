#pragma once

#include <optional>

#include "body/ik/arm.hpp"
#include "body/retarget/human_motion.hpp"

namespace gestura::impl {

/// A whole-body motion on one body. `arms` repeats the arms of `poses` in the form that gestures blend with.
struct BodyMotion {
  float fps = 30;
  std::vector<HumanPose> poses;
  PerSide<Track<ArmPose>> arms;
  std::optional<Body> body;  ///< Lets closeLoop keep the feet planted.

  float duration() const { return static_cast<float>(poses.size() - 1) / fps; }
};

/// Whether two bodies have the same skeleton, to a tenth of a millimetre.
bool sameProportions(const Body& a, const Body& b);

/// Places the hips and legs of `pose`, which has the rotations of `frames`, on `target`. The source's floor
/// is at the height `floor`, and its travel is multiplied by `scale`.
void standOnTarget(const Body& source, const BoneFrames& frames, float floor, const Body& target, float scale,
                   HumanPose& pose);

/// Carries rotations over, then plants the feet on the floor and keeps the hands' contacts with IK.
BodyMotion retarget(const HumanMotion& motion, const Physique& target);

/// Bends the end of a motion so that it runs on into its start with no change of position or velocity.
void closeLoop(BodyMotion& motion);

}  // namespace gestura::impl
