#include "capture/solve/palm.hpp"

namespace gestura::impl::inline capture {
namespace {

/// Adds up directions, so that the better trusted hide the others.
class Vote {
 public:
  void add(const Estimate& estimate, float weight) {
    sum_ += estimate.value * (weight * estimate.trust * estimate.trust);
    trust_ = std::max(trust_, estimate.trust);
  }

  Estimate sum() const { return {trust_ > 0 ? sum_ / (trust_ * trust_) : sum_, trust_}; }

 private:
  Vec3 sum_{0};
  float trust_ = 0;
};

Estimate fromWrist(const Sighting& sighting, Side side, Point point) {
  const Estimate span = sighting.bone(side, kWristPoint, point);
  return glm::length(span.value) < 0.35F ? span : Estimate{};
}

Estimate alongHand(const Sighting& sighting, Side side) {
  Vote vote;
  vote.add(fromWrist(sighting, side, kHandPoint), 1);
  vote.add(fromWrist(sighting, side, kHandTipPoint), 0.25F);  // It curls with the fingers.
  vote.add(midpoint(fromWrist(sighting, side, kIndexPoint), fromWrist(sighting, side, kLittlePoint)), 1);
  const Estimate along = vote.sum();
  if (glm::length(along.value) > 0.02F) return {glm::normalize(along.value), along.trust};
  if (sighting.fingerward[side].seen()) return sighting.fingerward[side];
  return {unitOr(sighting.bone(side, kElbowPoint, kWristPoint).value, kX), 0};
}

/// Its length, up to 1, says how clear the points make it.
Estimate acrossHand(const Sighting& sighting, Side side, Vec3 along) {
  Vote vote;
  const Estimate knuckles =
      between(fromWrist(sighting, side, kLittlePoint), fromWrist(sighting, side, kIndexPoint));
  vote.add(knuckles, 1);
  vote.add(fromWrist(sighting, side, kThumbPoint), knuckles.seen() ? 0.4F : 1);
  const Vec3 lever = across(vote.sum().value, along);
  const float clarity = easeBetween(0.003, 0.025, glm::length(lever));
  return {unitOr(lever, Vec3(0)) * clarity, clarity > 0.1F ? vote.sum().trust : 0};
}

}  // namespace

void PalmReader::learn(const Sighting& sighting) {
  for (const Side side : kSides) {
    if (!sighting.thumbward[side].tracked()) continue;
    const Vec3 along = alongHand(sighting, side).value;
    const Estimate points = acrossHand(sighting, side, along);
    if (!points.tracked()) continue;
    const Vec3 oriented = unitOr(across(sighting.thumbward[side].value, along), Vec3(0));
    agreement_[side] += Vec3(glm::dot(oriented, points.value),
                             glm::dot(glm::cross(along, oriented), points.value), glm::length(points.value));
  }
}

Palm PalmReader::read(const Sighting& sighting, Side side) const {
  const Estimate along = alongHand(sighting, side);
  Vote vote;
  vote.add(acrossHand(sighting, side, along.value), 1);
  if (const Estimate& oriented = sighting.thumbward[side]; oriented.seen()) {
    // The profile's word counts as much as a few frames.
    const Vec3 sums = agreement_[side] + Vec3(3, 0, 3);
    const float steady = easeBetween(0.6, 0.85, std::hypot(sums.x, sums.y) / sums.z);
    const float roll = std::atan2(sums.y, sums.x);
    // A thumb lies up to 40 degrees out of the palm's plane; more than that is another convention.
    const float correction = roll * steady * easeBetween(40 * kDegree, 60 * kDegree, std::abs(roll));
    const Vec3 direction = fromRotationVector(along.value * correction) * across(oriented.value, along.value);
    vote.add({direction, oriented.trust}, std::lerp(0.4F, 3.0F, steady));
  }
  const Estimate thumbward = vote.sum();
  return {along, {unitOr(thumbward.value, kZ), glm::length(thumbward.value) > 0.05F ? thumbward.trust : 0}};
}

}  // namespace gestura::impl::inline capture
