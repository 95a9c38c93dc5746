#include "capture/solve/cues.hpp"

#include "body/ik/arm.hpp"
#include "capture/calibrate/performer_body.hpp"

namespace gestura::impl::inline capture {
namespace {

/// The trust in a part that is measured against a base. Only a fine part on a tracked base has more than 1.
float trustOn(float base, float part) {
  return base >= 1 ? part : std::min(base, part) * std::max(1.0F, part);
}

Estimate torsoTrust(const Sighting& sighting, Vec3 value, float trust) {
  return {value, trustOn(sighting.line(kShoulderPoint).trust, trust)};
}

Quat torsoFrame(const Sighting& sighting, Vec3 plumb = kY) {
  const Estimate upward = sighting.upward();
  return impl::torsoFrame(sighting.leftward().value, upward.seen() ? upward.value : plumb);
}

Estimate directionIn(Quat sensor, const Estimate& span) {
  return {sensor * unitOr(span.value, kY), glm::dot(span.value, span.value) > 1e-6F ? span.trust : 0};
}

Estimate rootOf(const Sighting& sighting, const Setup& setup, const Estimate& upward) {
  const Estimate hips = sighting.middle(kHipPoint);
  const Estimate shoulders = sighting.middle(kShoulderPoint);
  if (hips.seen()) return {setup.sensor.toWorld(hips.value), std::max(hips.trust, shoulders.trust / 2)};
  return {
      setup.sensor.toWorld(shoulders.value) - (upward.seen() ? upward.value : kY) * torsoLength(setup.body),
      shoulders.trust * kInferredTrust};
}

void measureArm(const Sighting& sighting, Side side, Quat torso, const Palm& palm, Cues& cues) {
  const Estimate upper = sighting.bone(side, kShoulderPoint, kElbowPoint);
  const Estimate lower = sighting.bone(side, kElbowPoint, kWristPoint);
  const float trust = std::min({upper.trust, lower.trust, sighting.line(kShoulderPoint).trust});
  if (trust <= 0) return;
  const auto inTorso = [&](Vec3 v) { return asSide(side, glm::conjugate(torso) * v); };
  const Vec3 forearm = inTorso(glm::normalize(lower.value));
  const EasyArm easy(inTorso(glm::normalize(upper.value)), forearm);

  // A straight elbow does not show its hinge, and one that seems to bend a little backwards is straight.
  const Vec3 bend = glm::conjugate(easy.upper) * forearm;
  const float flexion = std::acos(std::clamp(bend.x, -1.0F, 1.0F));
  const float measured = std::atan2(-bend.y, bend.z);
  const float backwards = easeBetween(80 * kDegree, 150 * kDegree, std::abs(measured));
  const float clear = easeBetween(5 * kDegree, 25 * kDegree, flexion - 35 * kDegree * backwards);
  const float roll = measured * ease(2 * clear);
  cues[onSide(side, kElbowRollCue)] = {kX * roll, trust * std::lerp(0.15F, 1.0F, clear)};

  const Vec3 along = glm::conjugate(easy.lower) * inTorso(palm.fingerward.value);
  if (along.x < -0.2F) return;
  cues[onSide(side, kHandCue)] = {along, trustOn(trust, palm.fingerward.trust)};
  const Vec3 thumb =
      rotationBetween(along, kX) * (glm::conjugate(easy.lower) * inTorso(palm.thumbward.value));
  float twist = nearestTurn(std::atan2(-thumb.y, thumb.z) - roll, 0);
  // A palm that no forearm can reach has had its thumb put on the wrong edge. Palms turn farther down than
  // up.
  const float reach = std::lerp(170.0F, twist < 0 ? 100.0F : 135.0F, clear) * kDegree;
  const bool flipped = std::abs(twist) > reach && palm.thumbward.trust < kFineTrust;
  if (flipped) twist -= std::copysign(kPi, twist);
  cues[onSide(side, kPalmRollCue)] = {kX * (roll + twist),
                                      trustOn(trust, palm.thumbward.trust) * (flipped ? 0.7F : 1)};
}

void measureLeg(const Sighting& sighting, Side side, const Setup& setup, Cues& cues) {
  const auto bone = [&](Point from, Point to, Bone end) {
    Estimate span = sighting.bone(side, from, to);
    const float stretch = glm::length(span.value) / setup.body.lengthTo(onSide(side, end));
    if (stretch < 0.55F || stretch > 1.6F) span.trust = std::min(span.trust, kInferredTrust);
    return directionIn(setup.sensor.rotation, span);
  };
  cues[onSide(side, kThighCue)] = bone(kHipPoint, kKneePoint, kLeftLowerLeg);
  cues[onSide(side, kShinCue)] = bone(kKneePoint, kAnklePoint, kLeftFoot);
  const Estimate& ankle = sighting.at(side, kAnklePoint);
  cues[onSide(side, kAnkleCue)] = {setup.sensor.toWorld(ankle.value), ankle.trust};
  cues[onSide(side, kFootCue)] = bone(kAnklePoint, kToesPoint, kLeftToes);
  const bool tracked = cues[onSide(side, kThighCue)].tracked() && cues[onSide(side, kShinCue)].tracked();
  cues[onSide(side, kLegTrackedCue)] = {tracked ? kX : Vec3(0), 1};
}

}  // namespace

CueTraits traitsOf(std::size_t cue) {
  constexpr float kEachFrame = 60 * kDegree;  // A degree in each sixtieth of a second.
  switch (asLeft(cue)) {
    case kRootCue:
      return {.cutoff = 3, .leeway = 0.3F, .fastest = 8, .spike = 0.08F};
    case kHipLineCue:
      return {.isDirection = true, .cutoff = 2, .leeway = 2, .fastest = 12 * kEachFrame, .spike = 0.4F};
    case kShoulderLineCue:
    case kTorsoCue:
      return {.isDirection = true, .cutoff = 3, .leeway = 0.55F, .fastest = 12 * kEachFrame, .spike = 0.3F};
    case kTorsoLengthCue:
      return {.cutoff = 2, .fastest = 1, .spike = 0.04F};
    case kNeckCue:
      return {
          .isDirection = true, .cutoff = 2, .fastest = 5 * kEachFrame, .spike = 0.3F, .spikeSeconds = 0.1F};
    case kFaceCue:
      return {.cutoff = 2, .fastest = 6 * kEachFrame, .spike = 0.4F, .spikeSeconds = 0.1F};
    case kUpperArmCue:
    case kForearmCue:
      return {.isDirection = true, .leeway = 1, .fastest = 17 * kEachFrame, .spike = 0.35F};
    case kElbowRollCue:
      return {.cutoff = 5, .fastest = 12 * kEachFrame, .spike = 1};
    case kPalmRollCue:
      return {.cutoff = 3, .fastest = 12 * kEachFrame, .spike = 1.1F, .spikeSeconds = 0.25F};
    case kHandCue:
      return {
          .isDirection = true, .cutoff = 3, .fastest = 6 * kEachFrame, .spike = 0.6F, .spikeSeconds = 0.1F};
    case kAnkleCue:
      return {.isLeg = true, .cutoff = 3, .leeway = 1, .fastest = 12, .spike = 0.08F, .spikeSeconds = 0.07F};
    case kFootCue:
      return {.isDirection = true,
              .isLeg = true,
              .cutoff = 3,
              .fastest = 10 * kEachFrame,
              .spike = 0.5F,
              .spikeSeconds = 0.1F};
    case kLegTrackedCue:
      return {.cutoff = 0.6F, .fastest = 3, .spike = 0.5F, .spikeSeconds = 0.15F};
    default:
      return {.isDirection = true,
              .isLeg = true,
              .cutoff = 3,
              .leeway = 2,
              .fastest = 17 * kEachFrame,
              .spike = 0.25F};
  }
}

Vec3 stepTowards(const CueTraits& traits, Vec3 from, Vec3 to, float seconds) {
  const float most = traits.fastest * seconds;
  const float distance = glm::distance(from, to);
  if (!traits.isDirection) return distance <= most ? to : from + (to - from) * (most / distance);
  if (distance <= 0.6F * most || angleBetween(from, to) <= most) return to;
  return from * std::cos(most) + unitOr(across(to, from), anyPerpendicular(from)) * std::sin(most);
}

Quat torsoFrame(Vec3 leftward, Vec3 upward) { return frameFromXY(across(leftward, upward), upward); }

Estimate neckInTorso(const Sighting& sighting) {
  const Estimate head =
      sighting.points[kHeadPoint].seen() ? sighting.points[kHeadPoint] : sighting.middle(kEarPoint);
  const Estimate neck = between(sighting.middle(kShoulderPoint), head);
  return torsoTrust(sighting, glm::conjugate(torsoFrame(sighting)) * unitOr(neck.value, kY), neck.trust);
}

Estimate faceInTorso(const Sighting& sighting) {
  const TurnEstimate face = sighting.head.trust > 0 ? sighting.head : sighting.headByEars();
  if (face.trust <= 0) return {};
  const Vec3 turn = toRotationVector(glm::conjugate(torsoFrame(sighting)) * face.value);
  return torsoTrust(sighting, turn, glm::length(turn) < 110 * kDegree ? face.trust : 0);
}

EasyArm::EasyArm(Vec3 upperArm, Vec3 forearm) {
  // The hinge of a hanging arm is carried through the middle of the arm's range. The one direction for which
  // that fails lies behind the opposite shoulder.
  constexpr Vec3 kMiddle{0.8F, -0.3F, 0.52F};
  static const Quat kAtMiddle = rotationBetween(-kY, kMiddle) * frameFromXY(-kY, {1, 0, 0.25F});
  upper = rotationBetween(kMiddle, upperArm) * kAtMiddle;
  lower = rotationBetween(upperArm, forearm) * upper;
}

Cues measureCues(const Sighting& sighting, const Setup& setup, const PalmReader& palms) {
  const Quat sensor = setup.sensor.rotation;
  const Quat torso = torsoFrame(sighting, glm::conjugate(sensor) * kY);
  Cues cues;
  cues[kHipLineCue] = directionIn(sensor, sighting.line(kHipPoint));
  cues[kShoulderLineCue] = directionIn(sensor, sighting.line(kShoulderPoint));
  cues[kTorsoCue] = directionIn(sensor, sighting.upward());
  cues[kRootCue] = rootOf(sighting, setup, cues[kTorsoCue]);
  if (const Estimate length = sighting.torso(); length.tracked())
    cues[kTorsoLengthCue] = {kX * glm::length(length.value), 1};
  cues[kNeckCue] = neckInTorso(sighting);
  cues[kFaceCue] = faceInTorso(sighting);
  for (const Side side : kSides) {
    cues[onSide(side, kUpperArmCue)] = directionIn(sensor, sighting.bone(side, kShoulderPoint, kElbowPoint));
    cues[onSide(side, kForearmCue)] = directionIn(sensor, sighting.bone(side, kElbowPoint, kWristPoint));
    measureArm(sighting, side, torso, palms.read(sighting, side), cues);
    measureLeg(sighting, side, setup, cues);
  }
  return cues;
}

}  // namespace gestura::impl::inline capture
