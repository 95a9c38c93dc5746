#include "speaker/recital.hpp"

namespace gestura::impl::inline speaker {
namespace {

/// From the top piece down. `sample(piece, position)` gives a Weighted.
template <typename Value>
Weighted<Value> mixPieces(const std::vector<Recital::Piece>& pieces, float time, auto sample) {
  Weighted<Value> mix;
  float left = 1;
  for (auto piece = std::ranges::upper_bound(pieces, time, {}, &Recital::Piece::start);
       piece != pieces.begin() && left > 0;) {
    --piece;
    // Its speed peaks lower than that of `ease`, so a join outdoes no stroke.
    const float along = saturate((time - piece->start) / piece->fade);
    const float share = left * along * along * (3 - 2 * along);
    left -= share;
    if (!piece->isRecorded) continue;
    // One that runs out slows to a stop.
    const Weighted<Value> own =
        sample(*piece, softLimit(piece->positionAt(time), piece->last - 0.3F, piece->last - 0.04F));
    addTo(mix, Term{share, own});
  }
  return mix;
}

void refit(const Recital::Fitting& fitting, RecordedArm& arm) {
  const float raised = saturate(arm.raised);
  Vec3 wrist = arm.wrist + fitting.shift;
  // Hands that meet do so on shoulders of any width, and spread no farther in than that.
  const float inside = easeBetween(0.1F, -0.25F, arm.wrist.x);
  wrist.x += inside * (fitting.midline - std::min(fitting.shift.x, 0.0F));
  wrist.x = softLimit(wrist.x, fitting.widest - 0.15F, fitting.widest);
  wrist.y = -softLimit(-wrist.y, -fitting.lowest - 0.12F, -fitting.lowest);
  arm.wrist = shortOfFullReach(glm::mix(arm.wrist, wrist, raised), glm::length(arm.wrist), 1);
  arm.twist += fitting.twist * raised;
  if (fitting.opening == 0) return;
  const HandShape& open = handChanges().open.fingers;
  for (std::size_t i = 0; i < open.size(); ++i) arm.fingers[i] += open[i] * (fitting.opening * raised);
}

/// Round the front of the body.
ArmPose armBetween(const ArmPose& from, const ArmPose& to, float along, float reach) {
  ArmPose arm = blend(from, to, along);
  const Vec3 way = to.wrist - from.wrist;
  const float bow = std::sqrt(glm::dot(way, way) + 0.04F * reach * reach) - 0.2F * reach;
  arm.wrist = shortOfFullReach(arm.wrist + Vec3(0.3F, 0, 0.8F) * (along * (1 - along) * bow),
                               std::lerp(glm::length(from.wrist), glm::length(to.wrist), along), reach);
  return arm;
}

}  // namespace

Weighted<RecordedArm> Recital::armAt(Side side, float time) const {
  if (!fitting.isFree[side]) return {};
  const Side own = fitting.isMirrored ? opposite(side) : side;
  return mixPieces<RecordedArm>(pieces, time, [&](const Piece& piece, float position) {
    const RecordedArm made = book->arms[own].at(position);
    RecordedArm arm = blend(book->homes[own].at(position), made, piece.size);
    arm.wrist = shortOfFullReach(arm.wrist, std::min(glm::length(made.wrist), 0.99F), 1);
    arm.raised = made.raised;
    // No finger is bent beyond what it did.
    if (piece.size > 1) arm.fingers = made.fingers;
    refit(fitting, arm);
    // Much restrained, its changes of place give way too, to the made-up hands.
    const float seen = saturate(book->trunk.at(position).hasArms) * easeBetween(0, 0.85F, piece.size);
    return Weighted<RecordedArm>{weightedSum(Term{seen, arm}), seen};
  });
}

Weighted<RecordedTrunk> Recital::trunkAt(float time) const {
  return mixPieces<RecordedTrunk>(pieces, time, [&](const Piece& /*piece*/, float position) {
    RecordedTrunk trunk = book->trunk.at(position);
    trunk.head *= fitting.head;
    trunk.chest *= fitting.sway;
    trunk.pelvis *= fitting.sway;
    trunk.hips *= fitting.sway;
    for (Vec3* turn : {&trunk.head, &trunk.chest, &trunk.pelvis}) turn->y *= fitting.turn;
    trunk.weight *= fitting.oneLeg;
    return Weighted<RecordedTrunk>{fitting.isMirrored ? mirrored(trunk) : trunk, 1};
  });
}

void addRecordedArm(const Weighted<RecordedArm>& recorded, const Body& body, Side side, const ArmPose& rest,
                    ArmPose& arm) {
  const RecordedArm own = recorded.mean();
  const float reach = body.armLength(side);
  ArmPose whole{.wrist = own.wrist * reach,
                .swivel = own.swivel,
                .clavicle = own.clavicle,
                .bodyOverlap = -(0.03F + 0.015F * saturate(own.raised)) * reach,
                .handOverlap = own.handOverlap * reach,
                .fingers = own.fingers};
  turnWrist({own.twist, own.deviation, own.extension}, whole);
  shareTwist(body, side, whole);
  // A hand at rest is the posture's, if that has a place for it.
  const float hangs = easeBetween(0.7F * reach, 0.88F * reach, -rest.wrist.y) * (1 - saturate(rest.contact)) *
                      (1 - saturate(rest.hosted));
  // Beside the hip it comes no farther in than the posture's, which was fitted to this body. Avoidance does
  // not see the thumb, so that is the posture's too, and has room where the palm faces back.
  const float beside = hangs * easeBetween(-0.5F, -0.7F, own.wrist.y) * easeBetween(0.35F, 0.1F, own.wrist.z);
  const float least =
      rest.wrist.x + 0.35F * body.handLength(side) * easeBetween(5 * kDegree, 60 * kDegree, own.twist);
  const float outside = least - softLimit(least - whole.wrist.x, -0.04F * reach, 0.02F * reach);
  whole.wrist = shortOfFullReach(whole.wrist + kX * (beside * (outside - whole.wrist.x)),
                                 glm::length(whole.wrist), reach);
  for (std::size_t i = 0; i < 3; ++i) whole.fingers[i] = glm::mix(whole.fingers[i], rest.fingers[i], beside);
  if (hangs < 1) whole = armBetween(rest, whole, std::lerp(saturate(own.raised), 1.0F, hangs), reach);
  for (std::size_t i = 0; i < whole.fingers.size(); ++i)
    whole.fingers[i] = glm::mix(arm.fingers[i], whole.fingers[i], saturate(own.hasFingers));
  arm = armBetween(arm, whole, std::min(recorded.weight, 1.0F), reach);
}

}  // namespace gestura::impl::inline speaker
