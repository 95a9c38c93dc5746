#pragma once

#include <span>

#include "capture/input/sighting.hpp"

namespace gestura::impl::inline capture {

struct PointSpan {
  Point from;
  Point to;
  float metres;  ///< Of an adult, between the points that trackers report.
};

/// What keeps its length in a person: the bones of the arms, those of the legs, and the sides of the trunk.
inline constexpr std::array<PointSpan, 12> kRigidSpans{{
    {kShoulderPoint, kElbowPoint, 0.27F},
    {onSide(kRight, kShoulderPoint), onSide(kRight, kElbowPoint), 0.27F},
    {kElbowPoint, kWristPoint, 0.25F},
    {onSide(kRight, kElbowPoint), onSide(kRight, kWristPoint), 0.25F},
    {kHipPoint, kKneePoint, 0.41F},
    {onSide(kRight, kHipPoint), onSide(kRight, kKneePoint), 0.41F},
    {kKneePoint, kAnklePoint, 0.39F},
    {onSide(kRight, kKneePoint), onSide(kRight, kAnklePoint), 0.39F},
    {kShoulderPoint, onSide(kRight, kShoulderPoint), 0.34F},
    {kHipPoint, onSide(kRight, kHipPoint), 0.18F},
    {kHipPoint, kShoulderPoint, 0.48F},
    {onSide(kRight, kHipPoint), onSide(kRight, kShoulderPoint), 0.48F},
}};
inline constexpr std::span<const PointSpan> kLimbSpans = std::span(kRigidSpans).first(8);

/// The tracked ones of a body's rigid spans. Differences are those of logarithms: 0.1 is about a tenth.
class BoneLengths {
 public:
  BoneLengths() = default;
  explicit BoneLengths(const Sighting& sighting);

  /// The median of each.
  static BoneLengths usualIn(std::span<const Sighting> sightings);

  /// How far the proportions are from an adult's, whatever the size. People are at about 0.1.
  float oddness() const;

  /// The mean difference from `other`.
  float changeFrom(const BoneLengths& other) const;

  /// How much larger or smaller `other` is. 0 if the two have too little in common.
  float sizeDifference(const BoneLengths& other) const;

  /// Takes over the spans that were unknown, and moves the others by `share` of the way.
  void moveTowards(const BoneLengths& other, float share);

 private:
  class Differences;

  std::array<std::optional<float>, kRigidSpans.size()> logs_;  ///< Of each length over an adult's.
};

}  // namespace gestura::impl::inline capture
