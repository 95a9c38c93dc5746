#include "capture/solve/carry.hpp"

#include "body/retarget/retarget.hpp"
#include "capture/calibrate/performer_body.hpp"
#include "capture/solve/shoulders.hpp"

namespace gestura::impl::inline capture {
namespace {

/// Whether the two differ by no more than a tracker's measurements do.
bool isLikeness(const Body& a, const Body& b) {
  const auto near = [](float x, float y, float share) { return std::abs(x / y - 1) < share; };
  return near(a.legLength(), b.legLength(), 0.02F) && near(a.armLength(), b.armLength(), 0.03F) &&
         near(torsoLength(a), torsoLength(b), 0.08F) &&
         near(widthAt(a, kLeftUpperLeg), widthAt(b, kLeftUpperLeg), 0.06F);
}

}  // namespace

Carrier::Carrier(const Body& performer, const Body& target)
    : performer_(&performer),
      target_(&target),
      legScale_(target.legLength() / performer.legLength()),
      torsoScale_(torsoLength(target) / torsoLength(performer)) {
  if (isLikeness(performer, target)) legScale_ = torsoScale_ = 1;
}

HumanPose Carrier::carry(HumanPose pose, const BoneFrames& frames) const {
  const Body& target = *target_;

  standOnTarget(*performer_, frames, 0, target, legScale_, pose);
  const auto middle = [&](Bone left) {
    return (frames[left].position + frames[mirrored(left)].position) / 2.0F;
  };
  fitShoulders(target, (middle(kLeftUpperArm) - middle(kLeftUpperLeg)) * torsoScale_,
               unitOr(frames[kLeftUpperArm].position - frames[kRightUpperArm].position, kX), pose);

  BoneFrames placed;
  placeTorso(target, pose, placed);
  pose.rotation[kNeck] = glm::conjugate(placed[kUpperChest].rotation) * frames[kNeck].rotation;
  for (const Side side : kSides) {
    const Bone upper = onSide(side, kLeftUpperArm);
    const Bone lower = onSide(side, kLeftLowerArm);
    const Bone hand = onSide(side, kLeftHand);
    pose.rotation[upper] = glm::conjugate(placed[parentOf(upper)].rotation) * frames[upper].rotation;
    // The forearm bone takes the share of the twist that suits the target's skin.
    const float share = performer_->forearmTwistShare[side];
    const float twist = twistAngle(pose.rotation[hand], kX) / (1 - share);
    const Quat more = fromRotationVector(
        kX * (target.forearmTwistShare[side] * (twist - target.bindTwist[side]) - share * twist));
    pose.rotation[lower] *= more;
    pose.rotation[hand] = glm::conjugate(more) * pose.rotation[hand];
  }
  return pose;
}

}  // namespace gestura::impl::inline capture
