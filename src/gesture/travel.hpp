#pragma once

#include "core/spline.hpp"
#include "gesture/timing.hpp"

namespace gestura::impl {

template <Linear Value>
struct Moving {
  Value pose{};
  Value velocity{};
};

/// `sample` and its derivative at `time`.
template <typename Sample>
auto movingAt(Sample sample, Seconds time) {
  constexpr float kStep = 0.002F;
  const auto before = sample(time - kStep);
  const auto after = sample(time + kStep);
  return Moving<decltype(sample(time))>{sample(time),
                                        weightedSum(Term{0.5F / kStep, after}, Term{-0.5F / kStep, before})};
}

/// A hold from `begin` to `leave`, then a curved move until `arrive`.
/// Position and velocity match `from` and `to` at its ends.
template <Linear Value>
struct Travel {
  Seconds begin = 0;
  Seconds leave = 0;
  Seconds arrive = 0;
  Moving<Value> from;
  Moving<Value> to;
  Value detour{};  ///< From the straight line, half way along.

  float progress(Seconds time) const { return easeBetween(leave, arrive, time); }

  Value at(Seconds time) const {
    // An end's velocity acts only near that end; over a long move it would fling the hand away.
    constexpr Seconds kSettle = 0.3;
    constexpr Seconds kRunUp = 0.45;
    const auto settle =
        static_cast<float>(std::min(arrive - begin, std::max(kSettle, kRunUp - (leave - begin))));
    const auto runUp = static_cast<float>(std::min(kRunUp, arrive - leave));
    const float along = progress(time);
    return weightedSum(Term{1 - along, from.pose}, Term{along, to.pose},
                       Term{4 * along * (1 - along), detour},
                       Term{settle * fadingSlope(static_cast<float>(time - begin) / settle), from.velocity},
                       Term{-runUp * fadingSlope(static_cast<float>(arrive - time) / runUp), to.velocity});
  }
};

/// What a travel asks of the arm.
struct Exertion {
  float distance = 0;  ///< Along the wrist's path.
  Seconds duration = 0;
  float peakSpeed = 0;
  float peakAcceleration = 0;
  float turn = 0;  ///< Radians, of the angle that changes most.

  bool within(const SpeedLimits& limits) const;
};

Exertion exertionOf(const Travel<ArmOutline>& travel);

}  // namespace gestura::impl
