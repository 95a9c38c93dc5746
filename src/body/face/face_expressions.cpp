#include "body/face/face_expressions.hpp"

#include <numeric>

namespace gestura::impl::inline body {
namespace {

using Override = Expression::Override;

/// Above this, a runtime shows a binary expression.
constexpr float kBinaryEdge = 0.5F;

/// Lids droop so far in a sad face or a downward look, which is no blink.
constexpr float kDroop = 0.25F;

float ramp(float from, float to, float value) { return saturate((value - from) / (to - from)); }

std::ptrdiff_t placeIn(std::span<const std::string_view> names, std::string_view name) {
  return std::ranges::find(names, name) - names.begin();
}

}  // namespace

bool looksByRangeMaps(const Model& model) {
  const auto looks = [](const Expression& each) { return std::ranges::count(kLookPresets, each.name) > 0; };
  return model.looksByExpression && model.eyeRanges && std::ranges::any_of(model.expressions, looks);
}

Vec2 throughRanges(const EyeRanges& ranges, Side side, Vec2 bearing, float (RangeMap::*map)(float) const) {
  const RangeMap& across = bearing.x * outward(side) > 0 ? ranges.outer : ranges.inner;
  const RangeMap& along = bearing.y > 0 ? ranges.up : ranges.down;
  return {std::copysign((across.*map)(std::abs(bearing.x)), bearing.x),
          std::copysign((along.*map)(std::abs(bearing.y)), bearing.y)};
}

const RangeMap& rangeOf(const EyeRanges& ranges, std::string_view lookPreset) {
  return lookPreset == "lookUp" ? ranges.up : lookPreset == "lookDown" ? ranges.down : ranges.outer;
}

ExpressionRules::ExpressionRules(const Model& model)
    : eyeRanges_(model.looksByExpression ? model.eyeRanges : std::nullopt) {}

void ExpressionRules::add(const Expression& expression) {
  Rule rule{.isBinary = expression.isBinary, .threshold = 0.25F, .overrides = expression.overrides};
  const std::ptrdiff_t preset = placeIn(kPresets, expression.name);
  if (const std::ptrdiff_t look = placeIn(kLookPresets, expression.name); look < std::ssize(kLookPresets)) {
    constexpr std::array<Vec2, 4> kDirections{{{0, 1}, {0, -1}, {1, 0}, {-1, 0}}};
    rule.part = kLook;
    rule.threshold = kBinaryEdge;
    if (eyeRanges_) {
      rule.range = rangeOf(*eyeRanges_, expression.name);
      rule.direction = kDirections[look];
    }
  } else if (preset < placeIn(kPresets, "blink")) {
    rule.part = kMouth;
  } else if (preset < placeIn(kPresets, "happy")) {
    rule.part = kBlink;
    rule.threshold = kBinaryEdge;
  } else if (preset < placeIn(kPresets, "neutral")) {
    rule.part = kEmotion;
    // A listener's faint smile stays below this. Brows that are lowered in thought are no anger.
    if (expression.name != "angry") rule.threshold = 0.15F;
  }
  if (rule.part < kEmotion) rule.overrides[rule.part] = Override::None;  // As the specification says.
  has_[rule.part] = true;
  hasBinary_[rule.part] = hasBinary_[rule.part] || rule.isBinary;
  rules_.push_back(rule);
}

void ExpressionRules::decideBinaries(std::span<float> weights) const {
  std::array<std::size_t, kPartCount> strongest{};
  std::array<float, kPartCount> most{};
  float opening = 0;
  for (std::size_t i = 0; i < rules_.size(); ++i) {
    const Part part = rules_[i].part;
    if (part == kMouth) opening += weights[i];
    if (weights[i] <= most[part]) continue;
    most[part] = weights[i];
    strongest[part] = i;
  }
  for (std::size_t i = 0; i < rules_.size(); ++i) {
    const Rule& rule = rules_[i];
    if (!rule.isBinary) continue;
    // Two whole vowels, or two whole emotions, would tear the face.
    const bool isOutdone = (rule.part == kMouth || rule.part == kEmotion) && i != strongest[rule.part];
    weights[i] = !isOutdone && (rule.part == kMouth ? opening : weights[i]) > rule.threshold ? 1 : 0;
  }
}

/// What would shut the part out fades as `need` rises to 1. What only dims it may sum to `room`.
void ExpressionRules::makeWay(Part part, float need, float room, std::span<float> weights) const {
  if (!has_[part]) return;
  // A binary weight is shut out by any dimming, and a runtime sets a look's for itself.
  const auto onlyDims = [&](const Rule& rule) {
    return rule.overrides[part] == Override::Blend && !rule.isBinary && !hasBinary_[part] && part != kLook;
  };
  float dimming = 0;
  for (std::size_t i = 0; i < rules_.size(); ++i) dimming += onlyDims(rules_[i]) ? weights[i] : 0;
  for (std::size_t i = 0; i < rules_.size(); ++i) {
    const Rule& rule = rules_[i];
    if (rule.overrides[part] == Override::None) continue;
    if (rule.part < kEmotion) {
      if (rule.part == kBlink && !onlyDims(rule) && weights[i] <= kDroop) weights[i] = 0;
    } else if (!onlyDims(rule)) {
      weights[i] *= rule.isBinary && need > 0 ? 0 : 1 - need;
    } else if (dimming > room) {
      weights[i] *= room / dimming;
    }
  }
}

float ExpressionRules::shareLeft(Part part, std::span<const float> weights) const {
  float share = 1;
  for (std::size_t i = 0; i < rules_.size(); ++i) {
    if (rules_[i].overrides[part] == Override::Blend) share -= weights[i];
    if (rules_[i].overrides[part] == Override::Block && weights[i] > 0) share = 0;
  }
  return std::max(share, 0.0F);
}

void ExpressionRules::adapt(const FacePose& face, std::span<float> weights) const {
  const Vec2 gaze = gazeOf(face);
  for (std::size_t i = 0; i < rules_.size(); ++i) {
    const Rule& rule = rules_[i];
    weights[i] =
        saturate(rule.direction == Vec2(0) ? weights[i] : rule.range.apply(glm::dot(gaze, rule.direction)));
  }
  decideBinaries(weights);

  float lids = 0;
  for (std::size_t i = 0; i < rules_.size(); ++i)
    lids = std::max(lids, rules_[i].part == kBlink ? weights[i] : 0);
  // The open mouth of an emotion is not speech, and is the emotion's to override.
  const float visemes = std::accumulate(face.visemes.begin(), face.visemes.end(), 0.0F);
  const float speech = std::max(saturate(face.speaking), ramp(0.02F, 0.05F, visemes));
  makeWay(kMouth, speech, std::lerp(1.0F, 0.25F, speech), weights);
  makeWay(kBlink, ramp(kDroop, 0.4F, lids), 1 - lids, weights);
  makeWay(kLook, ramp(5 * kDegree, 10 * kDegree, glm::length(gaze)), 0, weights);

  // What is dimmed is given so much more.
  for (const Part part : {kBlink, kMouth}) {
    const float share = shareLeft(part, weights);
    for (std::size_t i = 0; i < rules_.size(); ++i) {
      if (rules_[i].part != part) continue;
      weights[i] =
          share > 0 ? saturate(weights[i] / (part == kMouth ? std::lerp(1.0F, share, speech) : share)) : 0;
    }
  }
}

void ExpressionRules::play(std::span<float> weights) const {
  for (std::size_t i = 0; i < rules_.size(); ++i)
    weights[i] = !rules_[i].isBinary ? saturate(weights[i]) : weights[i] > kBinaryEdge ? 1 : 0;
  std::array<float, kPartCount> shares{};
  shares.fill(1);
  for (const Part part : kOverridden) shares[part] = shareLeft(part, weights);
  for (std::size_t i = 0; i < rules_.size(); ++i) {
    const float share = shares[rules_[i].part];
    weights[i] *= rules_[i].isBinary && share < 1 ? 0 : share;
  }
}

}  // namespace gestura::impl::inline body
