#pragma once

#include <vector>

#include "core/linear.hpp"

namespace gestura::impl::inline core {

/// The quintic that leaves 0 with slope 1 and is back at 0, at rest, by `u` = 1. Zero outside that range.
inline float fadingSlope(float u) {
  const float x = saturate(u);
  return x * (1 - x) * (1 - x) * (1 - x) * (1 + 3 * x);
}

/// A curve with continuous acceleration through timed keys. It stops at goals, and is at rest at both ends.
template <Linear Value>
class KeySpline {
 public:
  struct Key {
    float time;
    Value value;
    bool goal = true;
  };

  /// At least two keys, with increasing times.
  explicit KeySpline(std::vector<Key> keys)
      : keys_(std::move(keys)), velocities_(keys_.size(), zero()), accelerations_(keys_.size(), zero()) {
    constexpr int kSweeps = 12;  // Each halves the error.
    for (int sweep = 0; sweep < kSweeps; ++sweep) {
      for (std::size_t i = 1; i + 1 < keys_.size(); ++i) {
        if (!keys_[i].goal) velocities_[i] = viaVelocity(i);
      }
    }
    for (std::size_t i = 1; i + 1 < keys_.size(); ++i) accelerations_[i] = sharedAcceleration(i);
  }

  Value at(float time) const {
    const auto next = std::ranges::upper_bound(keys_.begin() + 1, keys_.end() - 1, time, {}, &Key::time);
    const auto i = static_cast<std::size_t>(next - keys_.begin()) - 1;
    const float span = spanAfter(i);
    const float u = saturate((time - keys_[i].time) / span);
    const float v = 1 - u;
    return weightedSum(Term{1 - ease(u), keys_[i].value}, Term{ease(u), keys_[i + 1].value},
                       Term{span * fadingSlope(u), velocities_[i]},
                       Term{-span * fadingSlope(v), velocities_[i + 1]},
                       Term{span * span * u * u * v * v * v / 2, accelerations_[i]},
                       Term{span * span * v * v * u * u * u / 2, accelerations_[i + 1]});
  }

 private:
  static Value zero() { return std::bit_cast<Value>(Channels<Value>{}); }
  float spanAfter(std::size_t i) const { return keys_[i + 1].time - keys_[i].time; }

  /// That of the cubic spline through the neighbours.
  Value viaVelocity(std::size_t i) const {
    const float a = 1 / spanAfter(i - 1);
    const float b = 1 / spanAfter(i);
    const float scale = 1 / (2 * (a + b));
    return weightedSum(Term{-3 * a * a * scale, keys_[i - 1].value},
                       Term{3 * (a * a - b * b) * scale, keys_[i].value},
                       Term{3 * b * b * scale, keys_[i + 1].value}, Term{-a * scale, velocities_[i - 1]},
                       Term{-b * scale, velocities_[i + 1]});
  }

  /// What the cubics on both sides agree on: a swing turns round briskly, and a move into a pause settles.
  Value sharedAcceleration(std::size_t i) const {
    const auto cubic = [&](std::size_t other) {
      const float span = keys_[other].time - keys_[i].time;
      return std::bit_cast<Channels<Value>>(
          weightedSum(Term{6 / (span * span), keys_[other].value}, Term{-6 / (span * span), keys_[i].value},
                      Term{-4 / span, velocities_[i]}, Term{-2 / span, velocities_[other]}));
    };
    Channels<Value> shared = cubic(i - 1);
    const Channels<Value> after = cubic(i + 1);
    for (std::size_t c = 0; c < shared.size(); ++c) {
      shared[c] = shared[c] * after[c] <= 0                  ? 0
                  : std::abs(shared[c]) < std::abs(after[c]) ? shared[c]
                                                             : after[c];
    }
    return std::bit_cast<Value>(shared);
  }

  std::vector<Key> keys_;
  std::vector<Value> velocities_;
  std::vector<Value> accelerations_;
};

}  // namespace gestura::impl::inline core
