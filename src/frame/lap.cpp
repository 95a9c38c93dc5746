#include "frame/lap.hpp"

#include "body/ik/avoidance.hpp"

namespace gestura::impl::inline frame {

void keepOverLap(const Physique& physique, Goals& goals) {
  const Body& body = physique.body;
  const auto hanging = [&](Bone thigh) {
    return (goals.pose.rotation[kHips] * (goals.pose.rotation[thigh] * kY)).y;
  };
  const float seated = easeBetween(0.65F, 0.4F, std::max(hanging(kLeftUpperLeg), hanging(kRightUpperLeg)));
  if (seated <= 0) return;
  HumanPose bent = goals.pose;
  addOffset(goals.torso, body.legLength(), bent);
  const Trunk trunk(body, bent);
  const Trunk unmoved(body, goals.pose);
  const float radius = physique.volumes.back().top.radii.z;
  const float size = physique.size();
  for (const Side side : kSides) {
    ArmPose& arm = goals.arms[side];
    const float share = seated * (1 - saturate(arm.hosted)) * (1 - saturate(arm.worldFixed));
    if (share <= 0) continue;
    const ArmLengths lengths(body, side);
    const ArmSpace space(body, trunk, side, arm.clavicle);
    const SolvedArm solved = solveArm(lengths, arm);
    // A thigh's own Z is up, when it is level.
    const Vec3 tips = unmoved.thighs[side].toLocal(
        space.pointToWorld(solved.wrist + solved.hand * kX * (0.85F * lengths.hand)));
    const Vec3 wrist = unmoved.thighs[side].toLocal(space.pointToWorld(solved.wrist));
    const float lowest = 0.5F * (tips.z + wrist.z - std::hypot(tips.z - wrist.z, 0.02F * size));
    const float beside =
        easeBetween(radius, radius + 0.25F * size, outward(side) * 0.5F * (tips.x + wrist.x));
    const float soft = 0.05F * size;
    const float depth = std::max(radius + 0.01F * size - lowest, 0.0F);
    const float lift = (depth < soft ? depth * depth / (2 * soft) : depth - soft / 2) * share * (1 - beside);
    if (lift > 0)
      shiftWrist(lengths, space.directionFromWorld(unmoved.thighs[side].rotation * kZ * lift), arm);
  }
}

}  // namespace gestura::impl::inline frame
