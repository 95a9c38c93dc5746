#pragma once

#include <optional>

#include "body/ik/arm.hpp"
#include "body/retarget/human_motion.hpp"

namespace gestura::impl::inline body {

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

enum class Height : std::uint8_t {
  OnFloor,
  AsMade  ///< On its own body, a motion that is near the floor keeps its height.
};

/// Carries rotations over, then plants the feet on the floor and keeps the hands' contacts with IK.
BodyMotion retarget(const HumanMotion& motion, const Physique& target, Height height = Height::OnFloor);

/// Whether the step from its last frame to its first is no more than any other, wherever the hips have got
/// to.
bool loopsByItself(const BodyMotion& motion);

// These three are for such a loop.

/// Whether it leaves out the last frame, which would repeat the first.
bool endsAFrameEarly(const BodyMotion& motion);

/// How far it goes in one round. Zero if it stays on the spot.
Vec3 travelOf(const BodyMotion& motion);

/// Makes its last frame repeat its first.
void repeatFirstFrame(BodyMotion& motion);

/// Bends the end of a motion so that it runs on into its start with no change of position or velocity. One
/// that does so already, on the spot, stays as it is.
void closeLoop(BodyMotion& motion);

}  // namespace gestura::impl::inline body
