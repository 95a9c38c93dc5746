#include "schedule/tracks/capture_feed.hpp"

#include "body/ik/leg.hpp"
#include "capture/solve/lent_legs.hpp"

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
  PartWeights weights;
  const float weight = weightAt(time);
  if (weight <= 0) return weights;
  const Span span = spanAt(time);
  const Seen shown = span.shown();
  if (parts_.head) weights.head -= weight;
  if (parts_.torso) weights.spine -= weight * span.torso();
  if (parts_.legs) weights.lowerBody -= weight * shown.legs;
  if (parts_.arms[kLeft]) weights.leftArm -= weight * shown.arm[kLeft];
  if (parts_.arms[kRight]) weights.rightArm -= weight * shown.arm[kRight];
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
  HumanPose tracked = pose;
  tracked.hips = glm::mix(span.from.trunk.hips, span.to.trunk.hips, span.amount);
  const auto mix = [&](const auto& bones, const HumanPose& from, const HumanPose& to, float amount,
                       HumanPose& into) {
    for (const Bone bone : bones)
      into.rotation[bone] =
          amount < 1 ? blend(from.rotation[bone], to.rotation[bone], amount) : to.rotation[bone];
  };
  mix(kHeadBones, span.from.trunk, span.to.trunk, span.amount, tracked);
  mix(kTorsoBones, span.from.trunk, span.to.trunk, span.amount, tracked);
  if (parts_.legs) {
    mix(kLegBones, span.from.trunk, span.to.trunk, span.amount, tracked);
    PerSide<BoneFrame> feet =
        blendFeet(footFrames(*body_, span.from.trunk), footFrames(*body_, span.to.trunk), span.amount);
    if (const float lent = 1 - span.shown().legs; lent > 1e-4F) {
      lendLegs(*body_, pose, lent, tracked);
      feet = footFrames(*body_, tracked);
    }
    if (weight < 1) feet = blendFeet(footFrames(*body_, pose), feet, weight);
    for (const Side side : kSides)
      feet[side].position.y -= std::min(0.0F, soleHeight(*body_, side, feet[side]));
    mix(kLegBones, pose, tracked, weight, pose);
    pose.hips = glm::mix(pose.hips, tracked.hips, weight);
    plantFeet(*body_, feet, pose);
  }
  if (parts_.head) mix(kHeadBones, pose, tracked, weight, pose);
  if (parts_.torso) mix(kTorsoBones, pose, tracked, weight * span.torso(), pose);
}

void CaptureFeed::overlayArm(Side side, Seconds time, ArmPose& arm) const {
  const float weight = parts_.arms[side] ? weightAt(time) : 0;
  if (weight <= 0) return;
  const Span span = spanAt(time);
  const Seen shown = span.shown();
  const ArmPose tracked = blend(span.from.arms[side], span.to.arms[side], span.amount);
  HandShape fingers = arm.fingers;
  for (std::size_t i = 0; i < fingers.size() && parts_.fingers; ++i)
    fingers[i] = glm::mix(fingers[i], tracked.fingers[i], weight * shown.fingers[side]);
  arm = blend(arm, tracked, weight * shown.arm[side]);
  arm.fingers = fingers;
}

PoseSource::Face CaptureFeed::faceAt(Seconds time) const {
  const float weight = parts_.face ? weightAt(time) : 0;
  if (weight <= 0) return {};
  const Span span = spanAt(time);
  const FaceReading face =
      weightedSum(Term{weight * (1 - span.amount), span.from.face}, Term{weight * span.amount, span.to.face});
  return {face.pose, weight * span.shown().face, face.gazing};
}

}  // namespace gestura::impl::inline schedule
