#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "behavior/block.hpp"

namespace gestura::impl::inline behavior {

/// Lays out behaviour number `behavior` around its fixed points, starting no sooner than `earliest` if it
/// can. With none fixed it starts at `earliest`. Speech is rigid, so only its start is ever fixed.
using Layout = std::function<SyncTimes(std::size_t behavior, const FixedTimes& fixed, Seconds earliest)>;

/// The time of a reference into another block, without its offset, or nothing if there is no such point.
/// A reference without a behaviour means the start or end of that block.
using EarlierTime = std::function<std::optional<Seconds>(const TimeRef&)>;

struct SolvedBehavior {
  FixedTimes fixed;  ///< The points that take part in an equation.
  SyncTimes sync{};
  FixedTimes asked;        ///< Those of `fixed` that were decided elsewhere.
  std::string impossible;  ///< Why it cannot play at all, if so.

  bool misses(SyncPoint point) const { return asked[point] && std::abs(*asked[point] - sync[point]) > 1e-4; }
};

struct Solution {
  std::vector<SolvedBehavior> behaviors;
  std::vector<Problem> problems;  ///< Of the equations that were dropped.
};

/// Solves the block's equations and inequalities in any order. A group of behaviours that no number ties
/// down begins at `start`, or as soon after as the inequalities allow. Each speech must have its utterance.
/// `id` stands in for the block's own, if it has none.
Solution solveTimes(const Block& block, Seconds start, const Layout& layout, const EarlierTime& earlier,
                    std::string_view id = {});

}  // namespace gestura::impl::inline behavior
