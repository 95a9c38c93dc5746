#include "speech/timing/stretches.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "speech/text/words.hpp"
#include "speech/timing/estimate.hpp"

namespace gestura::impl::inline speech {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();

/// Chooses the word with which each stretch begins, by dynamic programming within a band about an even pace.
class Fitter {
 public:
  Fitter(std::string_view text, std::span<const Word> words, std::span<const Interval> stretches)
      : stretches_(stretches), said_{0}, breakCost_{0}, unusedStops_{0} {
    for (std::size_t i = 0; i < words.size(); ++i) {
      const Break after = breakAfter(text, words, i);
      said_.push_back(said_.back() + words[i].end - words[i].start);
      breakCost_.push_back(after == Break::None ? 1.0 : after == Break::Clause ? 0.1 : 0.0);
      unusedStops_.push_back(unusedStops_.back() + (after == Break::Sentence ? 0.8
                                                    : after == Break::Clause ? 0.15
                                                                             : 0.0));
    }
    for (const Interval& stretch : stretches) heard_ += stretch.length();
  }

  /// One more than there are stretches: the last is the number of words.
  std::vector<std::size_t> firstWords() const {
    std::vector<Row> rows{{0, {{0, 0}}}};
    Seconds heard = 0;
    for (const Interval& stretch : stretches_) {
      heard += stretch.length();
      rows.push_back(nextRow(rows.back(), stretch, heard));
    }
    std::vector<std::size_t> firsts(rows.size(), said_.size() - 1);
    for (std::size_t s = rows.size() - 1; s > 0; --s)
      firsts[s - 1] = rows[s].cells[firsts[s] - rows[s].first].from;
    return firsts;
  }

 private:
  struct Cell {
    double cost = kNever;
    std::size_t from = 0;
  };

  /// By the number of words said when a stretch is over, from `first`.
  struct Row {
    std::size_t first = 0;
    std::vector<Cell> cells;
  };

  Row nextRow(const Row& before, const Interval& stretch, Seconds heard) const {
    constexpr std::size_t kBand = 80;
    const auto even = static_cast<std::size_t>(
        std::ranges::lower_bound(said_, said_.back() * heard / heard_) - said_.begin());
    Row row{even - std::min(even, kBand)};
    row.cells.resize(std::min(even + kBand + 1, said_.size()) - row.first);
    for (std::size_t to = row.first; to < row.first + row.cells.size(); ++to) {
      Cell& best = row.cells[to - row.first];
      for (std::size_t from = before.first; from < std::min(before.first + before.cells.size(), to + 1);
           ++from) {
        const double cost = before.cells[from - before.first].cost + costOf(stretch, from, to);
        if (cost < best.cost) best = {cost, from};
      }
    }
    return row;
  }

  double costOf(const Interval& stretch, std::size_t from, std::size_t to) const {
    const Seconds length = stretch.length();
    if (from == to) return 0.5 + 6 * length;  // A breath, a cough or a laugh.
    // Errors in the words' lengths add up like a random walk.
    const Seconds expected = (said_[to] - said_[from]) * heard_ / said_.back();
    const double misfit = 12 * (length - expected) * (length - expected) / (length + expected);
    return misfit + breakCost_[to] + unusedStops_[to - 1] - unusedStops_[from];
  }

  std::span<const Interval> stretches_;
  Seconds heard_ = 0;
  /// All three by the number of words said.
  std::vector<Seconds> said_;
  std::vector<double> breakCost_;    ///< Of a pause here.
  std::vector<double> unusedStops_;  ///< Of no pause at any punctuation so far.
};

}  // namespace

Utterance fitToStretches(std::string_view text, std::span<const Interval> stretches) {
  std::vector<Word> words = estimateWords(text);
  if (words.empty()) return {};
  const std::vector<std::size_t> firsts = Fitter(text, words, stretches).firstWords();
  // The pauses are between the stretches, so none is left within one.
  Seconds time = 0;
  for (Word& word : words) {
    word.end += time - word.start;
    word.start = std::exchange(time, word.end);
  }
  for (std::size_t s = 0; s < stretches.size(); ++s) {
    spreadWords(std::span(words).subspan(firsts[s], firsts[s + 1] - firsts[s]), stretches[s].start,
                stretches[s].end);
  }
  return utteranceOf(std::move(words));
}

}  // namespace gestura::impl::inline speech
