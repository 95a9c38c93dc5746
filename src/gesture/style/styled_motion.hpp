#pragma once

#include "body/retarget/retarget.hpp"
#include "gesture/style/styling.hpp"

namespace gestura::impl::inline gesture {

/// A whole-body motion, ready to be sampled in any style. Times are its own.
struct StylableMotion {
  BodyMotion motion;
  PerSide<StyleBases> bases;
  PerSide<float> reach;

  StylableMotion(BodyMotion plain, const Physique& physique);

  /// The style's tempo, or less where the wrists would pass the limits of style between these times.
  float tempoWithin(const StyleWeights& weights, float from, float to) const;

  ArmPose armAt(Side side, const StyleWeights& weights, float time, float tempo) const;

  /// Bends `pose`, which is the motion's at `time`. The feet keep their paths.
  void styleTrunk(const Body& body, const StyleWeights& weights, float time, HumanPose& pose) const;
};

/// Each frame of `motion` in `style`. Returns when each is due, since fast passages take less of a quick
/// tempo.
std::vector<Seconds> styleMotion(BodyMotion& motion, const Physique& physique, const Style& style);

}  // namespace gestura::impl::inline gesture
