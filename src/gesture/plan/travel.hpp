#pragma once

#include "core/spline.hpp"
#include "gesture/plan/timing.hpp"

namespace gestura::impl::inline gesture {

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

/// How much of each part of a travel shows at one time.
struct TravelWeights {
  float along;  ///< Of the pose at its end; the rest is of that at its beginning.
  float detour;
  float fromVelocity;
  float toVelocity;
};

/// A hold from `begin` to `leave`, then a move until `arrive`.
struct TravelTimes {
  Seconds begin = 0;
  Seconds leave = 0;
  Seconds arrive = 0;

  // An end's velocity acts only near that end; over a long move it would fling the hand away.
  static constexpr Seconds kSettle = 0.3;
  static constexpr Seconds kRunUp = 0.45;
  float settle() const {
    return static_cast<float>(std::min(arrive - begin, std::max(kSettle, kRunUp - (leave - begin))));
  }
  float runUp() const { return static_cast<float>(std::min(kRunUp, arrive - leave)); }

  TravelWeights weightsAt(Seconds time) const {
    const float along = easeBetween(leave, arrive, time);
    return {along, 4 * along * (1 - along),
            settle() * fadingSlope(static_cast<float>(time - begin) / settle()),
            -runUp() * fadingSlope(static_cast<float>(arrive - time) / runUp())};
  }
};

/// A curved move whose position and velocity match `from` and `to` at its ends.
template <Linear Value>
struct Travel : TravelTimes {
  Moving<Value> from;
  Moving<Value> to;
  Value detour{};  ///< From the straight line, half way along.

  Value at(Seconds time) const {
    const TravelWeights weights = weightsAt(time);
    return weightedSum(Term{1 - weights.along, from.pose}, Term{weights.along, to.pose},
                       Term{weights.detour, detour}, Term{weights.fromVelocity, from.velocity},
                       Term{weights.toVelocity, to.velocity});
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

}  // namespace gestura::impl::inline gesture
