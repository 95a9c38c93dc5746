#pragma once

#include "gesture/asset/fitted_gesture.hpp"

namespace gestura::impl::inline gesture {

struct Interval {
  Seconds start = 0;
  Seconds end = 0;

  Seconds length() const { return end - start; }
  bool contains(Seconds time) const { return time > start && time < end; }
};

/// Which moment of a gesture is shown at each time. Its rate is continuous, and zero at both ends.
class Warp {
 public:
  static constexpr Seconds kShortestHold = 0.12;  ///< Less spare time than this slows the phase instead.

  /// The gesture's own sync points are reached at `sync`.
  Warp(const FittedGesture& gesture, float tempo, const SyncTimes& sync);

  Moment at(Seconds time) const;

  /// The highest mean rate of the phases on that side of the stroke.
  float paceAt(float clipTime) const { return clipTime < stroke_ ? paceBefore_ : paceAfter_; }

  /// From rest to the ready pose, and back to rest.
  Interval preparation() const { return preparation_; }
  Interval retraction() const { return retraction_; }

  /// Where the gesture stands still, before and after its stroke. They may be empty.
  std::array<Interval, 2> holds() const { return {{{preparation_.end, resume_}, lastHold_}}; }

 private:
  struct Knot {
    float time;  ///< From the start.
    float clipTime;
    float rate;
  };

  void add(Seconds time, Seconds clipTime, double rate);

  /// `clip` has the gesture's own sync points, at its tempo.
  void prepare(const FittedGesture& gesture, const SyncTimes& clip, const SyncTimes& sync,
               Seconds strokeStart, double strokeRate);
  void retract(const FittedGesture& gesture, const SyncTimes& clip, const SyncTimes& sync, Seconds strokeEnd,
               double strokeRate);

  Interval preparation_;
  Interval retraction_;
  Seconds resume_ = 0;  ///< The end of the first hold.
  Interval lastHold_;
  float stroke_ = 0;
  float paceBefore_ = 1;
  float paceAfter_ = 1;
  int count_ = 0;
  std::array<Knot, 12> knots_{};
};

inline Moment Warp::at(Seconds time) const {
  const auto local = static_cast<float>(time - preparation_.start);
  int next = 1;
  while (next + 1 < count_ && knots_[next].time < local) ++next;
  const Knot& a = knots_[next - 1];
  const Knot& b = knots_[next];
  const float span = b.time - a.time;
  const float u = saturate((local - a.time) / span);
  const float v = 1 - u;
  return {
      a.clipTime + (b.clipTime - a.clipTime) * u * u * (3 - 2 * u) + span * u * v * (a.rate * v - b.rate * u),
      6 * u * v * (b.clipTime - a.clipTime) / span + a.rate * v * (1 - 3 * u) + b.rate * u * (1 - 3 * v)};
}

}  // namespace gestura::impl::inline gesture
