#pragma once

#include <span>
#include <vector>

namespace gestura::impl::inline speech {

struct Letter {
  char sound = 0;
  bool first = false;  ///< Of its word.
  bool last = false;
};

inline constexpr int kUnmatched = -1;

/// For each letter of the script, the index of the heard letter that stands for it, which may differ from
/// it. Indices increase. Either may stop short of the other. Time is linear in their length, and about 500
/// words in a row may be missing from either.
std::vector<int> matchLetters(std::span<const Letter> script, std::span<const Letter> heard);

}  // namespace gestura::impl::inline speech
