#pragma once

#include <span>
#include <vector>

#include "behavior/block.hpp"

namespace gestura::impl::inline speech {

/// How much of an arm's time a gesture takes around its stroke.
struct Footprint {
  Seconds lead = 0.35;  ///< From its strokeStart.
  Seconds tail = 0.2;   ///< To its strokeEnd.
  bool oneHanded = true;
};

Footprint footprintOf(const GestureBehavior& gesture, const Packs& packs);

/// When a stroke may come and still be on its word.
struct Slot {
  Seconds earliest = 0;
  Seconds best = 0;
  Seconds latest = 0;
  Footprint footprint;
};

/// No stroke is possible before `notBefore`, which may leave a slot that ends before it begins.
Slot slotOn(const Word& word, const Footprint& footprint, Seconds notBefore);

enum class Room : std::uint8_t {
  Least,  ///< Neighbours may take a hand each, or be joined part way through a stroke.
  Full    ///< One arm can play every stroke whole.
};

/// An estimate that is quick enough to choose gestures by. The planner has the last word.
bool fit(std::span<const Slot> slots, Room room);

/// A time in each slot: its best, moved as little as gives its neighbours room.
std::vector<Seconds> strokeTimes(std::span<const Slot> slots);

}  // namespace gestura::impl::inline speech
