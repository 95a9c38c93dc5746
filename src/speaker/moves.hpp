#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/linear.hpp"

namespace gestura::impl::inline speaker {

/// How far a person's move has got at the share `u` of its time. It is fastest at a third, and dies away
/// slowly.
inline float progressOf(float u) {
  const float t = std::min(std::max(u, 0.0F), 1.0F);
  const float left = 1 - t;
  return 1 - (left * left) * (left * left) * left * (1 + t * (5 + 15 * t));
}

/// A movement as people make it: a sum of moves, each of which begins before the last has died out. The
/// second half of the value's channels trails the first, as a hand does its arm.
template <Linear Value>
class Moves {
 public:
  Moves() = default;
  Moves(const Value& first, float trail) : trail_(trail), values_{first, first} {}

  /// Where all the moves so far lead.
  const Value& goal() const { return values_.back(); }

  /// Adds the move that `change(goal)` makes. Times are seconds, and need not come in order.
  template <typename Change>
  void add(float start, float duration, Change change) {
    start = std::max(start, earliest_);
    const Value before = goal();
    change(values_.back());
    const auto place = std::ranges::upper_bound(times_, start, {}, &Times::start) - times_.begin();
    times_.insert(times_.begin() + place, {start, 1 / duration, 0});
    values_.insert(values_.begin() + place + 1, weightedSum(Term{1.0F, goal()}, Term{-1.0F, before}));
  }

  /// Moves that are added from now on wait for `time`, so that the movement before it stays as it is.
  void keepBefore(float time) { earliest_ = time; }
  float earliest() const { return earliest_; }

  /// Call it after the last `add`.
  void finish() {
    values_.pop_back();
    values_.shrink_to_fit();
    times_.shrink_to_fit();
    float over = -1e9F;
    for (std::size_t i = 0; i < times_.size(); ++i) {
      times_[i].allOver = over = std::max(over, times_[i].start + 1 / times_[i].rate + trail_);
      addTo(values_[i + 1], Term{1.0F, values_[i]});
    }
  }

  /// How many are over at `time`, counting on from a `known` number.
  std::size_t countOver(float time, std::size_t known = 0) const {
    if (known == 0 || known > times_.size() || times_[known - 1].allOver > time)
      return std::ranges::upper_bound(times_, time, {}, &Times::allOver) - times_.begin();
    while (known < times_.size() && times_[known].allOver <= time) ++known;
    return known;
  }

  /// `over` is what countOver gave for about that time. Allocates nothing.
  Value at(float time, std::size_t over) const {
    std::size_t i = countOver(time, over);
    auto sum = std::bit_cast<Channels<Value>>(values_[i]);
    constexpr std::size_t kHalf = sum.size() / 2;
    for (; i < times_.size() && times_[i].start < time; ++i) {
      const float u = (time - times_[i].start) * times_[i].rate;
      const float leading = progressOf(u);
      const float trailing = progressOf(u - trail_ * times_[i].rate);
      const auto* from = reinterpret_cast<const float*>(&values_[i]);
      const auto* to = reinterpret_cast<const float*>(&values_[i + 1]);
      for (std::size_t k = 0; k < kHalf; ++k) sum[k] += leading * (to[k] - from[k]);
      for (std::size_t k = kHalf; k < sum.size(); ++k) sum[k] += trailing * (to[k] - from[k]);
    }
    return std::bit_cast<Value>(sum);
  }

  /// The memory that `at` reads from when `over` are over until `time`.
  std::array<std::span<const std::byte>, 2> memory(std::size_t over, float time) const {
    std::size_t end = over;
    while (end < times_.size() && times_[end].start < time) ++end;
    const std::size_t first = over - std::min<std::size_t>(over, 1);
    return {as_bytes(std::span(times_).subspan(first, std::min(end + 1, times_.size()) - first)),
            as_bytes(std::span(values_).subspan(over, end + 1 - over))};
  }

 private:
  struct Times {
    float start;
    float rate;     ///< One over its duration.
    float allOver;  ///< When it and every earlier one have ended.
  };

  float trail_ = 0;
  float earliest_ = -1e9F;
  std::vector<Times> times_;
  /// The first value, and then the one after each move. Until `finish`: each move's own change, and the goal.
  std::vector<Value> values_;
};

}  // namespace gestura::impl::inline speaker
