#include "stage/base_layer.hpp"

#include "body/leg.hpp"
#include "gesture/styling.hpp"

namespace gestura::impl {
namespace {

constexpr std::array kTrunkBones{kHips,         kSpine,    kChest,    kUpperChest,    kNeck,
                                 kHead,         kJaw,      kLeftEye,  kRightEye,      kLeftUpperLeg,
                                 kLeftLowerLeg, kLeftFoot, kLeftToes, kRightUpperLeg, kRightLowerLeg,
                                 kRightFoot,    kRightToes};

void blendTrunks(const HumanPose& from, const HumanPose& to, float amount, HumanPose& result) {
  result.hips = from.hips + (to.hips - from.hips) * amount;
  for (const Bone bone : kTrunkBones)
    result.rotation[bone] = blend(from.rotation[bone], to.rotation[bone], amount);
}

void sampleTrunk(const BodyMotion& motion, float time, HumanPose& pose) {
  const std::size_t last = motion.poses.size() - 1;
  const float position = std::clamp(time * motion.fps, 0.0F, static_cast<float>(last));
  const auto frame = static_cast<std::size_t>(position);
  blendTrunks(motion.poses[frame], motion.poses[std::min(frame + 1, last)],
              position - static_cast<float>(frame), pose);
}

float timeInLoop(const BodyMotion& loop, Seconds elapsed) {
  const Seconds length = loop.duration();
  return length > 0 ? static_cast<float>(elapsed - length * std::floor(elapsed / length)) : 0;
}

float clipTimeAt(const SyncTimes& marks, const SyncTimes& sync, Seconds time) {
  int point = kStart;
  while (point < kRelax && sync[point + 1] <= time) ++point;
  const Seconds length = sync[point + 1] - sync[point];
  return static_cast<float>(
      std::lerp(marks[point], marks[point + 1], length > 0 ? (time - sync[point]) / length : 1));
}

/// An animation has arrived by its ready point and stays until its relax, within what looks like a fade.
float presenceAt(const SyncTimes& sync, Seconds time) {
  const Seconds half = (sync[kEnd] - sync[kStart]) / 2;
  const auto fade = [&](Seconds marked) { return std::min(std::clamp(marked, 0.3, 0.6), half); };
  return easeBetween(sync[kStart], sync[kStart] + fade(sync[kReady] - sync[kStart]), time) *
         easeBetween(sync[kEnd], sync[kEnd] - fade(sync[kEnd] - sync[kRelax]), time);
}

}  // namespace

BaseLayer::BaseLayer(const Body& body, const std::string& posture, const Idle& idle, const Style& style)
    : body_(&body), phrasing_(style), loops_{{posture, idle, {}}} {}

void BaseLayer::addPosture(const std::string& name, const Idle& idle, Interval change) {
  // Before the first frame there is nothing to change from.
  if (change.start <= 0) change = {};
  const auto place = std::ranges::upper_bound(loops_, change.start, {},
                                              [](const Loop& other) { return other.change.start; });
  loops_.insert(place, {name, idle, change});
}

void BaseLayer::addAnimation(std::shared_ptr<const BodyMotion> clip, const SyncTimes& marks,
                             const SyncTimes& sync) {
  const auto place = std::ranges::upper_bound(animations_, sync[kStart], {},
                                              [](const Animation& other) { return other.sync[kStart]; });
  animations_.insert(place, {std::move(clip), marks, sync});
}

const BaseLayer::Loop& BaseLayer::latestAt(Seconds time) const {
  return *(std::ranges::upper_bound(loops_.begin() + 1, loops_.end(), std::max(time, 0.0), {},
                                    [](const Loop& loop) { return loop.change.start; }) -
           1);
}

const std::string& BaseLayer::postureAt(Seconds time) const { return latestAt(time).name; }
const BodyMotion& BaseLayer::loopAt(Seconds time) const { return *latestAt(time).idle.loop; }

template <typename Visit>
void BaseLayer::forEachMotion(Seconds time, Visit visit) const {
  const Loop* top = &latestAt(time);
  const Loop* bottom = top;
  while (bottom != loops_.data() && bottom->change.end > std::max(time, 0.0)) --bottom;
  for (const Loop* loop = bottom; loop <= top; ++loop) {
    const Seconds elapsed = time - loop->change.start;
    const float weight = loop == bottom ? 1 : easeBetween(loop->change.start, loop->change.end, time);
    visit(*loop->idle.loop, timeInLoop(*loop->idle.loop, elapsed), weight);
    if (loop->idle.still != nullptr)
      visit(*loop->idle.still, timeInLoop(*loop->idle.still, elapsed), weight * loop->idle.restraint);
  }
  for (const Animation& animation : animations_) {
    if (time <= animation.sync[kStart]) break;
    if (time >= animation.sync[kEnd]) continue;
    visit(*animation.motion, clipTimeAt(animation.marks, animation.sync, time),
          presenceAt(animation.sync, time));
  }
}

ArmPose BaseLayer::armAt(Side side, Seconds time) const {
  ArmPose arm;
  forEachMotion(time, [&](const BodyMotion& motion, float clipTime, float weight) {
    if (weight >= 1) {
      arm = motion.arms[side].at(clipTime);
      return;
    }
    ArmPose above = motion.arms[side].at(clipTime);
    // A long clip may have wound its angles through whole turns.
    const bool arriving = clipTime < motion.duration() / 2;
    ArmPose joint = arriving || motion.arms[side].loops ? motion.arms[side].frames.front()
                                                        : motion.arms[side].frames.back();
    const ArmPose wound = joint;
    unwrap(joint, ArmPose{.swivel = 0.8F});
    above = weightedSum(Term{1.0F, above}, Term{1.0F, joint}, Term{-1.0F, wound});
    const Vec3 bow = bowBetweenRests(arm.wrist, above.wrist, weight);
    const float usual = std::lerp(glm::length(arm.wrist), glm::length(above.wrist), weight);
    arm = blend(arm, above, weight);
    arm.wrist = shortOfFullReach(arm.wrist + bow, usual, body_->armLength(side));
  });
    if (feed_) feed_->overlayArm(side, time, arm);
  if (const Shape bearing = phrasing_.shapeAt(kTorso, time); bearing != Shape{})
    keepPlumb(pitchOf(torsoOf(bearing)), body_->armLength(side), arm);
  return arm;
}

void BaseLayer::trunkAt(Seconds time, HumanPose& pose) const {
  forEachMotion(time, [&](const BodyMotion& motion, float clipTime, float weight) {
    if (weight >= 1) {
      sampleTrunk(motion, clipTime, pose);
      return;
    }
    HumanPose above;
    sampleTrunk(motion, clipTime, above);
    // Blending the legs' rotations alone would swing the feet through the floor.
    PerSide<BoneFrame> feet = footFrames(*body_, pose);
    const PerSide<BoneFrame> newFeet = footFrames(*body_, above);
    for (const Side side : kSides) {
      feet[side] = {feet[side].position + (newFeet[side].position - feet[side].position) * weight,
                    blend(feet[side].rotation, newFeet[side].rotation, weight)};
    }
    blendTrunks(pose, above, weight, pose);
        plantFeet(*body_, feet, pose);
  });
  if (feed_) feed_->overlayTrunk(time, pose);
}

void BaseLayer::expire(Seconds time) {
  phrasing_.expire(time);
  std::erase_if(animations_, [&](const Animation& animation) { return animation.sync[kEnd] < time; });
  while (loops_.size() > 1 && loops_[1].change.end < time) loops_.erase(loops_.begin());
}

}  // namespace gestura::impl
