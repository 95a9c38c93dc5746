#include "frame/sample.hpp"

#include "body/ik/avoidance.hpp"
#include "body/ik/bearing.hpp"
#include "core/simd/scalar.hpp"
#include "frame/lap.hpp"
#include "frame/partner_gaze.hpp"
#include "frame/speaker_goals.hpp"
#include "gesture/plan/pointing.hpp"

namespace gestura::impl::inline frame {
namespace {

#include "frame/solve/torso_turn.inc"

/// What the hips may not do of a bend, the spine does.
void weighTorso(const PartWeights& weights, TorsoOffset& torso) {
  if (weights.lowerBody == 1 && weights.spine == 1 && weights.head == 1) return;
  torso.turns[kSpine].x += torso.turns[kHips].x * (1 - weights.lowerBody);
  torso.hips *= weights.lowerBody;
  for (int bone = kHips; bone <= kHead; ++bone) torso.turns[bone] *= weights.of(kBones[bone]);
  torso.swell[kTorso] *= weights.spine;
}

/// The torso turns to bring each target within its arm's reach.
void sampleAims(const Overlays& overlays, const Context& context, Seconds time, Goals& goals) {
  goals.aims.count = 0;
  overlays.aims.forEach(time, [&](const auto& aim) {
    constexpr Seconds kLockTime = 0.35;
    Envelope lock = aim.envelope;
    lock.start = std::max(lock.start, lock.ready - kLockTime);
    lock.end = lock.relax + kLockTime;
    lock.cutTime = kLockTime;
    goals.aims.add() = {aim.part.gesture.get(), context.targets.at(aim.part.focus, time),
                        aim.envelope.at(time), lock.at(time)};
  });
  if (goals.aims.count == 0) return;
  const BoneFrame chest = Trunk(context.physique().body, goals.pose)[kUpperChest];
  float yaw = 0;
  for (const AimGoal& aim : goals.aims.all())
    yaw = std::lerp(yaw, pointingTurn(aim.gesture->moves, chest.toLocal(aim.target)), aim.weight);
  const TorsoTurn turn = torsoTurn(yaw, 0, static_cast<float>(Influence::Waist));
  goals.torso.turns[kHips].y += turn.hips;
  for (int i = 0; i < 3; ++i) goals.torso.turns[kSpine + i] += turn.spine[i];
}

/// Sets `goals.torso`, and returns how far the gestures lean it beyond what carries the arms along.
float sampleTorso(const Tracks& tracks, const Context& context, Seconds time, Goals& goals) {
  new (&goals.torso) TorsoOffset(tracks.planner.torso(time, tracks.base.phrasing()));  // In place.
  const float pitch = pitchOf(goals.torso) * goals.weights.spine;
  StackSlot<std::optional<TorsoOffset>> room;
  if (const TorsoOffset* bearing = tracks.base.bearingAt(time, room))
    addTo(goals.torso, Term{1.0F, *bearing});
  sampleAims(tracks.overlays, context, time, goals);
  weighTorso(goals.weights, goals.torso);
  return pitch - softLimit(pitch, 5 * kDegree, 8 * kDegree);
}

void sampleArm(const Tracks& tracks, Side side, Seconds time, float lean, Goals& goals) {
  ArmPose& arm = *new (&goals.arms[side]) ArmPose(tracks.planner.arm(side, time, tracks.base));  // In place.
  const float weight = goals.weights.arm(side);
  if (weight < 1) arm = blend(tracks.base.armAt(side, time, false), arm, weight);
  const float own = 1 - saturate(arm.hosted);
  if (lean > 0) keepPlumb(lean * own, tracks.base.reach(side), arm);
  goals.shrug[side] = Vec4(goals.torso.clavicle * (weight * own), 0);
  arm.clavicle += Vec3(goals.shrug[side]);
}

/// For a gaze that is reckoned from the character itself.
Vec3 pointOf(const Gaze& gaze, const Context& context, Seconds time, const Goals& goals) {
  const Body& body = context.physique().body;
  HumanPose bent = goals.pose;
  addOffset(goals.torso, body.legLength(), bent);
  const Trunk trunk(body, bent);
  const Vec3 eyes = trunk[kHead].toWorld((body.offset(kLeftEye) + body.offset(kRightEye)) / 2.0F);
  constexpr float kFar = 10;
  const Vec3 way = gaze.focus ? context.targets.at(*gaze.focus, time) - eyes
                              : unitOr(across(trunk[kHips].rotation * kZ, kY), kZ) * kFar;
  return eyes + turnTo(bearingOf(way) + gaze.offset) * kZ * glm::length(way);
}

/// Returns how far the behaviours' own gazes have the head, from 0 to 1.
float sampleGazes(const Tracks& tracks, const Context& context, Seconds time, Goals& goals) {
  goals.gazes.count = 0;
  const PartWeights& weights = goals.weights;
  float gazing = 0;
  if (context.addressee) {
    const Vec3 point = context.targets.at(*context.addressee, time);
    // Nobody follows an addressee round behind them, or overhead.
    const Body& body = context.physique().body;
    const Vec3 eyes = goals.pose.hips + kY * (body.joint[kHead].y - body.joint[kHips].y);
    const Vec3 way = glm::conjugate(goals.pose.rotation[kHips]) * unitOr(point - eyes, kZ);
    const float seen = easeBetween(-0.8F, -0.1F, way.z) * easeBetween(0.97F, 0.8F, std::abs(way.y));
    goals.gazes.add() = {point,
                         0.85F * weights.head * seen,
                         point,
                         seen,
                         weights.spine * seen,
                         0.4F,
                         static_cast<float>(Influence::Waist),
                         weights.lowerBody};
  }
  if (context.company) addPartnerGaze(tracks.base, context, time, goals);
  const auto take = [&](const EnvelopeTrack<Gaze>::Entry& entry) {
    constexpr std::array kTorsoShares{0.0F, 0.0F, 0.3F, 0.5F, 0.7F};
    const Gaze& gaze = entry.part;
    const Vec3 point = gaze.focus && gaze.offset == Vec2(0) ? context.targets.at(*gaze.focus, time)
                                                            : pointOf(gaze, context, time, goals);
    Influence influence = gaze.influence.value_or(Influence::Waist);
    if (influence == Influence::Whole && weights.lowerBody == 0) influence = Influence::Waist;
    // The eyes get there first, and turn back as the head catches up.
    goals.gazes.add() = {.point = point,
                         .headWeight = entry.envelope.at(time, 0.05) * gaze.headShare * weights.head,
                         .eyesPoint = gaze.eyesStayOn ? context.targets.at(*gaze.eyesStayOn, time) : point,
                         .eyesWeight = entry.envelope.at(time, 0, 0.35),
                         .torsoWeight = entry.envelope.at(time, 0.1) * weights.spine,
                         .torsoShare = gaze.influence ? kTorsoShares[static_cast<int>(*gaze.influence)] : -1,
                         .influence = static_cast<float>(influence),
                         .hipsWeight = weights.lowerBody,
                         .letsGo = gaze.letsGo ? 1.0F : 0.0F,
                         .eyesLetGo = gaze.letsGo || (gaze.headOnly && !gaze.eyesStayOn) ? 1.0F : 0.0F};
    gazing = std::lerp(gazing, gaze.letsGo ? 0.0F : 1.0F, entry.envelope.at(time));
  };
  tracks.overlays.glances.forEach(time, take);
  tracks.overlays.gazes.forEach(time, take);
  return gazing;
}

void sampleHead(const Tracks& tracks, const Demeanor& demeanor, Seconds time, bool withEyes,
                const BaseLayer::Shares& shares, Goals& goals) {
  const float speaking = tracks.overlays.speakingAt(time);
  const Demeanor::Look look = demeanor.lookAt(time, 1 - shares.written);
  const float swaying = speaking * (1 - shares.written - shares.hosted);
  goals.sway = Vec4(swaying > 0 ? demeanor.swayAt(time) * (swaying * goals.weights.head) : Vec3(0), 0);
  goals.nod = Vec4((tracks.overlays.headAt(time) + look.head) * goals.weights.head, 0);
  goals.eyes =
      withEyes ? Vec4(look.eyes + demeanor.saccadeAt(time) + tracks.overlays.lookAt(time), 1, 0) : Vec4(0);
  goals.baseEyes = {goals.pose.rotation[kLeftEye], goals.pose.rotation[kRightEye]};
  goals.eyesShown = goals.weights.eyes;
  if (tracks.base.host() == nullptr) return;
  // The host's eyes stay its own until a behaviour needs them.
  float needed = 0;
  for (const GazeGoal& gaze : goals.gazes.all()) needed = std::lerp(needed, 1 - gaze.letsGo, gaze.eyesWeight);
  const Attending attending = demeanor.attendingAt(time);
  goals.eyesShown *= 1 - (1 - needed) * (1 - speaking) * (1 - attending.listening - attending.thinking);
}

/// For a rig whose eyes are morphs, and for the lids of one whose eyes are bones.
void addEyeShapes(const HumanPose& pose, float blink, FacePose& face) {
  // An expression's look is in the pose already.
  std::fill(&face.shapes[kEyeLookDownLeft], &face.shapes[kEyeLookUpRight] + 1, 0.0F);
  for (const Side side : kSides) {
    addLook(side, bearingOf(pose.rotation[onSide(side, kLeftEye)] * kZ), face);
    float& lid = face.shapes[+kEyeBlinkLeft + side];
    lid = std::lerp(saturate(lid + 0.25F * face.shapes[+kEyeLookDownLeft + side]), 1.0F, blink);
    face.shapes[+kEyeWideLeft + side] *= 1 - blink;
  }
}

/// A tracked face takes the place of the speaker's own eyes, brows and smile.
[[gnu::noinline]] void followTrackedEyes(const Tracks& tracks, Seconds time, float gazing, Goals& goals) {
  const PoseSource::Face tracked = tracks.base.tracker()->faceAt(time);
  for (float* own : {&goals.brows, &goals.blink, &goals.smile}) *own *= 1 - tracked.shown;
  if (goals.eyes.z <= 0) return;
  const Vec2 own = (Vec2(goals.eyes) - tracks.overlays.lookAt(time)) * tracked.gazing;
  goals.eyes += Vec4((gazeOf(tracked.pose) - own) * (1 - gazing), 0, 0);
}

/// Adds it, but for a mouth that is speaking, and returns how far it shows.
[[gnu::noinline]] float addTrackedFace(const Tracks& tracks, Seconds time, FacePose& face) {
  const PoseSource::Face tracked = tracks.base.tracker()->faceAt(time);
  const float silent = 1 - saturate(20 * tracks.overlays.speakingAt(time));
  for (int shape = 0; shape < kFaceShapeCount; ++shape) {
    const Mask parts = partsOf(static_cast<FaceShape>(shape));
    face.shapes[shape] += tracked.pose.shapes[shape] * (parts.mouth && !parts.face ? silent : 1);
  }
  for (int viseme = 0; viseme < kVisemeCount; ++viseme)
    face.visemes[viseme] += tracked.pose.visemes[viseme] * silent;
  return tracked.shown;
}

void weighFace(const PartWeights& weights, FacePose& face) {
  if (weights.mouth == 1 && weights.face == 1 && weights.eyes == 1) return;
  for (std::size_t shape = 0; shape < face.shapes.size(); ++shape) {
    const Mask parts = partsOf(static_cast<FaceShape>(shape));
    face.shapes[shape] *= std::min(
        {parts.mouth ? weights.mouth : 1, parts.face ? weights.face : 1, parts.eyes ? weights.eyes : 1});
  }
  for (float& viseme : face.visemes) viseme *= weights.mouth;
}

}  // namespace

GESTURA_HOT void sample(const Tracks& tracks, const Demeanor& demeanor, const Context& context, Seconds time,
                        bool withEyes, Goals& goals) {
  goals.weights = tracks.base.weightsAt(time);
  tracks.base.trunkAt(time, goals.pose);
  const float lean = sampleTorso(tracks, context, time, goals);
  for (const Side side : kSides) sampleArm(tracks, side, time, lean, goals);
  const float gazing = sampleGazes(tracks, context, time, goals);
  const BaseLayer::Shares shares = tracks.base.sharesAt(time);
  sampleHead(tracks, demeanor, time, withEyes, shares, goals);
  goals.brows = goals.blink = goals.smile = 0;
  if (shares.written + shares.hosted > 0) addSpeaker(tracks, demeanor, time, shares, gazing, goals);
  if (tracks.base.tracker() != nullptr) followTrackedEyes(tracks, time, gazing, goals);
  if (shares.standing < shares.written || tracks.base.host() != nullptr)
    keepOverLap(context.physique(), goals);
}

FacePose sampleFace(const Tracks& tracks, const Demeanor& demeanor, Seconds time, const Goals& goals) {
  const Overlays& overlays = tracks.overlays;
  FacePose face = overlays.faceAt(time);
  demeanor.addFace(time, face);
  for (const FaceShape shape : {kBrowInnerUp, kBrowOuterUpLeft, kBrowOuterUpRight})
    face.shapes[shape] += goals.brows;
  for (const Side side : kSides) {
    face.shapes[(goals.smile > 0 ? +kMouthSmileLeft : +kMouthFrownLeft) + side] += std::abs(goals.smile);
    face.shapes[(goals.smile > 0 ? +kCheekSquintLeft : +kBrowDownLeft) + side] +=
        0.5F * std::abs(goals.smile);
  }
  float blink = demeanor.blinkAt(time);
  if (tracks.base.tracker() != nullptr) blink *= 1 - addTrackedFace(tracks, time, face);
  addEyeShapes(goals.pose, std::max({blink, overlays.blinkAt(time), saturate(goals.blink)}), face);
  clampShapes(face);
  weighFace(tracks.base.weightsAt(time), face);
  face.speaking = saturate(20 * overlays.speakingAt(time));  // The lips start long before the sway is full.
  return face;
}

}  // namespace gestura::impl::inline frame
