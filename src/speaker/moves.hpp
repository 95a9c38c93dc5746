#pragma once

#include <algorithm>
#include <vector>

#include "core/linear.hpp"

namespace gestura::impl::inline speaker {

/// How far a person's move has got at the share `u` of its time. It is fastest at a third, and dies away
/// slowly.
inline float progressOf(float u) {
  const float t = saturate(u);
  const float left = 1 - t;
  return 1 - (left * left) * (left * left) * left * (1 + t * (5 + 15 * t));
}

/// A movement as people make it: a sum of moves, each of which begins before the last has died out. The
/// second half of the value's channels trails the first, as a hand does its arm.
template <Linear Value>
class Moves {
 public:
  Moves(const Value& first, float trail) : trail_(trail), goal_(first), sums_{first} {}

  /// Where all the moves so far lead.
  const Value& goal() const { return goal_; }

  /// Adds the move that `change(goal)` makes. Times are seconds, and need not come in order.
  template <typename Change>
  void add(float start, float duration, Change change) {
    const Value before = goal_;
    change(goal_);
    moves_.push_back({start, 1 / duration, 0, weightedSum(Term{1.0F, goal_}, Term{-1.0F, before})});
  }

  /// Call it after the last `add`.
  void finish() {
    std::ranges::stable_sort(moves_, {}, &Move::start);
    moves_.shrink_to_fit();
    Value sum = sums_.front();
    float over = -1e9F;
    for (std::size_t i = 0; i < moves_.size(); ++i) {
      moves_[i].allOver = over = std::max(over, moves_[i].start + 1 / moves_[i].rate + trail_);
      addTo(sum, Term{1.0F, moves_[i].by});
      if (i % kStride == kStride - 1) sums_.push_back(sum);
    }
  }

  /// Allocates nothing.
  Value at(float time) const {
    const std::size_t stride =
        (std::ranges::upper_bound(moves_, time, {}, &Move::allOver) - moves_.begin()) / kStride;
    auto sum = std::bit_cast<Channels<Value>>(sums_[stride]);
    constexpr std::size_t kHalf = sum.size() / 2;
    for (std::size_t i = stride * kStride; i < moves_.size() && moves_[i].start < time; ++i) {
      const Move& move = moves_[i];
      const float u = (time - move.start) * move.rate;
      const float late = u - trail_ * move.rate;
      const float leading = late >= 1 ? 1 : progressOf(u);
      const float trailing = late >= 1 ? 1 : progressOf(late);
      const auto* by = reinterpret_cast<const float*>(&move.by);
      for (std::size_t k = 0; k < kHalf; ++k) sum[k] += leading * by[k];
      for (std::size_t k = kHalf; k < sum.size(); ++k) sum[k] += trailing * by[k];
    }
    return std::bit_cast<Value>(sum);
  }

 private:
  static constexpr std::size_t kStride = 4;

  struct Move {
    float start;
    float rate;     ///< One over its duration.
    float allOver;  ///< When it and every earlier one have ended.
    Value by;
  };

  float trail_;
  Value goal_;
  std::vector<Move> moves_;
  std::vector<Value> sums_;  ///< Of the moves before each stride.
};

}  // namespace gestura::impl::inline speaker
