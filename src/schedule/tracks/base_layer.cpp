#include "schedule/tracks/base_layer.hpp"

#include "body/ik/leg.hpp"

namespace gestura::impl::inline schedule {
namespace {

void sampleTrunk(const BodyMotion& motion, float time, HumanPose& pose) {
  const std::size_t last = motion.poses.size() - 1;
  const float position = std::clamp(time * motion.fps, 0.0F, static_cast<float>(last));
  const auto frame = static_cast<std::size_t>(position);
  blendTrunks(motion.poses[frame], motion.poses[std::min(frame + 1, last)],
              position - static_cast<float>(frame), pose);
}

constexpr float kCrouching =
    -0.06F;  ///< Leg lengths by which the hips sink before the thighs are in the way.

/// In a crouch the thighs come up where the hands hang.
void liftOverThigh(float share, float reach, ArmPose& arm) {
  const float hanging =
      share * easeBetween(0.6F * reach, 0.85F * reach, glm::length(arm.wrist)) * (1 - arm.contact);
  arm.wrist = glm::mix(arm.wrist, Vec3(0.12F, -0.42F, 0.64F) * reach, hanging);
  arm.twist += 35 * kDegree * hanging;
}

/// Calls `visit(motion, itsTime, weight)` for the loop, and for its still form as far as restraint asks. A
/// speaker takes only the first frame of a written one.
void forEachLoop(const Idle& idle, const Speaker* speaker, Seconds elapsed, float weight, auto visit) {
  if (idle.isWritten && speaker != nullptr) return visit(*idle.loop, 0.0F, weight);
  const auto timeIn = [&](const BodyMotion& loop) {
    const Seconds length = loop.duration();
    return length > 0 ? static_cast<float>(elapsed - length * std::floor(elapsed / length)) : 0;
  };
  visit(*idle.loop, timeIn(*idle.loop), weight);
  if (idle.still) visit(*idle.still, timeIn(*idle.still), weight * idle.restraint);
}

Moment momentOf(const BaseLayer::Animation& animation, Seconds time) {
  const auto& [motion, styling, marks, sync] = animation;
  int point = kStart;
  while (point < kRelax && sync[point + 1] <= time) ++point;
  const Seconds length = sync[point + 1] - sync[point];
  return {static_cast<float>(
              std::lerp(marks[point], marks[point + 1], length > 0 ? (time - sync[point]) / length : 1)),
          static_cast<float>(marks[kEnd] / std::max(sync[kEnd] - sync[kStart], 1e-3))};
}

/// Takes a hand round the front of the body as it goes `along` from one place of rest to another.
Vec3 bowBetweenRests(Vec3 from, Vec3 to, float along) {
  constexpr float kNearby = 0.1F;  // Metres, below which the bow dies away smoothly.
  const Vec3 way = to - from;
  return Vec3(0.35F, 0, 1) *
         (1.3F * along * (1 - along) * (std::sqrt(glm::dot(way, way) + kNearby * kNearby) - kNearby));
}

/// Blends `above` into `arm`, round the front of the body. `joint` is a pose of its track near where it
/// joins, since a long clip may have wound its angles through whole turns.
void blendArm(const ArmPose& above, const ArmPose& joint, float weight, float reach, ArmPose& arm) {
  if (weight >= 1) {
    arm = above;
    return;
  }
  ArmPose unwound = joint;
  unwrap(unwound, ArmPose{.swivel = 0.8F});
  const Vec3 bow = bowBetweenRests(arm.wrist, above.wrist, weight);
  const float usual = std::lerp(glm::length(arm.wrist), glm::length(above.wrist), weight);
  arm = weightedSum(Term{1 - weight, arm}, Term{weight, above}, Term{weight, unwound}, Term{-weight, joint});
  arm.wrist = shortOfFullReach(arm.wrist + bow, usual, reach);
}

/// Blends what `sample(pose)` gives into `pose`.
void blendTrunk(const Body& body, float weight, const PartWeights& parts, HumanPose& pose, auto sample) {
  if (weight >= 1 && parts == PartWeights{}) return sample(pose);
  HumanPose above;
  sample(above);
  const float legs = weight * parts.lowerBody;
  const PerSide<BoneFrame> feet = blendFeet(footFrames(body, pose), footFrames(body, above), legs);
  pose.hips += (above.hips - pose.hips) * legs;
  for (const Bone bone : kBones) {
    if (asLeft(bone) < kLeftShoulder && parts.of(bone) > 0)
      pose.rotation[bone] = blend(pose.rotation[bone], above.rotation[bone], weight * parts.of(bone));
  }
  if (legs > 0) plantFeet(body, feet, pose);
}

}  // namespace

BaseLayer::BaseLayer(const Body& body, const Stance& stance, Sparse<Style> style, const PartWeights& weights,
                     SpeakerTrack speaker)
    : BaseMotion(std::move(style)),
      body_(&body),
      reach_{body.armLength(kLeft), body.armLength(kRight)},
      weights_(weights),
      speaker_(std::move(speaker)) {
  postures_.add(-1, {}, loopOf(stance, 0));
  speaker_.touches().follow(weights, -kNever);
}

BaseLayer::Loop BaseLayer::loopOf(const Stance& stance, Seconds origin) {
  Loop loop{stance, origin};
  if (speaker_.speaker() == nullptr || !stance.idle.isWritten) return loop;
  HumanPose pose = stance.idle.loop->poses.front();
  placeFeet(*speaker_.speaker(), *body_, pose);
  if (!stance.idle.isSeated) speaker_.habits().support.standIn(*body_, pose);
  Legs& legs = loop.legs.emplace(Legs{pose.hips});
  for (const Side side : kSides)
    std::copy_n(&pose.rotation[onSide(side, kLeftUpperLeg)], 3, legs.turns[side].begin());
  return loop;
}

void BaseLayer::addPosture(int id, const Stance& stance, Envelope envelope) {
  const Seconds origin = std::max(envelope.start, 0.0);
  // Before the first frame there is nothing to change from.
  if (envelope.start <= 0 && envelope.joined <= 0 && envelope.isShift()) envelope = {};
  postures_.add(id, envelope, loopOf(stance, origin));
  steadyFrom_ = kNever;
}

void BaseLayer::addAnimation(int id, Animation animation, Seconds now) {
  // It has arrived by its ready point and stays until its relax, within what looks like a fade.
  const SyncTimes sync = animation.sync;
  const Seconds half = (sync[kEnd] - sync[kStart]) / 2;
  const auto fade = [&](Seconds marked) { return std::min(std::clamp(marked, 0.3, 0.6), half); };
  const Envelope envelope{sync[kStart], sync[kStart] + fade(sync[kReady] - sync[kStart]),
                          sync[kEnd] - fade(sync[kEnd] - sync[kRelax]), sync[kEnd]};
  animations_.add(id, envelope.plannedAt(now), std::move(animation));
}

void BaseLayer::stop(int id, Seconds now) {
  steadyFrom_ = kNever;
  postures_.stop(id, now);
  animations_.stop(id, now);
}

PartWeights BaseLayer::weightsAt(Seconds time) const {
  PartWeights weights = weights_.at(time);
  if (!sources_.host) return weights;
  float hosted = 0;
  postures_.forEach(time, [&](const auto& loop) {
    const Stance& stance = loop.part.stance;
    hosted = std::lerp(hosted, stance.isFirst && stance.crouch == 0 ? 1.0F : 0.0F, loop.envelope.at(time));
  });
  weights.lowerBody = std::lerp(weights.lowerBody, weights.hostedLowerBody, hosted);
  return weights;
}

BaseLayer::Shares BaseLayer::sharesAt(Seconds time) const {
  if (speaker_.speaker() == nullptr) return {};
  Vec3 shares(0);
  postures_.forEach(time, [&](const auto& loop) {
    const Stance& stance = loop.part.stance;
    const Vec3 own = isHosted(stance)        ? kZ
                     : stance.idle.isWritten ? Vec3(1, stance.idle.isSeated ? 0 : 1, 0)
                                             : Vec3(0);
    shares = glm::mix(shares, own, loop.envelope.at(time));
  });
  animations_.forEach(time, [&](const auto& entry) { shares *= 1 - entry.envelope.at(time); });
  const PartWeights untracked = untrackedAt(time);
  shares *= std::max({untracked.head, untracked.spine, untracked.lowerBody});
  return {shares.x, shares.y, shares.z};
}

std::optional<SelfTouches::Touch> BaseLayer::touchAt(Seconds time) const {
  std::optional<SelfTouches::Touch> touch = speaker_.touches().at(time);
  if (!touch) return touch;
  float free = 0;
  postures_.forEach(time, [&](const auto& loop) {
    const Stance& stance = loop.part.stance;
    const bool isFree = stance.idle.isWritten && !isHosted(stance) &&
                        (stance.isFirst || stance.idle.isSeated) && !stance.arms[kLeft] &&
                        !stance.arms[kRight];
    free = std::lerp(free, isFree ? 1.0F : 0.0F, loop.envelope.at(time));
  });
  const PartWeights untracked = untrackedAt(time);
  for (const Side side : kSides)
    touch->weight *= touch->moves(side) ? untracked.arm(side) * untracked.head : 1;
  touch->weight *= free;
  return touch;
}

const Stance& BaseLayer::stanceAt(Seconds time, bool shiftsOnly) const {
  return postures_.inForce(time, shiftsOnly)->stance;
}

std::shared_ptr<const BodyMotion> BaseLayer::postureAt(Seconds time, const Repertoire& repertoire) const {
  const Stance& stance = stanceAt(time);
  if (!isHosted(stance)) return stance.idle.loop;
  return sources_.host->isSeated() ? repertoire.seated() : nullptr;
}

ArmPose BaseLayer::restAt(Side side, Seconds time) const {
  const Stance& stance = stanceAt(time);
  ArmPose arm = stance.idleOf(side).loop->arms[side].frames[0];
  if (isHosted(stance) && !stance.arms[side]) sources_.host->overlayArm(side, time, arm);
  return arm;
}

std::optional<TorsoOffset> BaseLayer::findBearing(Seconds time) const {
  float lean = 0;
  float crouch = 0;
  postures_.forEach(time, [&](const auto& loop) {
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

GESTURA_HOT ArmPose BaseLayer::armAt(Side side, Seconds time, bool withBehaviors) const {
  ArmPose arm;
  float written = 0;
  postures_.forEach(time, [&](const auto& loop) {
    const Stance& stance = loop.part.stance;
    written = std::lerp(written, stance.idleOf(side).isWritten && !isHosted(stance) ? 1.0F : 0.0F,
                        loop.envelope.at(time));
    if (isHosted(stance) && !stance.arms[side]) {
      ArmPose hosts;
      sources_.host->overlayArm(side, time, hosts);
      return blendArm(hosts, hosts, loop.envelope.at(time), reach_[side], arm);
    }
    forEachLoop(stance.idleOf(side), speaker_.speaker(), time - loop.part.origin, loop.envelope.at(time),
                [&](const BodyMotion& motion, float itsTime, float weight) {
                  const Track<ArmPose>& track = motion.arms[side];
                  blendArm(itsTime == 0 ? track.frames.front() : track.at(itsTime), track.frames.front(),
                           weight, reach_[side], arm);
                });
  });
  if (speaker_.speaker() != nullptr && withBehaviors) {
    speaker_.moveArm(*body_, side, time, reach_[side], written, arm);
    if (const auto touch = touchAt(time); touch && touch->moves(side))
      blendArm(touch->armFrom(side, arm), {.swivel = 0.8F}, touch->weight, reach_[side], arm);
  }
  animations_.forEach(time, [&](const auto& entry) {
    if (!withBehaviors) return;
    const StylableMotion& clip = *entry.part.motion;
    const Moment moment = momentOf(entry.part, time);
    const std::vector<ArmPose>& frames = clip.motion.arms[side].frames;
    StackSlot<StyleWeights> room;
    blendArm(clip.armAt(side, entry.part.styling->at(phrasing_, time, room), moment.time, moment.rate),
             moment.time < clip.motion.duration() / 2 ? frames.front() : frames.back(),
             entry.envelope.at(time), reach_[side], arm);
  });
  if (sources_.tracker) sources_.tracker->overlayArm(side, time, arm);
  StackSlot<std::optional<TorsoOffset>> room;
  if (const TorsoOffset* bearing = bearingAt(time, room)) {
    keepPlumb(pitchOf(*bearing) * weights_.at(time).spine * (1 - arm.hosted), reach_[side], arm);
    if (bearing->hips.y < kCrouching)
      liftOverThigh(easeBetween(kCrouching, -0.3, bearing->hips.y), reach_[side], arm);
  }
  return arm;
}

void BaseLayer::standOn(const Legs& legs, const HumanPose& first, HumanPose& pose) {
  pose.hips = legs.hips;
  std::copy_n(&first.rotation[kHips], kLeftToes + 1, &pose.rotation[kHips]);
  for (const Bone bone : {kRightEye, kRightToes}) pose.rotation[bone] = first.rotation[bone];
  for (const Side side : kSides)
    std::ranges::copy(legs.turns[side], &pose.rotation[onSide(side, kLeftUpperLeg)]);
}

void BaseLayer::trunkAt(Seconds time, HumanPose& pose) const {
  postures_.forEach(time, [&](const auto& loop) {
    if (isHosted(loop.part.stance))
      return blendTrunk(*body_, loop.envelope.at(time), {}, pose,
                        [&](HumanPose& into) { sources_.host->overlayTrunk(time, into); });
    forEachLoop(loop.part.stance.idle, speaker_.speaker(), time - loop.part.origin, loop.envelope.at(time),
                [&](const BodyMotion& motion, float itsTime, float weight) {
                  const auto sample = [&](HumanPose& into) {
                    if (loop.part.legs) return standOn(*loop.part.legs, motion.poses.front(), into);
                    sampleTrunk(motion, itsTime, into);
                  };
                  if (weight >= 1) return sample(pose);
                  blendTrunk(*body_, weight, {}, pose, sample);
                });
  });
  animations_.forEach(time, [&](const auto& entry) {
    blendTrunk(*body_, entry.envelope.at(time), weights_.at(time), pose, [&](HumanPose& into) {
      const float itsTime = momentOf(entry.part, time).time;
      StackSlot<StyleWeights> room;
      sampleTrunk(entry.part.motion->motion, itsTime, into);
      entry.part.motion->styleTrunk(*body_, entry.part.styling->at(phrasing_, time, room), itsTime, into);
    });
  });
  if (sources_.tracker) sources_.tracker->overlayTrunk(time, pose);
  if (sources_.masked && !sources_.host) sources_.masked->overlayTrunk(time, pose);
}

HumanPose BaseLayer::standingAt(Seconds time) const {
  HumanPose pose;
  trunkAt(time, pose);
  StackSlot<std::optional<TorsoOffset>> room;
  const TorsoOffset* bearing = bearingAt(time, room);
  if (bearing == nullptr || bearing->hips.y > kCrouching) return pose;
  const PerSide<BoneFrame> feet = footFrames(*body_, pose);
  addOffset(*bearing, body_->legLength(), pose);
  plantFeet(*body_, feet, pose);
  return pose;
}

void BaseLayer::expire(Seconds time) {
  phrasing_.expire(time);
  speaker_.expire(time);
  animations_.expire(time);
  postures_.expire(time);
}

}  // namespace gestura::impl::inline schedule
