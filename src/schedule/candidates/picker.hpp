#pragma once

#include <vector>

#include "core/random.hpp"
#include "gesture/asset/lookup.hpp"
#include "schedule/settings.hpp"

namespace gestura::impl::inline schedule {

/// Picks among the matches of successive gestures, remembering what it picked.
class Picker {
 public:
  explicit Picker(const CharacterSettings& settings)
      : policy_(settings.policy), matchHands_(settings.plan.matchingHandness), random_(settings.seed) {}

  /// Moves the pick to the front. Call it in order of strokes; `sync` is roughly when the gesture plays.
  void choose(std::vector<Match>& matches, const SyncTimes& sync);

 private:
  GesturePolicy policy_;
  bool matchHands_;
  Random random_;
  /// By the first entry of each pool that has offered a choice of motions.
  std::vector<std::pair<const MapEntry*, const Asset*>> lastOfPool_;
  const Asset* last_ = nullptr;
  Hands lastHands_ = Hands::Both;
  Seconds lastEnd_ = 0;
};

}  // namespace gestura::impl::inline schedule
