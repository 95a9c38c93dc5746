#include "stage/base_layer.hpp"

#include "body/ik/leg.hpp"
#include "gesture/style/styling.hpp"

namespace gestura::impl {
namespace {

void sampleTrunk(const Poser& poser, const BodyMotion& motion, float time, HumanPose& pose) {
  const std::size_t last = motion.poses.size() - 1;
  const float position = std::clamp(time * motion.fps, 0.0F, static_cast<float>(last));
  const auto frame = static_cast<std::size_t>(position);
  poser.betweenFrames(motion.poses[frame], motion.poses[std::min(frame + 1, last)],
                      position - static_cast<float>(frame), pose);
}

GESTURA_HOT ArmPose sampleArm(const Track<ArmPose>& arm, float time) { return arm.at(time); }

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

}  // namespace

BaseLayer::BaseLayer(const Poser& poser, const Stance& stance, const Style& style)
    : phrasing_(style), poser_(&poser) {
  postures_.add(-1, {}, {stance, 0});
}

void BaseLayer::addPosture(int id, const Stance& stance, Envelope envelope) {
  const Seconds origin = std::max(envelope.start, 0.0);
  // Before the first frame there is nothing to change from.
  if (envelope.start <= 0 && envelope.joined <= 0 && envelope.isShift()) envelope = {};
  postures_.add(id, envelope, {stance, origin});
  steadyFrom_ = kNever;
}

void BaseLayer::addAnimation(int id, std::shared_ptr<const BodyMotion> clip, const SyncTimes& marks,
                             const SyncTimes& sync, Seconds now) {
  // It has arrived by its ready point and stays until its relax, within what looks like a fade.
  const Seconds half = (sync[kEnd] - sync[kStart]) / 2;
  const auto fade = [&](Seconds marked) { return std::min(std::clamp(marked, 0.3, 0.6), half); };
  const Envelope envelope{sync[kStart], sync[kStart] + fade(sync[kReady] - sync[kStart]),
                          sync[kEnd] - fade(sync[kEnd] - sync[kRelax]), sync[kEnd]};
  animations_.add(id, envelope.plannedAt(now), {std::move(clip), marks, sync});
}

void BaseLayer::stop(int id, Seconds now) {
  steadyFrom_ = kNever;
  postures_.stop(id, now);
  animations_.stop(id, now);
}

const Stance& BaseLayer::stanceAt(Seconds time, bool shiftsOnly) const {
  return postures_.inForce(time, shiftsOnly)->stance;
}

template <typename Visit>
void BaseLayer::forEachMotion(std::optional<Side> arm, Seconds time, Visit visit) const {
  postures_.forEach(time, [&](const Lane<Loop>::Entry& loop) {
    const Idle& idle = arm ? loop.part.stance.idleOf(*arm) : loop.part.stance.idle;
    const Seconds elapsed = time - loop.part.origin;
    const float weight = loop.envelope.at(time);
    visit(*idle.loop, timeInLoop(*idle.loop, elapsed), weight);
    if (idle.still != nullptr) visit(*idle.still, timeInLoop(*idle.still, elapsed), weight * idle.restraint);
  });
  animations_.forEach(time, [&](const Lane<Animation>::Entry& entry) {
    const Animation& animation = entry.part;
    visit(*animation.motion, clipTimeAt(animation.marks, animation.sync, time), entry.envelope.at(time));
  });
}

void BaseLayer::findSteadyBearing(Seconds time) {
  if (time < postures_.end() || !phrasing_.isOver(time)) return;
  steadyBearing_ = bearingAt(time);
  steadyFrom_ = time;
}

std::optional<TorsoOffset> BaseLayer::bearingAt(Seconds time) const {
  if (time >= steadyFrom_) return steadyBearing_;
  float lean = 0;
  float crouch = 0;
  postures_.forEach(time, [&](const Lane<Loop>::Entry& loop) {
    const float weight = loop.envelope.at(time);
    lean = glm::mix(lean, loop.part.stance.lean, weight);
    crouch = glm::mix(crouch, loop.part.stance.crouch, weight);
  });
  const Shape shape = phrasing_.shapeAt(kTorso, time);
  if (shape == Shape{} && lean == 0 && crouch == 0) return std::nullopt;
  TorsoOffset offset = torsoOf(shape);
  lean += 1.4F * crouch;
  // The hips go back to keep the balance, and the head stays nearly level.
  offset.hips += Vec3(0, -crouch, -0.15F * lean - 0.4F * crouch);
  offset.turns[kHips].x += 0.4F * lean;
  for (const Bone bone : {kSpine, kChest, kUpperChest}) offset.turns[bone].x += 0.2F * lean;
  for (const Bone bone : {kNeck, kHead}) offset.turns[bone].x -= 0.4F * lean;
  return offset;
}

ArmPose BaseLayer::armAt(Side side, Seconds time) const {
  ArmPose arm;
  forEachMotion(side, time, [&](const BodyMotion& motion, float clipTime, float weight) {
    if (weight >= 1) {
      arm = sampleArm(motion.arms[side], clipTime);
      return;
    }
    ArmPose above = sampleArm(motion.arms[side], clipTime);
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
    arm.wrist = shortOfFullReach(arm.wrist + bow, usual, poser_->armLength(side));
  });
  if (feed_) feed_->overlayArm(side, time, arm);
  if (const std::optional<TorsoOffset> bearing = bearingAt(time))
    keepPlumb(pitchOf(*bearing), poser_->armLength(side), arm);
  return arm;
}

void BaseLayer::trunkAt(Seconds time, HumanPose& pose) const {
  forEachMotion(std::nullopt, time, [&](const BodyMotion& motion, float clipTime, float weight) {
    if (weight >= 1) {
      sampleTrunk(*poser_, motion, clipTime, pose);
      return;
    }
    HumanPose above;
    sampleTrunk(*poser_, motion, clipTime, above);
    // Blending the legs' rotations alone would swing the feet through the floor.
    PerSide<BoneFrame> feet = footFrames(poser_->body(), pose);
    const PerSide<BoneFrame> newFeet = footFrames(poser_->body(), above);
    for (const Side side : kSides) {
      feet[side] = {feet[side].position + (newFeet[side].position - feet[side].position) * weight,
                    blend(feet[side].rotation, newFeet[side].rotation, weight)};
    }
    pose.hips += (above.hips - pose.hips) * weight;
    for (const Bone bone : kTrunkBones)
      pose.rotation[bone] = blend(pose.rotation[bone], above.rotation[bone], weight);
    plantFeet(poser_->body(), feet, pose);
  });
  if (feed_) feed_->overlayTrunk(time, pose);
}

void BaseLayer::expire(Seconds time) {
  phrasing_.expire(time);
  animations_.expire(time);
  postures_.expire(time);
}

}  // namespace gestura::impl
