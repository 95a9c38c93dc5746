#include "gesture/plan/detour.hpp"

namespace gestura::impl::inline gesture {

void widenDetour(const Physique& physique, Side side, std::span<const double> shares,
                 const std::function<Passing(double)>& passingAt, Vec3& detour) {
  const auto escapeOf = [&](const Passing& passing) {
    const Trunk& trunk = passing.trunk;
    const auto probesOf = [&](Side of, const ArmPose& arm) {
      return HandProbes(physique, of, {physique.body, trunk, of, arm.clavicle}, arm,
                        solveArm({physique.body, of}, arm));
    };
    const ArmPose& arm = passing.arm;
    const HandProbes hand = probesOf(side, arm);
    const float allowed = std::max(-0.01F, arm.bodyOverlap - 0.015F * passing.weight);
    auto [depth, escape] = handIntrusion(physique, trunk, hand, allowed);
    // Deep in a thigh the way out is in doubt, or leads beneath it. The hand goes over the top.
    escape.y = std::abs(escape.y) * (arm.wrist.y < 0 || escape.y > 0 ? 1.0F : -1.0F) +
               std::max(0.0F, depth - allowed - kPushSoftness - glm::length(escape));
    // Forearms can meet only where the wrists have come inwards.
    if (passing.other != nullptr &&
        arm.wrist.x + passing.other->wrist.x < -0.3F * physique.body.joint[kLeftUpperArm].x) {
      const float allowed = std::max({-0.01F, arm.forearmOverlap, passing.other->forearmOverlap});
      escape += forearmsIntrusion(physique, {hand, probesOf(opposite(side), *passing.other)}, allowed).escape;
    }
    return asSide(side, glm::conjugate(trunk[kUpperChest].rotation) * escape) /
           std::max(passing.weight, 0.25F);
  };
  for (int round = 0; round < 5; ++round) {
    Vec3 widest(0);
    Vec3 first(0);
    Vec3 way(0);
    for (const double share : shares) {
      const Passing passing = passingAt(share);
      if (share == shares.front()) first = passing.arm.wrist;
      way = passing.arm.wrist - first;
      const Vec3 escape = escapeOf(passing);
      if (glm::length(escape) > glm::length(widest)) widest = escape;
    }
    if (glm::length(widest) < 0.002F) return;
    // A shift along the way would only put the collision off, so that part goes over the top.
    way = unitOr(way, kY);
    detour += across(widest, way) + across(Vec3(0, 0.8F, 0.6F), way) * std::abs(glm::dot(widest, way));
  }
}

}  // namespace gestura::impl::inline gesture
