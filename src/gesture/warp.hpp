#pragma once

#include "gesture/fitted_gesture.hpp"

namespace gestura::impl {

struct Interval {
  Seconds start = 0;
  Seconds end = 0;

  Seconds length() const { return end - start; }
};

/// Which moment of a gesture is shown at each time. Its rate is continuous, and zero at both ends.
class Warp {
 public:
  /// The gesture's own sync points are reached at `sync`.
  Warp(const FittedGesture& gesture, const SyncTimes& sync);

  float at(Seconds time) const;

  /// From rest to the ready pose, and back to rest.
  Interval preparation() const { return preparation_; }
  Interval retraction() const { return retraction_; }

  /// Where the gesture stands still, before and after its stroke. They may be empty.
  const std::array<Interval, 2>& holds() const { return holds_; }

 private:
  struct Knot {
    float time;  ///< From the start.
    float clipTime;
    float rate;
  };

  void add(Seconds time, Seconds clipTime, double rate);
  void prepare(const FittedGesture& gesture, const SyncTimes& sync, Seconds strokeStart, double strokeRate);
  void retract(const FittedGesture& gesture, const SyncTimes& sync, Seconds strokeEnd, double strokeRate);

  Seconds origin_;
  std::array<Knot, 14> knots_{};
  int count_ = 0;
  Interval preparation_;
  Interval retraction_;
  std::array<Interval, 2> holds_;
};

}  // namespace gestura::impl
