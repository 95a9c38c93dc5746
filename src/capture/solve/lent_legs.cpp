#include "capture/solve/lent_legs.hpp"

#include "body/ik/leg.hpp"

namespace gestura::impl::inline capture {

void lendLegs(const Body& body, const HumanPose& lender, float amount, HumanPose& pose) {
  if (amount <= 0) return;
  const Quat chest =
      pose.rotation[kHips] * pose.rotation[kSpine] * pose.rotation[kChest] * pose.rotation[kUpperChest];
  // The legs come round for a turn that no waist makes.
  const float twist = twistAngle(chest * glm::conjugate(lender.rotation[kHips]), kY);
  HumanPose legs = lender;
  legs.rotation[kHips] =
      fromRotationVector(
          kY * (twist - std::copysign(softLimit(std::abs(twist), 35 * kDegree, 50 * kDegree), twist))) *
      lender.rotation[kHips];

  const PerSide<BoneFrame> feet = blendFeet(footFrames(body, pose), footFrames(body, legs), amount);
  pose.hips = glm::mix(pose.hips, legs.hips, amount);
  for (const Bone bone : kBones) {
    if (bone == kHips || (asLeft(bone) >= kLeftUpperLeg && asLeft(bone) <= kLeftToes))
      pose.rotation[bone] = blend(pose.rotation[bone], legs.rotation[bone], amount);
  }
  if (amount < 1) plantFeet(body, feet, pose);

  // The spine shares out what the hips no longer do.
  const Quat above = pose.rotation[kSpine] * pose.rotation[kChest] * pose.rotation[kUpperChest];
  const Quat wanted = glm::conjugate(pose.rotation[kHips]) * chest;
  const Vec3 lack = toRotationVector(wanted * glm::conjugate(above));
  pose.rotation[kSpine] = fromRotationVector(lack * 0.5F) * pose.rotation[kSpine];
  pose.rotation[kChest] = fromRotationVector(lack * 0.3F) * pose.rotation[kChest];
  pose.rotation[kUpperChest] = glm::conjugate(pose.rotation[kSpine] * pose.rotation[kChest]) * wanted;
}

}  // namespace gestura::impl::inline capture
