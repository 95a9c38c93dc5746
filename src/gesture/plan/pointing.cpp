#include "gesture/plan/pointing.hpp"

#include "body/ik/bearing.hpp"

namespace gestura::impl::inline gesture {
namespace {

constexpr int kIndex = 3;  ///< Of the first bone of each finger, in a HandShape.
constexpr int kMiddle = 6;

/// Radians outwards from straight ahead. An arm gets farther round its own side than across the body.
float azimuthOf(Vec3 asLeft) { return nearestTurn(bearingOf(asLeft).x, 45 * kDegree); }

/// In the hand's frame. People line the index finger's knuckle up with the forearm, not the middle one's.
Vec3 pointingAxis(const Body& body, Side side) {
  const Bone knuckle = fingerBone(side, 1, 0);
  return body.present[knuckle] ? unitOr(asSide(side, body.offset(knuckle)), kX) : kX;
}

/// Plays it `factor` times as fast.
void changeTempo(float factor, FittedGesture& gesture) {
  for (Seconds& time : gesture.sync) time /= factor;
  const float fps = gesture.torsoBases.fps = gesture.torso.fps *= factor;
  for (const Side side : kSides) {
    gesture.arms[side].fps = gesture.bases[side].track.fps = fps;
    for (ArmMove& move : gesture.bases[side].moves) {
      move.start /= factor;
      move.end /= factor;
    }
  }
}

}  // namespace

ArmPose aimedArm(const Body& body, Side side, ArmPose arm, Vec3 target, bool isPartner) {
  const ArmLengths lengths(body, side);
  if (isPartner) target.y -= 0.25F * lengths.reach();
  const float azimuth = std::clamp(azimuthOf(target), -55 * kDegree, 125 * kDegree);
  const Vec3 direction = turnTo({azimuth, bearingOf(target).y}) * kZ;
  const float distance = std::max(glm::length(target), 0.45F * lengths.reach() + 1.3F * lengths.hand);

  // The arm's line and the forearm's lie to either side of the target, each by a quarter of the bend.
  constexpr float kElbowBend = 8.5F * kDegree;
  const float stretched = lengths.reach() * std::cos(kElbowBend / 2);
  arm.wrist = direction * softLimit(distance - 1.3F * lengths.hand, 0.92F * stretched, stretched);
  arm.wrist += unitOr(across(solveArm(lengths, arm).elbow, direction), -kY) *
               (glm::length(arm.wrist) * kElbowBend / 4);
  arm.wrist *= std::cos(kElbowBend / 4);
  if (isPartner) {
    const float rise = 0.8F * bearingOf(target).y - 29 * kDegree;
    arm.wrist = turnTo({azimuth, std::max(rise, -50 * kDegree)}) * kZ *
                std::min(glm::length(arm.wrist), 0.76F * lengths.reach());
  }
  arm.deviation = arm.extension = 0;
  const Quat hand = solveArm(lengths, arm).hand;
  const Vec3 onward = glm::normalize(direction * distance - arm.wrist);
  orientHand(lengths, rotationBetween(hand * pointingAxis(body, side), onward) * hand, arm);
  shareTwist(body, side, arm);
  return arm;
}

ArmPose strokeOf(const FittedGesture& gesture, Side side) {
  return gesture.arms[side].at(static_cast<float>(gesture.sync[kStroke]));
}

bool isPointing(const FittedGesture& gesture) {
  return std::ranges::all_of(kSides, [&](Side side) {
    if (!gesture.moves[side]) return true;
    const HandShape fingers = strokeOf(gesture, side).fingers;
    const auto curl = [&](int finger) {
      return glm::length(fingers[finger]) + glm::length(fingers[finger + 1]);
    };
    return curl(kIndex) < 40 * kDegree && curl(kMiddle) > 90 * kDegree;
  });
}

float pointingTurn(const PerSide<bool>& point, Vec3 target) {
  const bool both = point[kLeft] && point[kRight];
  const Side side = both ? (target.x > 0 ? kRight : kLeft) : point[kLeft] ? kLeft : kRight;
  const float azimuth = both ? bearingOf(asSide(side, target)).x : azimuthOf(asSide(side, target));
  const float byArm = azimuth > 0 ? softLimit(0.85F * azimuth, 45 * kDegree, 100 * kDegree)
                                  : -softLimit(-0.7F * azimuth, 10 * kDegree, 28 * kDegree);
  // Overhead or underfoot, every side is as near.
  const float level = easeBetween(88 * kDegree, 60 * kDegree, std::abs(bearingOf(target).y));
  return outward(side) * level * softLimit(std::abs(azimuth - byArm), 90 * kDegree, 110 * kDegree) *
         (azimuth > 0 ? 1.0F : -1.0F);
}

FittedGesture aimedGesture(FittedGesture aimed, const PerSide<bool>& point, const Body& body, Vec3 target,
                           bool isPartner) {
  const Vec3 turned = glm::angleAxis(-pointingTurn(point, target), kY) * target;
  const SyncTimes& sync = aimed.sync;
  aimed.moves = point;
  aimed.pointsNear = isPartner;
  for (const Side side : kSides) {
    if (!point[side]) continue;
    ArmPose goal = strokeOf(aimed, side);
    const Vec2 bearing = bearingOf(asSide(side, turned) - shoulderInChest(body, side, Vec3(0)));
    // The shoulder rises with the arm, and comes forward as it reaches across.
    goal.clavicle = {0, 0.12F * std::clamp(bearing.x - 1, -1.6F, 0.8F),
                     0.05F + 0.22F * std::max(0.0F, bearing.y + 0.2F)};
    if (!isPartner) goal.swivel = 0.6F;
    if (!isPartner) goal.twist = 0.35F;
    goal.contact = goal.worldFixed = 0;
    goal.fingers[kIndex] = toRotationVector(rotationBetween(kX, pointingAxis(body, side)));
    goal.fingers[kIndex + 1] = goal.fingers[kIndex + 2] = Vec3(0);
    goal = aimedArm(body, side, goal, asSide(side, turned) - shoulderInChest(body, side, goal.clavicle),
                    isPartner);

    Track<ArmPose>& track = aimed.arms[side];
    for (std::size_t frame = 0; frame < track.frames.size(); ++frame) {
      const Seconds time = static_cast<double>(frame) / track.fps;
      const Seconds letGo = std::lerp(sync[kRelax], sync[kEnd], 0.8);
      const float weight =
          easeBetween(0.5 * sync[kReady], sync[kStroke], time) * easeBetween(letGo, sync[kRelax], time);
      track.frames[frame] = blend(track.frames[frame], goal, weight);
      StyleBasis& basis = aimed.bases[side].track.frames[frame];
      basis = weightedSum(Term{1 - weight, basis});
    }
  }
  // Where the torso and head turn is for the target to say.
  for (TorsoOffset& torso : aimed.torso.frames) {
    for (Vec3& turn : torso.turns) turn.y = 0;
  }
  measureGesture(body, aimed);

  constexpr float kBriskest = 2.1F;  // m/s, for the standard adult.
  const float peak = std::ranges::max(aimed.phases, {}, &PhaseMotion::peakSpeed).peakSpeed;
  const float pace = kBriskest * aimed.size / peak;
  aimed.fastestTempo = std::max(pace, 1.0F);
  for (StyleBases& bases : aimed.bases) {
    for (ArmMove& move : bases.moves) move.speed = kBriskest / aimed.fastestTempo;
  }
  if (pace >= 1) return aimed;
  changeTempo(pace, aimed);
  measureGesture(body, aimed);
  return aimed;
}

}  // namespace gestura::impl::inline gesture
