#pragma once

#include <span>

#include "body/ik/avoidance.hpp"
#include "body/retarget/human_motion.hpp"

namespace gestura::impl::inline capture {

// Arms that keep a performer's directions on another build put the hands into the body, or through or short
// of each other. These turn the arms as little as puts that right.

/// How a performer's hands are placed against each other.
struct HandContact {
  float firmness = 0;  ///< From 0, for hands that are apart, to 1.
  Vec3 apart{0};       ///< From the right one's middle to the left's, in engine space and in hand lengths.
  float ahead = 1;     ///< 1 in front of the body, and -1 behind it.
};

HandContact handContact(const Body& performer, const BoneFrames& frames);

/// Of the whole arm about its shoulder in XYZ, as a rotation vector in the chest's axes, and more bend at the
/// elbow in W. As for a left arm.
using ArmTurn = Vec4;

/// Corrects the arms of `poses`, which are those of `motion` on `target`, smoothly and without lag.
void clearArms(const HumanMotion& motion, const Physique& target, std::span<HumanPose> poses);

/// Corrects arms as frames come. Each correction starts from the last, so that a hand which the tracker takes
/// through the body goes round it.
class LiveArmClearer {
 public:
  /// Allocates nothing.
  void clear(const Physique& target, const HandContact& contact, float seconds, HumanPose& pose);

 private:
  PerSide<ArmTurn> turns_{};
};

/// Lets the hands stay as deep in the body and in each other as they are, so that no later push flicks them.
void allowOverlaps(const Physique& target, const Trunk& trunk, PerSide<ArmPose>& arms);

}  // namespace gestura::impl::inline capture
