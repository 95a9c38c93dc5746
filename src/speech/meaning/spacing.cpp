#include "speech/meaning/spacing.hpp"

#include "gesture/asset/lookup.hpp"

namespace gestura::impl::inline speech {
namespace {

constexpr Seconds kOtherHand = 0.3;  ///< Any closer, and two strokes read as one.
constexpr Seconds kTravel = 0.22;    ///< From the end of one stroke to the start of the next.
constexpr Seconds kShortestJoin = 0.48;

Seconds onOneArm(const Slot& first, const Slot& second, Room room) {
  const Seconds whole = kTravel + second.footprint.lead;
  return first.footprint.tail + (room == Room::Full ? whole : std::min(whole, kShortestJoin));
}

/// The least time from stroke `from` to stroke `to`, which is one or two later.
Seconds gapBetween(std::span<const Slot> slots, std::size_t from, std::size_t to, Room room) {
  const bool handEach = room == Room::Least && to == from + 1 && slots[from].footprint.oneHanded &&
                        slots[to].footprint.oneHanded;
  return handEach ? kOtherHand : onOneArm(slots[from], slots[to], room);
}

Seconds soonestAfter(std::span<const Slot> slots, std::span<const Seconds> times, std::size_t i, Room room) {
  Seconds time = slots[i].earliest;
  for (std::size_t before = i - std::min<std::size_t>(i, 2); before < i; ++before)
    time = std::max(time, times[before] + gapBetween(slots, before, i, room));
  return time;
}

Seconds latestBefore(std::span<const Slot> slots, std::span<const Seconds> times, std::size_t i, Room room) {
  Seconds time = slots[i].latest;
  for (std::size_t after = i + 1; after < std::min(i + 3, slots.size()); ++after)
    time = std::min(time, times[after] - gapBetween(slots, i, after, room));
  return time;
}

}  // namespace

Footprint footprintOf(const GestureBehavior& gesture, const Packs& packs) {
  const std::vector<Match> matches = findGesture(packs, {gesture.lexeme, gesture.type, gesture.hand}).matches;
  if (matches.empty()) return {};
  const SyncTimes& sync = matches.front().entry->asset->gesture.get().sync;
  return {sync[kStroke] - sync[kStrokeStart], sync[kStrokeEnd] - sync[kStroke],
          matches.front().hands() != Hands::Both};
}

Slot slotOn(const Word& word, const Footprint& footprint, Seconds notBefore) {
  // Both ends keep a frame inside the window. A stroke looks right at about the first vowel.
  constexpr Seconds kMostAhead = 0.18;
  constexpr Seconds kMargin = 0.02;
  constexpr Seconds kMostBehind = 0.45;
  const Seconds length = word.end - word.start;
  const Seconds earliest = std::max(word.start - kMostAhead, notBefore);
  const Seconds latest = std::min(word.end - kMargin, std::max(word.start + kMostBehind, earliest));
  return {earliest, std::min(std::max(word.start + std::min(0.25 * length, 0.1), earliest), latest), latest,
          footprint};
}

bool fit(std::span<const Slot> slots, Room room) {
  std::vector<Seconds> times(slots.size());
  for (std::size_t i = 0; i < slots.size(); ++i) {
    times[i] = soonestAfter(slots, times, i, room);
    if (times[i] > slots[i].latest) return false;
  }
  return true;
}

std::vector<Seconds> strokeTimes(std::span<const Slot> slots) {
  // Backwards, strokes give way by coming early, which looks better than coming late. Forwards, they take
  // whatever room is still missing.
  std::vector<Seconds> latest(slots.size());
  std::vector<Seconds> times(slots.size());
  for (std::size_t i = slots.size(); i-- > 0;) {
    latest[i] = std::max(slots[i].earliest, latestBefore(slots, latest, i, Room::Least));
    times[i] =
        std::max(slots[i].earliest, std::min(slots[i].best, latestBefore(slots, times, i, Room::Full)));
  }
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const Seconds roomy = std::max(times[i], soonestAfter(slots, times, i, Room::Full));
    const Seconds needed = std::max(times[i], soonestAfter(slots, times, i, Room::Least));
    times[i] =
        std::min({roomy <= latest[i] ? roomy : std::max(needed, slots[i].best), latest[i], slots[i].latest});
  }
  return times;
}

}  // namespace gestura::impl::inline speech
