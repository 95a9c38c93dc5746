#include "schedule/candidates/picker.hpp"

#include <numeric>

namespace gestura::impl::inline schedule {

void Picker::choose(std::vector<Match>& matches, const SyncTimes& sync) {
  std::vector<std::size_t> pool(matches.size());
  std::iota(pool.begin(), pool.end(), 0);
  const auto prefer = [&](auto test) {
    const auto lacks = [&](std::size_t i) { return !test(matches[i]); };
    if (!std::ranges::all_of(pool, lacks)) std::erase_if(pool, lacks);
  };

  constexpr Seconds kStillInUse = 0.5;
  if (matchHands_ && lastHands_ != Hands::Both && sync[kStart] < lastEnd_ + kStillInUse) {
    prefer([&](const Match& match) { return match.hands() == lastHands_; });
    prefer([&](const Match& match) { return match.hands() != mirrored(lastHands_); });
  }
  prefer([](const Match& match) { return !match.secondChoice; });

  std::size_t pick = pool.front();
  if (policy_ == GesturePolicy::Random) {
    const MapEntry* first = matches.front().entry;
    auto known = std::ranges::find(lastOfPool_, first, [](const auto& last) { return last.first; });
    if (known == lastOfPool_.end() &&
        std::ranges::any_of(matches, [&](const Match& match) { return match.entry->asset != first->asset; }))
      known = lastOfPool_.emplace(known, first, nullptr);
    const Asset* lastOfPool = known != lastOfPool_.end() ? known->second : nullptr;
    prefer([&](const Match& match) { return match.entry->asset.get() != last_; });
    prefer([&](const Match& match) { return match.entry->asset.get() != lastOfPool; });
    pick = pool[random_.below(pool.size())];
    if (known != lastOfPool_.end()) known->second = matches[pick].entry->asset.get();
  }
  const auto picked = matches.begin() + static_cast<std::ptrdiff_t>(pick);
  std::rotate(matches.begin(), picked, picked + 1);
  last_ = matches.front().entry->asset.get();
  lastHands_ = matches.front().hands();
  lastEnd_ = sync[kEnd];
}

}  // namespace gestura::impl::inline schedule
