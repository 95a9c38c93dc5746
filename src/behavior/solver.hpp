#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "behavior/block.hpp"

namespace gestura::impl {

/// Lays out behaviour number `behavior` around its fixed points, starting no sooner than `earliest` if it
/// can. With none fixed it starts at `earliest`.
using Layout = std::function<SyncTimes(std::size_t behavior, const FixedTimes& fixed, Seconds earliest)>;

/// The time of a reference into another block, or nothing if there is no such point.
using EarlierTime = std::function<std::optional<Seconds>(const TimeRef&)>;

struct SolvedBehavior {
  FixedTimes fixed;  ///< The points that take part in an equation.
  SyncTimes sync{};
  FixedTimes asked;  ///< Those of `fixed` that were decided elsewhere.

  bool misses(SyncPoint point) const { return asked[point] && std::abs(*asked[point] - sync[point]) > 1e-4; }
};

/// Solves the block's equations in any order. A group of behaviours that no number ties down begins at
/// `start`. An equation with an unknown reference, or that contradicts the others, is dropped with a warning.
std::vector<SolvedBehavior> solveTimes(const Block& block, Seconds start, const Layout& layout,
                                       const EarlierTime& earlier, const WarningHandler& warnings);

}  // namespace gestura::impl
