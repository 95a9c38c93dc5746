#include "schedule/lock.hpp"

#include <fmt/core.h>

namespace gestura::impl::inline schedule {

void failLock(const Lock& lock, const std::string& id, const Location& where, std::string_view conflict) {
  fail(where, fmt::format("{} cannot be kept as in {}: {}", id, lock.file, conflict));
}

void pinLockedStrokes(const Lock& lock, Seconds start, Block& block) {
  std::vector<Equation> pins;
  for (const Behavior& behavior : block.behaviors) {
    if (!std::holds_alternative<GestureBehavior>(behavior.action) &&
        !std::holds_alternative<AnimationBehavior>(behavior.action))
      continue;
    const std::string id = fmt::format("{}:{}", block.id, behavior.id);
    const auto entry = lock.gestures.find(id);
    if (entry == lock.gestures.end())
      failLock(lock, id, {block.file, behavior.line}, "that plan has no such gesture");
    // One with slack is offered to the planner at its locked time instead.
    if (const auto* gesture = std::get_if<GestureBehavior>(&behavior.action);
        gesture != nullptr && gesture->slack > 0)
      continue;
    pins.push_back({{.behavior = behavior.id, .point = kStroke},
                    {.offset = entry->second.stroke - start},
                    behavior.line});
  }
  // The script's own times come first, so that one that differs from the lock shows as a conflict.
  block.equations.insert(block.equations.end(), pins.begin(), pins.end());
}

void keepLockedMatch(const Lock& lock, const std::string& id, const Location& where,
                     std::vector<Match>& matches) {
  const Lock::Entry& entry = lock.gestures.at(id);
  if (!entry.played || matches.empty()) return;
  const auto played = std::ranges::find_if(matches, [&](const Match& match) {
    return match.entry->asset->name == entry.animation && (!entry.hand || match.hands() == entry.hand);
  });
  if (played == matches.end())
    failLock(lock, id, where,
             fmt::format("\"{}\" is not among the gestures that it can be now", entry.animation));
  matches = {Match(*played)};
}

}  // namespace gestura::impl::inline schedule
