#include "gesture/plan/travel.hpp"

namespace gestura::impl::inline gesture {
namespace {

constexpr int kSteps = 16;
using Steps = std::array<float, kSteps>;

/// What `curve` gains in each step from 0 to 1.
template <typename Curve>
Steps gainsOf(Curve curve) {
  Steps ends;
  for (int i = 0; i < kSteps; ++i) ends[i] = curve(static_cast<float>(i + 1) / kSteps);
  Steps begins{curve(0.0F)};
  std::copy(ends.begin(), ends.end() - 1, begins.begin() + 1);
  for (int i = 0; i < kSteps; ++i) ends[i] -= begins[i];
  return ends;
}

/// As fadingSlope for an `u` that is not negative, but without a branch, so that it becomes vector code.
float slopeUpToOne(float u) {
  const float left = (1 - u + std::abs(1 - u)) / 2;
  return (1 - left) * left * left * left * (4 - 3 * left);
}

}  // namespace

bool Exertion::within(const SpeedLimits& limits) const {
  return duration >= limits.shortestTurn(turn) - 1e-9 && distance <= limits.meanSpeed * duration &&
         peakSpeed <= limits.peakSpeed && peakAcceleration <= limits.peakAcceleration;
}

GESTURA_HOT Exertion exertionOf(const Travel<ArmOutline>& travel) {
  const Vec4 turns = glm::abs(travel.to.pose.angles - travel.from.pose.angles);
  Exertion exertion{.duration = travel.arrive - travel.leave,
                    .turn = std::max({turns.x, turns.y, turns.z, turns.w})};
  if (exertion.duration <= 0) {
    exertion.distance = glm::distance(travel.from.pose.wrist, travel.to.pose.wrist);
    return exertion;
  }
  const auto duration = static_cast<float>(exertion.duration);
  const auto held = static_cast<float>(travel.leave - travel.begin);
  const float settle = travel.settle();
  const float runUp = travel.runUp();
  const auto along = [](float u) { return u * u * u * (10 + u * (6 * u - 15)); };
  const Steps ofWay = gainsOf(along);
  const Steps ofDetour = gainsOf([&](float u) { return 4 * along(u) * (1 - along(u)); });
  const Steps ofLeaving =
      gainsOf([&](float u) { return settle * slopeUpToOne((held + u * duration) / settle); });
  const Steps ofArriving =
      gainsOf([&](float u) { return -runUp * slopeUpToOne((1 - u) * duration / runUp); });

  // The squares of each step's length, and of its change to the next.
  Steps lengths{};
  Steps changes{};
  for (int axis = 0; axis < 3; ++axis) {
    const float way = travel.to.pose.wrist[axis] - travel.from.pose.wrist[axis];
    const float detour = travel.detour.wrist[axis];
    const float leaving = travel.from.velocity.wrist[axis];
    const float arriving = travel.to.velocity.wrist[axis];
    std::array<float, kSteps + 1> steps;
    for (int i = 0; i < kSteps; ++i)
      steps[i] = way * ofWay[i] + detour * ofDetour[i] + leaving * ofLeaving[i] + arriving * ofArriving[i];
    steps[kSteps] = steps[kSteps - 1];
    for (int i = 0; i < kSteps; ++i) {
      lengths[i] += steps[i] * steps[i];
      changes[i] += (steps[i + 1] - steps[i]) * (steps[i + 1] - steps[i]);
    }
  }
  const float step = duration / kSteps;
  for (const float squared : lengths) exertion.distance += std::sqrt(squared);
  exertion.peakSpeed = std::sqrt(std::ranges::max(lengths)) / step;
  exertion.peakAcceleration = std::sqrt(std::ranges::max(changes)) / (step * step);
  return exertion;
}

}  // namespace gestura::impl::inline gesture
