#include "schedule/tracks/capture_feed.hpp"

#include "body/ik/leg.hpp"

namespace gestura::impl::inline schedule {
namespace {

constexpr Seconds kFadeIn = 0.6;
constexpr Seconds kHoldOn = 0.5;  ///< After the last frame.
constexpr Seconds kFadeOut = 0.8;
constexpr Seconds kClockSlack = 0.15;

constexpr std::array kHeadBones{kNeck, kHead};
constexpr std::array kTorsoBones{kSpine, kChest, kUpperChest};
constexpr std::array kLegBones{kHips,          kLeftUpperLeg,  kLeftLowerLeg, kLeftFoot, kLeftToes,
                               kRightUpperLeg, kRightLowerLeg, kRightFoot,    kRightToes};

}  // namespace

void CaptureFeed::push(const LivePose& pose, Seconds taken, Seconds now) {
  const Seconds step = taken - taken_;
  if (count_ > 0 && step > 0 && step < kHoldOn) step_ += (std::min(step, 2 * step_) - step_) * 0.2;
  taken_ = taken;
  // The clocks are tied once, so that it does not matter just when a frame is passed, until they drift apart.
  if (count_ == 0 || std::abs(taken + offset_ - now) > kClockSlack) offset_ = now - taken;
  Seconds time = taken + offset_ + 1.5 * step_;
  if (!isTracking(now)) {
    weightThen_ = weightAt(now);
    found_ = now;
  }
  if (count_ > 0) {
    // After a gap, the way to the new pose begins now, not at the last frame.
    const Seconds leaving = std::min(now, taken + offset_);
    if (recent(0).time < leaving) add(leaving, recent(0).pose);
    time = std::max(time, recent(0).time + 1e-6);
  }
  add(time, pose);
}

bool CaptureFeed::isTracking(Seconds time) const { return count_ > 0 && time <= recent(0).time + kHoldOn; }

float CaptureFeed::weightAt(Seconds time) const {
  if (count_ == 0) return 0;
  const Seconds lost = recent(0).time + kHoldOn;
  return std::lerp(weightThen_, 1.0F, easeBetween(found_, found_ + kFadeIn, time)) *
         easeBetween(lost + kFadeOut, lost, time);
}

PartWeights CaptureFeed::untrackedAt(Seconds time) const {
  const float left = 1 - weightAt(time);
  PartWeights weights;
  weights.head = parts_.head ? left : 1;
  weights.spine = parts_.torso ? left : 1;
  weights.lowerBody = parts_.legs ? left : 1;
  weights.leftArm = parts_.arms[kLeft] ? left : 1;
  weights.rightArm = parts_.arms[kRight] ? left : 1;
  return weights;
}

CaptureFeed::Span CaptureFeed::spanAt(Seconds time) const {
  std::size_t back = 0;
  while (back + 1 < std::min(count_, keys_.size()) && recent(back).time > time) ++back;
  const Key& from = recent(back);
  if (back == 0) return {from.pose, from.pose, 0};
  const Key& to = recent(back - 1);
  return {from.pose, to.pose, saturate(static_cast<float>((time - from.time) / (to.time - from.time)))};
}

void CaptureFeed::overlayTrunk(Seconds time, HumanPose& pose) const {
  const float weight = weightAt(time);
  if (weight <= 0) return;
  const Span span = spanAt(time);
  const auto take = [&](const auto& bones, float amount, HumanPose& into) {
    for (const Bone bone : bones) {
      const Quat tracked = blend(span.from.trunk.rotation[bone], span.to.trunk.rotation[bone], span.amount);
      into.rotation[bone] = amount < 1 ? blend(into.rotation[bone], tracked, amount) : tracked;
    }
  };
  if (parts_.head) take(kHeadBones, weight, pose);
  if (parts_.torso) take(kTorsoBones, weight, pose);
  if (!parts_.legs) return;

  PerSide<BoneFrame> feet =
      blendFeet(footFrames(*body_, span.from.trunk), footFrames(*body_, span.to.trunk), span.amount);
  if (weight < 1) feet = blendFeet(footFrames(*body_, pose), feet, weight);
  for (const Side side : kSides)
    feet[side].position.y -= std::min(0.0F, soleHeight(*body_, side, feet[side]));
  take(kLegBones, weight, pose);
  pose.hips = glm::mix(pose.hips, glm::mix(span.from.trunk.hips, span.to.trunk.hips, span.amount), weight);
  plantFeet(*body_, feet, pose);
}

void CaptureFeed::overlayArm(Side side, Seconds time, ArmPose& arm) const {
  const float weight = parts_.arms[side] ? weightAt(time) : 0;
  if (weight <= 0) return;
  const Span span = spanAt(time);
  arm = weightedSum(Term{1 - weight, arm}, Term{weight * (1 - span.amount), span.from.arms[side]},
                    Term{weight * span.amount, span.to.arms[side]});
}

}  // namespace gestura::impl::inline schedule
