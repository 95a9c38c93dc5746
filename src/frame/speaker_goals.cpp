#include "frame/speaker_goals.hpp"

#include "frame/recited_trunk.hpp"

namespace gestura::impl::inline frame {

GESTURA_HOT void addSpeaker(const Tracks& tracks, const Demeanor& demeanor, Seconds time,
                            const BaseLayer::Shares& shares, float gazing, Goals& goals) {
  const SpeakerTrack& track = tracks.base.speaker();
  PartWeights weights = goals.weights;
  const PartWeights untracked = tracks.base.untrackedAt(time);
  for (float PartWeights::* part : {&PartWeights::head, &PartWeights::spine, &PartWeights::lowerBody})
    weights.*part *= untracked.*part;
  const Attending attending = demeanor.attendingAt(time);
  Carriage carriage = track.carriageAt(time, attending, shares.written, gazing);
  const float madeUp =
      track.recites() ? 1 - addRecitedTrunk(tracks, time, shares, weights, carriage, goals) : 1;
  carriage.lean += 0.25F * attending.following * goals.nod.x;  // The trunk takes part in a nod to a partner.
  const float speaking = tracks.overlays.speakingAt(time);

  // The head keeps still for a hand that touches it, and for a gaze, apart from the accents of a speech.
  const auto touch = tracks.base.touchAt(time);
  const float presence = touch ? touch->presence() : 0;
  if (touch) addTo(carriage, Term{presence * track.liveliness(), touch->carriage()});
  float touched = 0;
  for (const Side side : kSides) {
    const float reach = tracks.base.reach(side);
    const auto atHead = [&](const ArmPose& arm) {
      return saturate(arm.contact) * easeBetween(-0.35F * reach, -0.1F * reach, arm.wrist.y);
    };
    touched = std::max(touched, atHead(goals.arms[side]));
    if (touch && touch->moves(side))
      touched = std::max(touched, presence * atHead(touch->gesture->frameAt(touch->ownSide(side), kStroke)));
  }
  const float present = shares.written + shares.hosted;
  // A raised hand lags behind the sway of the trunk.
  const Carriage& bearing = track.habits().bearing;
  const Vec3 lag = Vec3(carriage.lean - bearing.lean, carriage.turn - bearing.turn, 0) *
                   (0.4F * speaking * shares.written * madeUp);
  const Vec3 turn = followArms(goals.arms, tracks.base.reach(kLeft),
                               shares.written * track.liveliness() * madeUp, carriage);
  carriage.head.z =
      std::copysign(softLimit(std::abs(carriage.head.z), 8 * kDegree, 14 * kDegree), carriage.head.z);
  goals.nod += Vec4(
      carriage.head * (present * weights.head * (1 - touched) * (1 - gazing * (1 - 0.5F * speaking))), 0);
  goals.eyes += Vec4(carriage.eyes * (present * (1 - gazing)), 0, 0);
  goals.brows = present * carriage.brows;
  goals.blink = present * carriage.blink;
  goals.smile = shares.written * track.speaker()->smile * track.liveliness() * (1 + 0.5F * speaking);
  if (shares.written == 0) return;

  if (touch)
    addTo(goals.torso, Term{touch->weight * shares.written * weights.head * weights.spine, touch->torso()});
  const float stance = carriage.weight;
  carriage = weightedSum(Term{shares.written * weights.spine, carriage});
  carriage.weight = stance * shares.written * goals.weights.spine;  // It shifts under a tracked torso too.
  const float standing = shares.standing / shares.written * weights.lowerBody;
  const Support& support = track.habits().support;
  const TorsoOffset torso =
      torsoOf(carriage, support, goals.torso, standing, (1 - touched) * goals.weights.head);
  addTo(goals.torso, Term{1.0F, torso});
  carriage.weight *= standing;
  PerSide<Vec3> lifted;
  for (const Side side : kSides) {
    const ArmPose& arm = goals.arms[side];
    lifted[side] =
        (arm.wrist / tracks.base.reach(side) - Vec3(0.1F, -0.98F, 0.13F)) * (1 - saturate(arm.worldFixed));
  }
  float aiming = 0;
  for (const AimGoal& aim : goals.aims.all()) aiming = std::max(aiming, aim.weight);
  for (const Side side : kSides) {
    const float reach = tracks.base.reach(side);
    ArmPose& arm = goals.arms[side];
    const float own = shares.written * untracked.arm(side);
    const float free = own * weights.arm(side) * (1 - aiming) * track.liveliness();
    if (TalkingHand hand; track.handAt(side, time, hand)) addBeatEcho(hand, free * madeUp, reach, arm);
    if (attending.listening > 0)
      addStirring(track.seed() + 1, side, 1.5 * time, 1.2F * attending.listening * free, arm);
    keepPath(
        (turn + lag * (1 - saturate(arm.contact))) * (weights.spine * untracked.arm(side) * (1 - aiming)),
        tracks.base.body(), side, reach, arm);
    hangFrom(carriage, support, side, reach,
             lifted[opposite(side)] * (weights.arm(side) * track.liveliness()),
             own * weights.arm(side) * madeUp, arm);
    rideOnHips(torso, tracks.base.body(), side, arm);
    const Vec3 shrug = torso.clavicle * weights.arm(side);
    goals.shrug[side] += Vec4(shrug, 0);
    arm.clavicle += shrug;
  }
}

}  // namespace gestura::impl::inline frame
