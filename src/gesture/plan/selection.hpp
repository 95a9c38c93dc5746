#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "body/rig/bone.hpp"
#include "core/math.hpp"

namespace gestura::impl::inline gesture {

/// One way to perform a requested gesture.
struct Option {
  PerSide<bool> arms{};
  Seconds start = 0;  ///< Played alone, it leaves rest here and is back at `end`.
  Seconds end = 0;
  float cost = 0;
};

struct Contender {
  int rank = 0;  ///< One of a higher rank outweighs any number of a lower.
  std::vector<Option> options;
};

struct Pick {
  static constexpr int kOrigin = -1;  ///< As a contender: what the arm was doing before the first.
  int contender = kOrigin;
  int option = 0;

  auto operator<=>(const Pick&) const = default;
};

/// The cost of one arm going from one gesture to the next, or nothing if it cannot.
/// It is never negative. It must be possible, at no cost, whenever the first ends before the second starts.
using LinkCost = std::function<std::optional<float>(Side, Pick from, Pick to)>;

inline constexpr int kPruned = -1;

/// Each contender's option, or kPruned. Contenders are in order of their strokes. Keeps the most of the
/// highest rank, then of the next; among equals the earlier strokes; and then takes the lowest cost. The
/// origin of each arm counts as ending at `originEnd`.
std::vector<int> selectGestures(std::span<const Contender> contenders, const PerSide<Seconds>& originEnd,
                                const LinkCost& linkCost);

}  // namespace gestura::impl::inline gesture
