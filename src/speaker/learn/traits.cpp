#include "speaker/learn/traits.hpp"

#include "body/ik/arm.hpp"
#include "speaker/learn/cutting.hpp"

namespace gestura::impl::inline speaker {
namespace {

struct Mean {
  double sum = 0;
  double frames = 0;

  void add(float value, float weight = 1) {
    sum += static_cast<double>(value * weight);
    frames += static_cast<double>(weight);
  }
  float value() const { return static_cast<float>(sum / std::max(frames, 1e-3)); }
  Measured as(float figure) const { return {figure, static_cast<float>(frames) / Phrasebook::kFps}; }
  Measured measured() const { return as(value()); }
};

float logOf(const Mean& mean) { return std::log(mean.value() + 1e-5F); }

/// A path without a tracker's jitter, and its quick part, which has the strokes and not the changes of place.
struct Movement {
  std::vector<Vec3> path;
  std::vector<Vec3> slow;

  explicit Movement(const std::vector<Vec3>& raw) : path(smoothed(raw, 1.2F)), slow(smoothed(raw, 6)) {}

  float speed(std::size_t i) const { return glm::distance(path[i + 1], path[i - 1]) * Phrasebook::kFps / 2; }
  float excursion(std::size_t i) const { return glm::distance(path[i], slow[i]); }
  float acceleration(std::size_t i) const {
    return glm::length(path[i + 1] - 2.0F * path[i] + path[i - 1]) * Phrasebook::kFps * Phrasebook::kFps;
  }
};

class TraitSums {
 public:
  void addTrunk(const Observation& part, bool withEyes) {
    const Movement head(part.series([](const auto& frame) { return frame.trunk.head; }));
    const Movement chest(part.series([](const auto& frame) { return frame.trunk.chest; }));
    const float legs = part.visible.legs ? 1 : 0;
    for (std::size_t i = 1; i + 1 < part.frames.size(); ++i) {
      const Observation::Frame& frame = part.frames[i];
      // Square roots keep a few large turns from outweighing the rest.
      headSpeed_.add(std::sqrt(head.speed(i)));
      headAcceleration_.add(std::sqrt(head.acceleration(i)));
      chestSpeed_.add(std::sqrt(chest.speed(i)));
      contact_.add(
          easeBetween(20 * kDegree, 6 * kDegree, std::abs(frame.trunk.head.y + (withEyes ? frame.eyes : 0))));
      knees_.add(std::abs(frame.knees), legs);
      leg_.add(std::clamp(frame.knees / (8 * kDegree), -1.0F, 1.0F), legs);
    }
    const auto count = static_cast<float>(part.frames.size());
    apart_.add(part.stance.feetApart, legs * count);
    ahead_.add(part.stance.leftAhead, legs * count);
    lean_.add(part.stance.lean, part.visible.spine ? count : 0);
    chin_.add(-part.stance.headPitch, count);
  }

  void addFace(const Observation& part) {
    const Movement brows(part.series([](const auto& frame) { return kY * frame.brows; }));
    for (std::size_t i = 0; i < part.frames.size(); ++i) {
      smile_.add(part.frames[i].smile);
      brows_.add(brows.excursion(i));
    }
  }

  void addArms(const Observation& part) {
    const auto wristOf = [&](Side side) {
      return Movement(part.series([&](const auto& frame) { return frame.arms[side].wrist; }));
    };
    const PerSide<Movement> wrists{wristOf(kLeft), wristOf(kRight)};
    const std::vector<Phrasebook::Stroke> strokes = strokesOf(part);
    for (std::size_t i = 1; i + 1 < part.frames.size(); ++i) {
      const PerSide<RecordedArm>& arms = part.frames[i].arms;
      const auto [lower, higher] = std::minmax(arms[kLeft].raised, arms[kRight].raised);
      const PerSide<float> speeds{wrists[kLeft].speed(i), wrists[kRight].speed(i)};
      const Side lead = speeds[kLeft] > speeds[kRight] ? kLeft : kRight;
      const float works = easeBetween(0.08F, 0.3F, speeds[lead]) * arms[lead].raised;
      up_.add(higher);
      gathered_.add(lower, 1 - works);
      second_.add(0.5F * (lower + speeds[opposite(lead)] / (speeds[lead] + 1e-4F)), works);
      right_.add((speeds[kRight] - speeds[kLeft]) / (speeds[kRight] + speeds[kLeft] + 1e-4F), works);
      excursion_.add(wrists[lead].excursion(i), arms[lead].raised);
      wristSpeed_.add(speeds[lead], arms[lead].raised);
      wristAcceleration_.add(wrists[lead].acceleration(i), arms[lead].raised);
      for (const Side side : kSides)
        addHand(arms[side], easeBetween(0.6F, 1, arms[side].raised) * easeBetween(0, 0.3F, speeds[side]),
                part.visible.fingers);
    }
    for (const Phrasebook::Stroke& stroke : strokes) {
      const auto& arms = part.frames[static_cast<std::size_t>(stroke.time * Phrasebook::kFps)].arms;
      strokes_ += std::max(arms[kLeft].raised, arms[kRight].raised);
    }
  }

  Traits traits() const {
    const float ofHead = 2 * (logOf(headAcceleration_) - logOf(headSpeed_));
    const float ofHands = logOf(wristAcceleration_) - logOf(wristSpeed_);
    Traits traits;
    traits[kGesturesTrait] = up_.measured();
    traits[kBeatsTrait] = excursion_.as(strokes_ * Phrasebook::kFps / static_cast<float>(up_.sum + 1));
    traits[kSizeTrait] = excursion_.as(logOf(excursion_));
    traits[kTempoTrait] =
        headSpeed_.as(up_.frames > 0 ? std::lerp(ofHead, ofHands, 0.5F * up_.value()) : ofHead);
    traits[kTwoHandsTrait] = second_.measured();
    traits[kHandednessTrait] = right_.measured();
    traits[kHeightTrait] = height_.measured();
    traits[kWidthTrait] = width_.measured();
    traits[kPalmTrait] = twist_.measured();
    traits[kOpennessTrait] = opening_.measured();
    traits[kElbowsTrait] = elbows_.measured();
    traits[kGatherTrait] = gathered_.measured();
    traits[kSwayTrait] = chestSpeed_.as(2 * logOf(chestSpeed_));
    traits[kOneLegTrait] = knees_.measured();
    traits[kLegTrait] = leg_.measured();
    traits[kStanceTrait] = apart_.measured();
    traits[kFootAheadTrait] = ahead_.measured();
    traits[kStoopTrait] = lean_.measured();
    traits[kChinTrait] = chin_.measured();
    traits[kHeadTrait] = headSpeed_.as(2 * logOf(headSpeed_));
    traits[kEyeContactTrait] = contact_.measured();
    traits[kSmileTrait] = smile_.measured();
    traits[kBrowsTrait] = brows_.measured();
    traits[kMeaningsTrait] = shaped_.measured();
    return traits;
  }

 private:
  void addHand(const RecordedArm& arm, float working, bool hasFingers) {
    // A beat's hand is seldom shaped finger by finger, clenched, cocked, or over the shoulder.
    const float apart = std::abs(arm.fingers[3].z + arm.fingers[4].z - arm.fingers[9].z - arm.fingers[10].z);
    const float fist = -(arm.fingers[9].z + arm.fingers[10].z);
    const float shaped =
        std::max({easeBetween(0.9F, 1.6F, apart), easeBetween(1.7F, 2.4F, fist),
                  easeBetween(0.65F, 0.9F, arm.extension), easeBetween(-0.15F, 0.05F, arm.wrist.y)});
    shaped_.add(shaped, hasFingers ? working : 0);
    const float weight = working * (1 - 0.85F * shaped);
    height_.add(arm.wrist.y, weight);
    width_.add(arm.wrist.x, weight);
    twist_.add(arm.twist, weight);
    elbows_.add(arm.swivel - swivelTowards(arm.wrist, {0, -0.85F, -0.45F}), weight);
    float opening = 0;
    for (int joint = 3; joint < kFingerBoneCount; ++joint) opening += arm.fingers[joint].z;
    opening_.add(opening / (kFingerBoneCount - 3), hasFingers ? weight : 0);
  }

  Mean headSpeed_, headAcceleration_, chestSpeed_, contact_, knees_, leg_, apart_, ahead_, lean_, chin_;
  Mean up_, gathered_, second_, right_, excursion_, wristSpeed_, wristAcceleration_;
  Mean height_, width_, twist_, opening_, elbows_, shaped_;
  Mean smile_, brows_;
  float strokes_ = 0;
};

}  // namespace

Traits traitsOf(std::span<const Observation> parts, bool withEyes) {
  TraitSums sums;
  for (const Observation& part : parts) {
    sums.addTrunk(part, withEyes);
    if (part.visible.arms) sums.addArms(part);
    if (part.visible.face) sums.addFace(part);
  }
  return sums.traits();
}

}  // namespace gestura::impl::inline speaker
