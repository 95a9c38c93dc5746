#include "frame/solve/aim.hpp"

#include "body/ik/avoidance.hpp"
#include "gesture/plan/pointing.hpp"

namespace gestura::impl::inline frame {

void aimArms(const Body& body, Goals& goals) {
  const Trunk trunk(body, goals.pose);
  for (const AimGoal& aim : goals.aims.all()) {
    for (const Side side : kSides) {
      const float shown = goals.weights.arm(side);
      if (!aim.gesture->moves[side] || shown == 0) continue;
      ArmPose& arm = goals.arms[side];
      const ArmPose planned = strokeOf(*aim.gesture, side);
      ArmPose wanted = planned;
      wanted.clavicle = arm.clavicle;
      wanted =
          aimedArm(body, side, wanted, ArmSpace(body, trunk, side, arm.clavicle).pointFromWorld(aim.target),
                   aim.gesture->pointsNear);

      const float weight = aim.weight * shown;
      arm.wrist =
          blend(kNoRotation, rotationBetween(planned.wrist, wanted.wrist), weight) * arm.wrist *
          std::lerp(1.0F, std::min(1.0F, glm::length(wanted.wrist) / glm::length(planned.wrist)), weight);
      arm = blend(arm, wanted, aim.lock * shown);
    }
  }
}

}  // namespace gestura::impl::inline frame
