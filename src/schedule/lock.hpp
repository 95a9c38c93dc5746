#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "behavior/block.hpp"
#include "gesture/asset/lookup.hpp"

namespace gestura::impl::inline schedule {

/// The gestures and stroke times of an earlier plan, which a controlled study keeps while the style varies.
struct Lock {
  struct Entry {
    bool played = false;
    std::string animation;
    std::optional<Hands> hand;
    Seconds stroke = 0;
  };

  std::string file;
  std::map<std::string, Entry> gestures;  ///< By "block:behaviour".
};

/// Fixes each stroke of `block`, which starts at `start`. Throws Error for a gesture that the lock does not
/// have.
void pinLockedStrokes(const Lock& lock, Seconds start, Block& block);

/// Leaves the one match that was played. Throws Error if it is no longer on offer.
void keepLockedMatch(const Lock& lock, const std::string& id, const Location& where,
                     std::vector<Match>& matches);

[[noreturn]] void failLock(const Lock& lock, const std::string& id, const Location& where,
                           std::string_view conflict);

}  // namespace gestura::impl::inline schedule
