#include "frame/recited_trunk.hpp"

namespace gestura::impl::inline frame {
namespace {

/// The eyes stay on the addressee through a small turn of the head, and lead a large one.
Vec2 eyesWith(Vec3 head, Vec2 madeUp) {
  const Vec2 facing(head.y, -head.x);
  const float away = easeBetween(8 * kDegree, 30 * kDegree, glm::length(facing));
  return glm::mix(0.5F * madeUp, 1.12F * facing, away);
}

/// How the trunk follows the gestures that have taken the arms from the recording.
void followGestures(const BaseLayer& base, Seconds time, const PerSide<ArmPose>& arms, float share,
                    Carriage& carriage) {
  Carriage with;
  Carriage without;
  followArms(arms, base.reach(kLeft), 1, with);
  followArms({base.armAt(kLeft, time), base.armAt(kRight, time)}, base.reach(kLeft), 1, without);
  addTo(carriage, Term{0.5F * share, with}, Term{-0.5F * share, without});
}

/// The further roll of the pelvis that bends the free knee as the person's was, on feet that stand otherwise.
float rollForKnees(const Support& support, Vec3 hips, Vec3 pelvis, float weight) {
  const Quat turn = fromRotationVector(pelvis);
  const auto lengthOf = [&](Side side) {
    return glm::length(support.spans[side] + hips * Vec3(1, 0, 1) + turn * support.joints[side]);
  };
  const float straight = std::acos(std::min(support.stretch - 0.001F, 0.999F));  // Half of that knee's bend.
  const float wanted =
      std::cos(straight) - std::cos(straight + std::abs(weight) * RecordedTrunk::kKneeBend / 2);
  const float roll = (std::copysign(wanted, weight) - lengthOf(kLeft) + lengthOf(kRight)) /
                     std::max(support.joints[kLeft].x - support.joints[kRight].x, 0.1F);
  return std::copysign(softLimit(std::abs(roll), 4 * kDegree, 9 * kDegree), roll);
}

}  // namespace

[[gnu::noinline, gnu::used]] float addRecitedTrunk(const Tracks& tracks, Seconds time,
                                                   const BaseLayer::Shares& shares,
                                                   const PartWeights& weights, Carriage& carriage,
                                                   Goals& goals) {
  const SpeakerTrack& track = tracks.base.speaker();
  const Weighted<RecordedTrunk> recited = track.recitedTrunkAt(time);
  const float share = recited.weight;
  if (share < 1e-5F) return 0;
  const RecordedTrunk seen = recited.mean();
  RecordedTrunk own = weightedSum(Term{track.liveliness(), seen});
  // Somebody who has turned away comes back for a gesture that means something.
  const float engaged = tracks.planner.engagementAt(time);
  for (Vec3* turn : {&own.head, &own.chest, &own.pelvis}) {
    const float ahead = std::copysign(softLimit(std::abs(turn->y), 6 * kDegree, 14 * kDegree), turn->y);
    turn->y = std::lerp(turn->y, ahead, engaged);
  }
  const Carriage bearing = weightedSum(Term{shares.written, track.habits().bearing});
  const Support& support = track.habits().support;
  const float legs = saturate(seen.hasLegs);

  Carriage to = carriage;
  // The shoulders of a host's animation do not turn with it.
  to.head = bearing.head + own.head - (1 - shares.written) * own.chest;
  to.eyes = eyesWith(to.head - bearing.head, carriage.eyes);
  to.weight =
      std::lerp(carriage.weight, std::copysign(softLimit(std::abs(own.weight), 1, 1.5F), own.weight), legs);
  to.lean = bearing.lean + own.chest.x;
  to.turn = bearing.turn + own.chest.y;
  to.tilt = bearing.tilt + own.chest.z - support.shoulderRoll * to.weight * legs;
  to.sway = glm::mix(carriage.sway, bearing.sway, legs);

  const TorsoOffset usual = torsoOf(bearing, support, {}, 1, 0);
  const TorsoOffset made = torsoOf(to, support, {}, 1, 0);
  to.sway += (Vec3(own.hips.x, 0, own.hips.y) + usual.hips - made.hips) * Vec3(legs, 0, legs);
  Vec3 turn = own.pelvis + usual.turns[kHips];
  turn.z += rollForKnees(support, Vec3(own.hips.x, 0, own.hips.y) + usual.hips, turn, own.weight);
  const Vec3 pelvis =
      (turn - made.turns[kHips]) * (share * legs * shares.standing * weights.lowerBody * weights.spine);
  goals.torso.turns[kHips] += pelvis;
  goals.torso.turns[kSpine] -= 0.6F * pelvis;
  goals.torso.turns[kChest] -= 0.4F * pelvis;

  carriage = blend(carriage, to, share);
  const float withArms = share * saturate(seen.hasArms);
  followGestures(tracks.base, time, goals.arms, withArms * shares.written * track.liveliness(), carriage);
  return withArms;
}

}  // namespace gestura::impl::inline frame
