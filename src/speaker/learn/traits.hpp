#pragma once

#include "speaker/learn/observation.hpp"

namespace gestura::impl::inline speaker {

/// Measures of a way of talking, each of which grows with the dial that it is named for.
enum Trait : std::uint8_t {
  kGesturesTrait,
  kBeatsTrait,
  kSizeTrait,
  kTempoTrait,
  kTwoHandsTrait,
  kHandednessTrait,
  kHeightTrait,
  kWidthTrait,
  kPalmTrait,
  kOpennessTrait,
  kElbowsTrait,
  kGatherTrait,
  kSwayTrait,
  kOneLegTrait,
  kLegTrait,
  kStanceTrait,
  kFootAheadTrait,
  kStoopTrait,
  kChinTrait,
  kHeadTrait,
  kEyeContactTrait,
  kSmileTrait,
  kBrowsTrait,
  kMeaningsTrait,
  kTraitCount
};

struct Measured {
  float value = 0;
  float seconds = 0;  ///< Of motion that it rests on. 0: it was not seen.
};
using Traits = std::array<Measured, kTraitCount>;

/// `withEyes` is whether a look is told by the eyes, or by the head alone.
Traits traitsOf(std::span<const Observation> parts, bool withEyes);

}  // namespace gestura::impl::inline speaker
