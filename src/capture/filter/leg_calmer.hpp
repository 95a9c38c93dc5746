#pragma once

#include "capture/calibrate/footing.hpp"

namespace gestura::impl::inline capture {

/// Slows a leg while the tracker guesses at it, and on its way between being tracked and standing under the
/// body. A planted foot stays planted.
class LegCalmer {
 public:
  /// `pose` follows the last one after `seconds`.
  void calm(const Cues& cues, const Footing& footing, float seconds, HumanPose& pose);

 private:
  struct Leg {
    std::array<Quat, 3> bones{};  ///< Thigh, shin and foot, in engine space.
    bool lags = false;            ///< Well behind where it is wanted, and so not on a planted foot.
  };

  PerSide<Leg> legs_;
  std::optional<Vec3> root_;
  float rise_ = 0;  ///< Of the hips above the root.
};

}  // namespace gestura::impl::inline capture
