#pragma once

#include <span>

#include "behavior/solver.hpp"

namespace gestura::impl::inline behavior {

/// Variable 0 is time zero; the others are the behaviours' sync points.
inline constexpr std::size_t kClock = 0;
inline std::size_t variableOf(std::size_t behavior, int point) {
  return 1 + behavior * kSyncPointCount + point;
}
inline std::size_t behaviorOf(std::size_t variable) { return (variable - 1) / kSyncPointCount; }

struct Offset {
  std::size_t variable;
  Seconds by;
};

/// An equation with its names looked up.
struct Tie {
  Offset subject;
  Offset reference;
  const Equation* source;
};

struct Settlement {
  static constexpr int kAnchored = -1;

  std::vector<SolvedBehavior> behaviors;
  std::vector<int> groups;  ///< By behaviour: which floating group it is in, or kAnchored.
  std::vector<std::pair<Tie, Seconds>>
      contradictions;  ///< Each tie that was left out, and by how much it errs.

  Seconds timeOf(Offset time) const;
  std::size_t missCount() const;

  /// Moves a behaviour whole.
  void delay(std::size_t behavior, Seconds by);
};

/// Makes both ends of each tie the same time. Of ties that contradict each other, the earlier stays.
/// `byId` has the behaviours in order of their ids, which settles what the ties leave open.
Settlement settleEquations(std::span<const std::size_t> byId, std::span<const Tie> ties, Seconds start,
                           const Layout& layout);

}  // namespace gestura::impl::inline behavior
