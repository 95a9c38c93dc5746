#include "body/retarget/mirrored_name.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "body/face/face_spellings.hpp"

namespace gestura::impl::inline body {
namespace {

/// A part of a name that may stand for a side, and what would stand for the other.
struct Swap {
  std::size_t at = 0;
  std::size_t length = 0;
  std::string_view other;
  bool isWord = false;  ///< Not the first letter of a longer one.
};

constexpr auto kSideWords = std::to_array<std::array<std::string_view, 2>>({{"Left", "Right"},
                                                                            {"left", "right"},
                                                                            {"LEFT", "RIGHT"},
                                                                            {"左", "右"},
                                                                            {"LL", "RR"},
                                                                            {"L", "R"},
                                                                            {"l", "r"}});

std::vector<Swap> swapsIn(std::string_view name) {
  const auto isSmall = [&](std::size_t at) { return at < name.size() && name[at] >= 'a' && name[at] <= 'z'; };
  std::vector<Swap> swaps;
  for (std::size_t at = 0; at < name.size(); ++at) {
    for (const auto& words : kSideWords) {
      const auto word =
          std::ranges::find_if(words, [&](auto each) { return name.substr(at).starts_with(each); });
      if (word == words.end()) continue;
      const bool goesOn = word->size() <= 2 && isSmall(at + word->size());
      if (words[0] == "l" && (goesOn || (at > 0 && isSmall(at - 1)))) break;
      swaps.push_back({at, word->size(), words[word == words.begin() ? 1 : 0], !goesOn});
      at += word->size() - 1;
      break;
    }
  }
  return swaps;
}

/// Mouth shapes for the sounds of L and R.
bool isSound(std::string_view name) {
  constexpr auto kSounds = std::to_array<std::string_view>(
      {"l", "r", "ll", "rr", "vleft", "vright", "visemeleft", "visemeright", "visemell", "visemerr"});
  const std::vector<std::string> keys = nameKeys(name);
  return std::ranges::find_first_of(keys, kSounds) != keys.end();
}

}  // namespace

std::string mirroredName(const std::string& name, const std::set<std::string>& known) {
  if (isSound(name)) return name;
  const std::vector<Swap> swaps = swapsIn(name);
  std::string all = name;
  for (auto swap = swaps.rbegin(); swap != swaps.rend(); ++swap) {
    if (swap->isWord) all.replace(swap->at, swap->length, swap->other);
  }
  if (all != name && known.contains(all)) return all;
  for (const Swap& swap : swaps) {
    std::string one = name;
    if (known.contains(one.replace(swap.at, swap.length, swap.other))) return one;
  }
  return name;
}

}  // namespace gestura::impl::inline body
