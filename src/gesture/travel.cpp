#include "gesture/travel.hpp"

namespace gestura::impl {

bool Exertion::within(const SpeedLimits& limits) const {
  return duration >= limits.shortestTurn(turn) - 1e-9 && distance <= limits.meanSpeed * duration &&
         peakSpeed <= limits.peakSpeed && peakAcceleration <= limits.peakAcceleration;
}

Exertion exertionOf(const Travel<ArmOutline>& travel) {
  constexpr int kSteps = 16;
  const Vec4 turns = glm::abs(travel.to.pose.angles - travel.from.pose.angles);
  Exertion exertion{.duration = travel.arrive - travel.leave,
                    .turn = std::max({turns.x, turns.y, turns.z, turns.w})};
  if (exertion.duration <= 0) {
    exertion.distance = glm::distance(travel.from.pose.wrist, travel.to.pose.wrist);
    return exertion;
  }
  const auto step = static_cast<float>(exertion.duration / kSteps);
  Vec3 position = travel.at(travel.leave).wrist;
  Vec3 velocity(0);
  for (int i = 1; i <= kSteps; ++i) {
    const Vec3 next = travel.at(travel.leave + exertion.duration * i / kSteps).wrist;
    const Vec3 nextVelocity = (next - position) / step;
    exertion.distance += glm::distance(next, position);
    exertion.peakSpeed = std::max(exertion.peakSpeed, glm::length(nextVelocity));
    if (i > 1)
      exertion.peakAcceleration =
          std::max(exertion.peakAcceleration, glm::distance(nextVelocity, velocity) / step);
    position = next;
    velocity = nextVelocity;
  }
  return exertion;
}

}  // namespace gestura::impl
