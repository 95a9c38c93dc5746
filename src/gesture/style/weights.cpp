#include "gesture/style/weights.hpp"

#include "laban/timing_curve.hpp"

namespace gestura::impl::inline gesture {
namespace {

/// A twist of any frequency is a mix of the two whole ones beside it.
void setTwist(float size, float frequency, float* weights) {
  for (int i = 0; i < 4; ++i)
    weights[i] = size * saturate(1 - std::abs(frequency - static_cast<float>(i + 1)));
}

ArmWeights armWeightsOf(const Manner& manner, const EffortParameters& parameters, float restraint) {
  ArmWeights weights{.tempo = parameters.tempo, .isNeutral = manner == Manner{} && restraint == 0};
  if (weights.isNeutral) return weights;
  for (std::size_t dial = 0; dial < kShapeDials.size(); ++dial) {
    const float value = manner.shape.*kShapeDials[dial];
    weights.wrist[kShapeBases + dial] = value;
    weights.wrist[kSquaredShapeBases + dial] = value * value;
  }
  // Q's own anticipation and overshoot are half a percent of the way, too little to be seen.
  constexpr float kVisible = 12;
  weights.wrist[kTensionBasis] = parameters.tension;
  weights.wrist[kAngleSpaceBasis] = parameters.angleSpace;
  weights.wrist[kElbowSpaceBasis] = parameters.elbowSpace;
  weights.wrist[kRestraintBasis] = restraint;
  weights.wrist[kElbowScaleBasis] = parameters.elbowDisplacement;
  weights.wrist[kAnticipationBasis] = kVisible * static_cast<float>(anticipationOf(parameters));
  weights.wrist[kOvershootBasis] = kVisible * static_cast<float>(overshootOf(parameters));

  setTwist(parameters.elbowTwist, parameters.elbowFrequency, &weights.angles[kElbowTwistBases]);
  setTwist(parameters.wristTwist, parameters.wristFrequency, &weights.angles[kWristTwistBases]);
  weights.angles[kWristBendBasis] = parameters.wristBend;
  weights.angles[kWristExtensionBasis] = parameters.wristBend * parameters.wristExtension;
  std::fill_n(&weights.angles[kRestrainedAimBases], 3, restraint);

  // A move already has the timing of neutral Q. This fits retimedArm's curve to the difference.
  const auto ahead = [&](double t) {
    return static_cast<float>(neutralTimeOf(progressAt(parameters, t)) - t);
  };
  const float early = ahead(0.25);
  const float late = ahead(0.75);
  constexpr float kAtQuarter = 0.5625F;
  weights.lead = (ahead(0.5) + kAtQuarter * (early + late)) / (1 + 2 * kAtQuarter * kAtQuarter);
  weights.skew = (late - early) / kAtQuarter;
  return weights;
}

}  // namespace

StyleWeights weightsOf(const Style& style, float restraint) {
  StyleWeights weights{.ownTorso = 1 - restraint, .shape = torsoOf(style[kTorso].shape)};
  for (const Side side : kSides) {
    const EffortParameters parameters = parametersOf(style[side].effort);
    weights.arms[side] = armWeightsOf(style[side], parameters, restraint);
    weights.arms[side].wrist[kTorsoPitchBasis] = pitchOf(weights.shape);
    weights.limbVolume[side] = parameters.limbVolume;
  }
  weights.squash = parametersOf(style[kTorso].effort).squash;
  weights.shapesTorso = style[kTorso].shape != Shape{};
  weights.movesTorso = weights.shapesTorso || weights.squash != 0 || weights.limbVolume != PerSide<float>{};
  return weights;
}

Styling::Styling(Sparse<Style> character, Sparse<Style> own, float restraint, bool isPlain)
    : character(std::move(character)),
      own(std::move(own)),
      restraint(restraint),
      isPlain(isPlain),
      planned(weightsOf(style(), restraint)),
      isNeutral(style() == Style{}) {}

Style Styling::over(Style characterStyle) const {
  if (isPlain) return {};
  characterStyle[kTorso].shape = {};  // That is the character's bearing, which the base pose has already.
  return own.isDefault() ? characterStyle : combined(characterStyle, *own);
}

TorsoOffset torsoOf(const Shape& shape) {
  const TorsoShape angles = torsoShapeOf(shape);
  // The hips move back as the trunk goes forward, which keeps the weight over the feet.
  TorsoOffset offset{.hips = {0, -0.05F * std::max(0.0F, angles.spineFlexion) * std::abs(shape.vertical),
                              -0.12F * angles.pelvisPitch - 0.08F * angles.spineFlexion},
                     .clavicle = {0, -angles.clavicleSwing, angles.clavicleLift}};
  offset.turns[kHips].x = angles.pelvisPitch;
  for (const Bone bone : {kSpine, kChest, kUpperChest}) offset.turns[bone].x = angles.spineFlexion / 3;
  offset.turns[kNeck].x = offset.turns[kHead].x = angles.neckFlexion / 2;
  return offset;
}

GESTURA_HOT void keepPlumb(float pitch, float reach, ArmPose& arm) {
  // It lets go over most of the arm's rise; any faster and a rising hand would dip backwards.
  const float hanging = easeBetween(0.2F * reach, reach, -arm.wrist.y) * (1 - arm.contact);
  const auto [sine, cosine] = sineAndCosine(-pitch * hanging);
  arm.wrist = {arm.wrist.x, arm.wrist.y * cosine - arm.wrist.z * sine,
               arm.wrist.y * sine + arm.wrist.z * cosine};
}

}  // namespace gestura::impl::inline gesture
