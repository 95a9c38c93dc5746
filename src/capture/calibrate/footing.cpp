#include "capture/calibrate/footing.hpp"

#include "body/ik/leg.hpp"

namespace gestura::impl::inline capture {
namespace {

/// A foot whose toes are out of sight points a little outwards. In the air it hangs from the shin.
Vec3 toToes(const Cues& cues, const Body& body, Side side, float lift) {
  const Vec3 atRest = body.offset(onSide(side, kLeftToes));
  const Vec3 left = hipsLeftward(cues);
  const Vec3 ahead = glm::cross(left, kY);
  const Vec3 flat = glm::normalize(ahead + left * (0.12F * outward(side))) * atRest.z + kY * atRest.y;
  const Estimate& shin = cues[onSide(side, kShinCue)];
  const float hanging = shin.trust * easeBetween(0.02, 0.15, lift);
  const Vec3 guess =
      hanging > 0 ? blend(kNoRotation, rotationBetween(-kY, shin.value), hanging) * flat : flat;
  const Estimate& seen = cues[onSide(side, kFootCue)];
  // Toes that point backwards from a standing ankle are the tracker's mistake.
  const float forwards = glm::dot(unitOr(across(seen.value, kY), ahead), ahead);
  const float belief = seen.trust * std::max(hanging, easeBetween(-0.1, 0.3, forwards));
  return unitOr(glm::mix(guess / glm::length(atRest), seen.value, belief), ahead) * glm::length(atRest);
}

}  // namespace

Vec3 hipsLeftward(const Cues& cues) {
  const Estimate& hips = cues[kHipLineCue];
  return unitOr(across(glm::mix(cues[kShoulderLineCue].value, hips.value, hips.trust), kY), kX);
}

Vec3 FootingTracker::rootFromFeet(const Cues& cues, const Body& body, const PerSide<Foot>& feet) {
  const float standing = body.joint[kLeftUpperLeg].y;
  std::array<float, 4> heights{};  // Of the root, if that ankle or toe is on the floor.
  std::array<Vec3, 4> moves{};
  float seen = 0;
  for (const Side side : kSides) {
    const float trust = cues[onSide(side, kAnkleCue)].trust;
    const float doubt = 0.3F * (1 - trust);
    seen = std::max(seen, trust);
    heights[side] = body.joint[kLeftFoot].y - feet[side].ankle.y - doubt;
    heights[2 + side] = body.joint[kLeftToes].y - feet[side].toes.y - doubt - 0.02F;
    moves[side] = lastFromRoot_[side].ankle - feet[side].ankle;
    moves[2 + side] = lastFromRoot_[side].toes - feet[side].toes;
  }
  const float height = std::ranges::max(heights);
  Vec3 move(0);
  float total = 0;
  for (std::size_t i = 0; i < heights.size(); ++i) {
    const float weight = std::exp((heights[i] - height) / 0.012F);
    move += moves[i] * weight;
    total += weight;
  }
  lastFromRoot_ = feet;
  const Vec3 place = last_ ? across(last_->root + move * (seen / total), kY) : Vec3(0);
  return place + kY * std::lerp(standing, height + 0.3F * (1 - seen), seen);
}

Vec3 FootingTracker::unseenAnkle(const Body& body, Side side, Vec3 root, Vec3 leftward, float seconds) {
  const float apart = std::max(1.2F * std::abs(body.joint[kLeftUpperLeg].x), 0.11F * body.legLength());
  const Vec3 under = across(root, kY) + leftward * (apart * outward(side)) + kY * body.joint[kLeftFoot].y;
  if (!last_ || glm::distance(stand_[side], under) > 0.22F * body.legLength()) stand_[side] = under;
  if (!last_) return under;
  const Vec3 way = stand_[side] - last_->feet[side].ankle;
  return last_->feet[side].ankle + way * std::min(1.0F, 1.5F * seconds / std::max(glm::length(way), 1e-6F));
}

Footing FootingTracker::next(const Cues& cues, const Body& body, float seconds) {
  Footing footing{cues[kRootCue].value};
  for (const Side side : kSides) {
    Foot& foot = footing.feet[side];
    foot.ankle = cues[onSide(side, kAnkleCue)].value - cues[kRootCue].value;
    const float root = hipCentred_ && last_ ? last_->root.y : footing.root.y;
    foot.toes = foot.ankle + toToes(cues, body, side, root + foot.ankle.y - body.joint[kLeftFoot].y);
  }
  if (hipCentred_) {
    // Feet that jump must not throw the whole body about.
    constexpr CueTraits kCarriedRoot{.fastest = 3};
    const Vec3 root = rootFromFeet(cues, body, footing.feet);
    footing.root = last_ ? stepTowards(kCarriedRoot, last_->root, root, seconds) : root;
  }
  for (const Side side : kSides) {
    Foot& foot = footing.feet[side];
    const Vec3 toes = foot.toes - foot.ankle;
    const float seen = cues[onSide(side, kAnkleCue)].trust;
    const Vec3 tracked = footing.root + foot.ankle;
    if (seen >= 1) stand_[side] = {tracked.x, body.joint[kLeftFoot].y, tracked.z};
    foot.ankle = seen >= 1 ? tracked
                           : glm::mix(unseenAnkle(body, side, footing.root, hipsLeftward(cues), seconds),
                                      tracked, seen * seen);
    foot.toes = foot.ankle + toes;
  }
  last_ = footing;
  return footing;
}

BoneFrame standFoot(const Setup& setup, Side side, const Foot& foot, Vec3 leftward) {
  const Body& body = setup.body;
  const float doubt = std::lerp(0.08F, 1.0F, setup.footDoubt);
  const Vec3 atRest = body.offset(onSide(side, kLeftToes));
  const float length = glm::length(atRest);
  const float heel = foot.ankle.y - body.joint[kLeftFoot].y;
  Vec3 direction = unitOr(foot.toes - foot.ankle, kZ);
  const Vec3 flat = unitOr(across(direction, kY), glm::cross(leftward, kY)) * atRest.z + kY * atRest.y;
  // Trackers see toes badly. A planted heel that is about down, or lower than its toes, means a flat foot.
  const float down = std::max(easeBetween(0.06 * doubt, 0.035 * doubt, heel),
                              easeBetween(-0.15, 0, direction.y - atRest.y / length));
  direction = unitOr(glm::mix(direction, flat / length, down * foot.ankleHeld), kZ);

  const Vec3 level = glm::cross(kY, direction);
  const Vec3 axis = level * std::max(0.0F, glm::dot(level, leftward)) + leftward * 0.01F;
  BoneFrame result{foot.ankle, frameFromXY(direction, axis) * glm::conjugate(frameFromXY(atRest, kX))};
  result.position += (foot.toes - direction * length - foot.ankle) * (foot.toesHeld * (1 - foot.ankleHeld));
  const float sole = soleHeight(body, side, result);
  const float planted =
      std::max(foot.ankleHeld, foot.toesHeld) * easeBetween(kFloorDoubt, 0.6F * kFloorDoubt, sole / doubt);
  result.position.y -= sole < 0 ? sole : sole * planted;
  return result;
}

}  // namespace gestura::impl::inline capture
