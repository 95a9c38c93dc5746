#include "gesture/style/styling.hpp"

#include "laban/flourish.hpp"

namespace gestura::impl::inline gesture {
namespace {

// For the standard adult's wrist, in the world.
constexpr float kFastest = 3.1F;
constexpr float kHardest = 70;

/// In an order that compiles to vector code.
float dotOf(const BasisRow& a, const BasisRow& b) {
  std::array<float, 4> sums;
  for (int i = 0; i < 4; ++i)
    sums[i] = (a[i] * b[i] + a[i + 8] * b[i + 8]) + (a[i + 4] * b[i + 4] + a[i + 12] * b[i + 12]);
  return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

}  // namespace

float headroomOf(const ArmMove& move, const ArmWeights& weights) {
  BasisRow sizes;
  for (std::size_t i = 0; i < sizes.size(); ++i) sizes[i] = std::abs(weights.wrist[i]);
  constexpr float kAlongTheWay = 0.5F;  // The bases seldom all point the way that the wrist goes.
  const float added = kAlongTheWay * dotOf(sizes, move.basisSpeeds);
  const float acceleration = move.acceleration + 6 * added / (move.end - move.start);
  return std::min(kFastest / (move.speed + added + 0.01F), std::sqrt(kHardest / (acceleration + 0.01F)));
}

GESTURA_HOT Moment retimedArm(const StyleBases& bases, const ArmWeights& weights, Moment plain, float pace) {
  const float size = std::abs(weights.lead) + 0.65F * std::abs(weights.skew);
  if (size < 1e-5F || bases.moves.empty()) return plain;
  const ArmMove& move =
      *std::ranges::lower_bound(bases.moves.begin(), bases.moves.end() - 1, plain.time, {}, &ArmMove::end);

  // A slow style may use up the time that it has been given, but is never faster than no style.
  const float headroom = headroomOf(move, weights);
  const float most = headroom + (std::min(headroom, 1.0F) - headroom) * ease((0.9F - weights.tempo) / 0.1F);
  constexpr float kHastePerShare = 3.5F;
  constexpr float kNeverBackwards = 0.28F;
  const float strength =
      std::min(std::clamp((most / pace - 1) / kHastePerShare, 0.0F, kNeverBackwards) / size, 1.0F);

  // The curve leaves the timing of both ends alone, so that speed carries over from move to move.
  const float length = move.end - move.start;
  const float t = saturate((plain.time - move.start) / length);
  const float bell = 4 * t * (1 - t);
  const float lead = strength * (weights.lead + weights.skew * (2 * t - 1));
  const float slope = 2 * bell * (lead * (4 - 8 * t) + bell * strength * weights.skew);
  return {plain.time + length * bell * bell * lead, plain.rate * (1 + slope)};
}

GESTURA_HOT ArmOffset offsetOf(const StyleBases& bases, const ArmWeights& weights, const FrameMix& mix,
                               const ArmVariation* variation) {
  const StyleBasis basis = bases.track.at(mix);
  BasisRow turns;
  for (std::size_t i = 0; i < turns.size(); ++i) turns[i] = basis.angles[i] * weights.angles[i];
  const auto four = [&](int first) {
    return (turns[first] + turns[first + 2]) + (turns[first + 1] + turns[first + 3]);
  };
  ArmOffset offset{{dotOf(basis.wrist[0], weights.wrist), dotOf(basis.wrist[1], weights.wrist),
                    dotOf(basis.wrist[2], weights.wrist)},
                   four(kElbowTwistBases),
                   four(kWristTwistBases) + turns[kRestrainedAimBases],
                   turns[kRestrainedAimBases + 1],
                   turns[kWristBendBasis] + turns[kWristExtensionBasis] + turns[kRestrainedAimBases + 2]};
  if (variation == nullptr) return offset;
  const float* aim = &basis.angles[kRestrainedAimBases];
  const ArmOffset shrunk{
      {basis.wrist[0][kRestraintBasis], basis.wrist[1][kRestraintBasis], basis.wrist[2][kRestraintBasis]},
      0,
      aim[0],
      aim[1],
      aim[2]};
  addTo(offset, Term{basis.angles[kRaisedBasis], variation->raised},
        Term{basis.angles[kLiftBasis], variation->lift},
        Term{variation->shrink * (1 - weights.wrist[kRestraintBasis]), shrunk});
  return offset;
}

GESTURA_HOT void addOffset(const ArmOffset& offset, float reach, ArmPose& arm) {
  const float before = glm::length(arm.wrist);
  arm.wrist = shortOfFullFold(shortOfFullReach(arm.wrist + offset.wrist, before, reach),
                              std::min(before, 0.45F * reach), std::min(before, 0.32F * reach));
  arm.swivel += offset.swivel;
  turnWrist({offset.twist, offset.deviation, offset.extension}, arm);
  for (int joint = 6; joint < kFingerBoneCount && offset.opening != 0; ++joint)
    arm.fingers[joint].z += offset.opening;
}

TorsoBasis torsoBasisAt(float t, float shapeShare, float breathShare) {
  const EffortParameters unit{.squash = breathShare, .limbVolume = breathShare};
  return {shapeShare, squashAt(unit, t), limbVolumeAt(unit, t)};
}

GESTURA_HOT void styleTorso(const TorsoBasis& basis, const StyleWeights& weights, PerSide<bool> moves,
                            TorsoOffset& torso) {
  if (weights.shapesTorso) addTo(torso, Term{basis.shape, weights.shape});
  // Without joint scale, a breath shows as the chest lifting and opening.
  const float squash = weights.squash * basis.squash;
  torso.clavicle += Vec3(0, 0.1F, 0.25F) * squash;
  torso.turns[kChest].x -= 0.15F * squash;
  torso.turns[kUpperChest].x -= 0.15F * squash;
  torso.turns[kNeck].x += 0.2F * squash;
  torso.swell[kTorso] += squash;
  for (const Side side : kSides)
    torso.swell[side] += moves[side] ? weights.limbVolume[side] * basis.limbVolume : 0;
}

}  // namespace gestura::impl::inline gesture
