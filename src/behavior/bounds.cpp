#include "behavior/bounds.hpp"

#include <utility>

namespace gestura::impl::inline behavior {
namespace {

constexpr std::size_t kNone = ~std::size_t{0};

/// The end of an inequality that must not come before the other, and that other.
std::pair<Offset, Offset> laterAndEarlier(const Tie& bound) {
  return bound.source->relation == Relation::NoEarlier ? std::pair(bound.subject, bound.reference)
                                                       : std::pair(bound.reference, bound.subject);
}

struct Group {
  /// Each of these groups is delayed by at least so much more than this one.
  std::vector<std::pair<std::size_t, Seconds>> pushes;
  Seconds delay = 0;
  std::size_t pushedBy = kNone;
};

/// Each before those that it pushes, as far as circles allow, so that one pass settles a chain.
std::vector<std::size_t> pushersFirst(const std::vector<Group>& groups) {
  std::vector<std::size_t> order;
  std::vector<std::size_t> followed(groups.size(), kNone);  // How many of its pushes.
  std::vector<std::size_t> path;
  for (std::size_t root = 0; root < groups.size(); ++root) {
    if (followed[root] != kNone) continue;
    followed[root] = 0;
    path.push_back(root);
    while (!path.empty()) {
      const std::size_t group = path.back();
      if (followed[group] == groups[group].pushes.size()) {
        order.push_back(group);
        path.pop_back();
      } else if (const std::size_t next = groups[group].pushes[followed[group]++].first;
                 followed[next] == kNone) {
        followed[next] = 0;
        path.push_back(next);
      }
    }
  }
  std::ranges::reverse(order);
  return order;
}

bool pushInACircle(const std::vector<Group>& groups) {
  std::vector<std::size_t> reachedFrom(groups.size(), kNone);
  for (std::size_t first = 0; first < groups.size(); ++first) {
    std::size_t group = first;
    for (; group != kNone && reachedFrom[group] == kNone; group = groups[group].pushedBy)
      reachedFrom[group] = first;
    if (group != kNone && reachedFrom[group] == first) return true;
  }
  return false;
}

}  // namespace

Seconds violationOf(const Tie& tie, const Settlement& settled) {
  const auto [later, earlier] = laterAndEarlier(tie);
  const Seconds lead = settled.timeOf(earlier) - settled.timeOf(later);
  return tie.source->relation == Relation::Same ? std::abs(lead) : lead;
}

void slideGroups(std::span<const Tie> bounds, Settlement& settled) {
  if (bounds.empty()) return;
  const std::size_t anchored = settled.behaviors.size();
  const auto groupOf = [&](std::size_t variable) {
    const int group = variable == kClock ? Settlement::kAnchored : settled.groups[behaviorOf(variable)];
    return group == Settlement::kAnchored ? anchored : static_cast<std::size_t>(group);
  };
  std::vector<Group> groups(anchored + 1);
  for (const Tie& bound : bounds) {
    const auto [later, earlier] = laterAndEarlier(bound);
    const std::size_t pushed = groupOf(later.variable);
    if (pushed != anchored && pushed != groupOf(earlier.variable))
      groups[groupOf(earlier.variable)].pushes.emplace_back(pushed, violationOf(bound, settled));
  }
  std::vector<std::size_t> order = pushersFirst(groups);
  for (bool moved = true; std::exchange(moved, false); std::ranges::reverse(order)) {
    for (const std::size_t group : order) {
      for (const auto& [pushed, by] : groups[group].pushes) {
        if (groups[group].delay + by <= groups[pushed].delay + 1e-9) continue;
        groups[pushed].delay = groups[group].delay + by;
        groups[pushed].pushedBy = group;
        moved = true;
      }
    }
    if (pushInACircle(groups)) return;
  }
  for (std::size_t i = 0; i < anchored; ++i) settled.delay(i, groups[groupOf(variableOf(i, kStart))].delay);
}

}  // namespace gestura::impl::inline behavior
