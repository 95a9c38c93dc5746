#include "speech/timing/match_letters.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace gestura::impl::inline speech {
namespace {

struct Pair {
  std::size_t script;
  std::size_t heard;
};

/// Gotoh's alignment, in which a gap is dear to open and cheap to extend, so that whole words drop out.
class Table {
 public:
  Table(std::span<const Letter> script, std::span<const Letter> heard)
      : width_(heard.size() + 1), trail_((script.size() + 1) * width_) {
    std::vector<Scores> above(width_);
    std::vector<Scores> row(width_);
    for (std::size_t i = 0; i <= script.size(); ++i) {
      for (std::size_t j = 0; j < width_; ++j) {
        Scores& cell = row[j] = {i + j == 0 ? 0 : kNever, kNever, kNever};
        std::uint8_t& trail = trail_[i * width_ + j];
        const auto arrive = [&](Step step, const Scores& from, int opening, int gain) {
          Scores options{from[0] - opening, from[1] - opening, from[2] - opening};
          options[step] = from[step];
          const auto best = std::ranges::max_element(options);
          cell[step] = *best + gain;
          trail |= static_cast<std::uint8_t>((best - options.begin()) << (2 * step));
        };
        if (i > 0 && j > 0) arrive(kBoth, above[j - 1], 0, likeness(script[i - 1], heard[j - 1]));
        if (i > 0) arrive(kScriptOnly, above[j], kOpening, -1);
        if (j > 0) arrive(kHeardOnly, row[j - 1], kOpening, -1);
        if ((i == script.size() || j == heard.size()) && i > 0 && j > 0) offerEnd({i, j}, cell);
      }
      above.swap(row);
    }
  }

  /// From the last to the first.
  std::vector<Pair> pairs() const {
    std::vector<Pair> pairs;
    Pair at = end_;
    for (Step step = lastStep_; at.script > 0 && at.heard > 0;) {
      const auto before = static_cast<Step>(trail_[at.script * width_ + at.heard] >> (2 * step) & 3);
      if (step != kHeardOnly) --at.script;
      if (step != kScriptOnly) --at.heard;
      if (step == kBoth) pairs.push_back(at);
      step = before;
    }
    return pairs;
  }

 private:
  enum Step : std::uint8_t { kBoth, kScriptOnly, kHeardOnly };
  using Scores = std::array<int, 3>;  ///< By the last step.
  static constexpr int kNever = -1'000'000;
  static constexpr int kOpening = 6;

  static int likeness(Letter a, Letter b) {
    return (a.sound == b.sound ? 5 : -3) + (a.first && b.first ? 2 : 0) + (a.last && b.last ? 2 : 0);
  }

  void offerEnd(Pair at, const Scores& cell) {
    const auto best = std::ranges::max_element(cell);
    if (*best <= score_) return;
    score_ = *best;
    end_ = at;
    lastStep_ = static_cast<Step>(best - cell.begin());
  }

  std::size_t width_;
  std::vector<std::uint8_t> trail_;  ///< Two bits a step: the step before it.
  int score_ = kNever;
  Pair end_{};
  Step lastStep_ = kBoth;
};

}  // namespace

std::vector<int> matchLetters(std::span<const Letter> script, std::span<const Letter> heard) {
  // A window moves along both. Only the first half of its answer is kept, and it widens where that is poor.
  constexpr std::size_t kNarrowest = 256;
  constexpr std::size_t kWidest = 4096;
  std::vector<int> matches(script.size(), kUnmatched);
  std::size_t window = kNarrowest;
  for (Pair at{0, 0}; at.script < script.size() && at.heard < heard.size();) {
    const auto a = script.subspan(at.script, std::min(window, script.size() - at.script));
    const auto b = heard.subspan(at.heard, std::min(window, heard.size() - at.heard));
    const bool whole = a.size() < window && b.size() < window;
    std::vector<Pair> pairs = Table(a, b).pairs();
    const auto same =
        std::ranges::count_if(pairs, [&](Pair p) { return a[p.script].sound == b[p.heard].sound; });
    const bool poor = static_cast<double>(same) < 0.75 * static_cast<double>(std::min(a.size(), b.size()));
    if (poor && !whole && window < kWidest) {
      window *= 4;
      continue;
    }
    // With next to nothing in common, each window would get only a few letters further.
    if (pairs.empty() || (!whole && 8 * static_cast<std::size_t>(same) < std::min(a.size(), b.size()))) break;
    if (!whole) pairs.erase(pairs.begin(), pairs.begin() + std::ssize(pairs) / 2);
    for (const Pair pair : pairs) matches[at.script + pair.script] = static_cast<int>(at.heard + pair.heard);
    if (whole) break;
    at = {at.script + pairs.front().script + 1, at.heard + pairs.front().heard + 1};
    window = kNarrowest;
  }
  return matches;
}

}  // namespace gestura::impl::inline speech
