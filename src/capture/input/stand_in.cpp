#include "capture/input/stand_in.hpp"

#include "body/ik/arm.hpp"

namespace gestura::impl::inline capture {

void guessTrunk(std::optional<Quat> head, Sighting& sighting) {
  const Estimate crown = sighting.points[kHeadPoint];
  // Somebody who wears the tracker may face any way, and the shoulders follow a head that turns far.
  const float looking = crown.seen() && head ? twistAngle(*head, kY) : 0;
  const Quat facing = fromRotationVector(
      kY * (looking - std::copysign(softLimit(std::abs(looking), 25 * kDegree, 50 * kDegree), looking)));
  const Vec3 pelvis = crown.seen() ? crown.value - facing * Vec3(0, 0.7F, 0.03F) : Vec3(0);
  for (const Side side : kSides) {
    sighting.points[onSide(side, kShoulderPoint)] = {pelvis + facing * asSide(side, Vec3(0.18F, 0.5F, 0)), 1};
    sighting.points[onSide(side, kHipPoint)] = {pelvis + facing * asSide(side, kX * 0.09F), 1};
  }
  sighting.isStandIn = true;
}

void guessArm(Side side, Vec3 fingerward, Sighting& sighting) {
  constexpr float kBone = 0.275F;  // An adult's upper arm and forearm, about.
  const Estimate& shoulder = sighting.at(side, kShoulderPoint);
  if (!shoulder.seen()) return;
  const Vec3 out = sighting.leftward().value * outward(side);
  Estimate& wrist = sighting.points[onSide(side, kWristPoint)];
  if (!wrist.seen()) {
    const Vec3 ahead = glm::cross(sighting.leftward().value, kY);
    wrist = {
        shoulder.value +
            (unitOr(0.25F * out - kY + 0.3F * ahead, -kY) + unitOr(fingerward + 1.2F * ahead, ahead)) * kBone,
        1};
  }
  const Vec3 way = wrist.value - shoulder.value;
  // The elbow hangs, a little outwards, and gives way to a hand that points away from it.
  const Vec3 aside = unitOr(across(0.4F * out - kY - 0.6F * fingerward, unitOr(way, kZ)), out);
  const float off = std::sqrt(std::max(0.0F, kBone * kBone - glm::dot(way, way) / 4));
  sighting.points[onSide(side, kElbowPoint)] = {shoulder.value + way / 2.0F + aside * off, 1};
}

}  // namespace gestura::impl::inline capture
