#include "audio/align_shapes.hpp"

namespace gestura::impl::inline audio {
namespace {

constexpr float kImpossible = -1e30F;
constexpr std::size_t kSteps = 3;   // States of a shape, and so its fewest frames.
constexpr std::size_t kBand = 450;  // States kept on either side of the best: about 35 words.
constexpr std::size_t kUnsettledRows = 2000;

/// Of all frames of speech, to undo the network's liking for the common shapes.
constexpr std::array<float, kVisemeCount> kUsualShare{0.15F, 0.05F, 0.03F, 0.01F, 0.08F, 0.05F, 0.02F, 0.07F,
                                                      0.08F, 0.04F, 0.09F, 0.1F,  0.11F, 0.05F, 0.05F};

/// Either one step of a shape, or the gap before a word or after the last.
struct State {
  std::uint32_t word;
  std::uint32_t shape;
  Viseme viseme;    ///< Sil for a gap.
  float entry = 0;  ///< The score of coming from the state before.
  /// From how many states back it can be reached in one frame, other than 0 and 1, with the score of each.
  struct Leap {
    std::uint8_t back = 0;
    float score = kImpossible;
  };
  std::array<Leap, 3> leaps{};
};

std::vector<State> statesOf(std::span<const ShapedWord> words) {
  constexpr float kOmission = -7;
  std::vector<State> states;
  for (std::uint32_t w = 0; w <= words.size(); ++w) {
    const float pause = w == words.size() || words[w].followsBreak ? -1 : -10;
    states.push_back({w, 0, Viseme::Sil, pause});
    if (w > 0) states.back().leaps[0] = {kSteps + 1, kOmission + pause};
    for (std::uint32_t s = 0; w < words.size() && s < words[w].shapes.size(); ++s) {
      State first{w, s, words[w].shapes[s]};
      if (s > 0) first.leaps[0] = {kSteps + 1, kOmission};
      if (s == 1 && w > 0) first.leaps[1] = {kSteps + 2, kOmission};
      if (s == 0 && w > 0) first.leaps = {{{2, 0}, {kSteps + 2, kOmission}}};
      states.push_back(first);
      states.push_back({w, s, first.viseme});
      states.push_back({w, s, first.viseme, 0, {{{2, -2}}}});  // In a hurry.
    }
  }
  return states;
}

/// How well one frame fits each shape, from 0 down.
class Fit {
 public:
  explicit Fit(const HeardFrame& frame) {
    for (std::size_t v = 0; v < kVisemeCount; ++v) odds_[v] = frame.visemes[v] / std::sqrt(kUsualShare[v]);
    const float best = std::ranges::max(odds_) + 1e-9F;
    for (float& odds : odds_) odds /= best;
    const auto vowels = odds_.begin() + static_cast<int>(Viseme::Aa);
    kind_ = {*std::max_element(odds_.begin() + 1, vowels), *std::max_element(vowels, odds_.end())};
  }

  float of(Viseme viseme, float doubt) {
    const auto v = static_cast<std::size_t>(viseme);
    if (doubts_[v] == doubt + 1) return scores_[v];
    doubts_[v] = doubt + 1;
    // A gap may also hold sound that the text lacks.
    const float floor = viseme == Viseme::Sil  ? 0.045F * (1 + doubt)
                        : viseme >= Viseme::Aa ? 0.002F + std::sqrt(doubt) * kind_[1]
                                               : 0.002F + doubt * kind_[0];
    return scores_[v] = std::log(std::max(odds_[v], floor));
  }

 private:
  std::array<float, kVisemeCount> odds_{};
  std::array<float, 2> kind_{};  ///< The best consonant's, and the best vowel's.
  std::array<float, kVisemeCount> doubts_{};
  std::array<float, kVisemeCount> scores_{};
};

/// Viterbi's search, within a band of states about the best so far.
class Search {
 public:
  Search(std::span<const ShapedWord> words, Leftover leftover)
      : words_(words),
        states_(statesOf(words)),
        scores_(states_.size(), kImpossible),
        ages_(states_.size()),
        leftover_(leftover) {
    scores_[0] = 0;
  }

  void step(const HeardFrame& frame) {
    constexpr float kBeam = 400;
    constexpr int kUsualLength = 12;
    const Seconds time = startOfFrame(path_.size() + rows_.size());
    if (rows_.size() == settleAt_) settle();
    high_ = std::min({high_ + kSteps + 2, best_ + kBand, states_.size() - 1});
    rows_.push_back({backs_.size(), low_});
    backs_.resize(backs_.size() + high_ + 1 - low_);
    Fit fit(frame);
    float top = kImpossible;
    for (std::size_t i = high_ + 1; i-- > low_;) {
      const State& state = states_[i];
      State::Leap best{0, scores_[i]};
      const auto consider = [&](State::Leap leap) {
        if (leap.back <= i && scores_[i - leap.back] + leap.score > best.score)
          best = {leap.back, scores_[i - leap.back] + leap.score};
      };
      consider({1, state.entry});
      for (const State::Leap leap : state.leaps) consider(leap);
      backs_[rows_.back().offset + i - low_] = best.back;
      const State& from = states_[i - best.back];
      ages_[i] = from.word == state.word && from.shape == state.shape && from.viseme == state.viseme
                     ? ages_[i - best.back] + 1
                     : 0;
      const bool lingers = state.viseme != Viseme::Sil && ages_[i] > kUsualLength;
      scores_[i] = best.score + scoreOf(state, time, fit) - (lingers ? 0.7F : 0);
      if (scores_[i] > top) std::tie(top, best_) = std::pair(scores_[i], i);
    }
    for (std::size_t i = low_; i <= high_; ++i) scores_[i] -= top;
    while (low_ + kBand < best_ || scores_[low_] < -kBeam) scores_[low_++] = kImpossible;
    while (high_ > best_ + kBand - 8 || scores_[high_] < -2 * kBeam) scores_[high_--] = kImpossible;
  }

  std::vector<std::vector<VisemeSpan>> result() const {
    std::size_t at = best_;
    if (leftover_ == Leftover::Nothing)
      at = high_ + 1 == states_.size() && scores_[high_ - 1] > scores_[high_] ? high_ - 1 : high_;
    const std::size_t reached = states_[at].word + (states_[at].viseme == Viseme::Sil ? 0 : 1);
    std::vector<std::vector<VisemeSpan>> spans(reached);
    for (std::size_t w = 0; w < reached; ++w) {
      for (const Viseme shape : words_[w].shapes) spans[w].push_back({shape, -1, -1});
    }
    const std::vector<std::size_t> recent = pathTo(at, rows_.size());
    for (std::size_t frame = path_.size() + recent.size(); frame-- > 0;) {
      const State& state = states_[frame < path_.size() ? path_[frame] : recent[frame - path_.size()]];
      if (state.viseme != Viseme::Sil) {
        VisemeSpan& span = spans[state.word][state.shape];
        span.start = startOfFrame(frame);
        if (span.end < 0) span.end = startOfFrame(frame + 1);
      }
    }
    Seconds time = 0;
    for (std::vector<VisemeSpan>& word : spans) {
      const auto heard = std::ranges::find_if(word, [](const VisemeSpan& span) { return span.end >= 0; });
      if (heard != word.end()) time = heard->start;
      for (VisemeSpan& span : word) {
        if (span.end < 0) span.start = span.end = time;
        time = span.end;
      }
    }
    return spans;
  }

 private:
  struct Row {
    std::size_t offset;  ///< In `backs_`.
    std::size_t low;
  };

  std::size_t before(std::size_t state, std::size_t row) const {
    return state - backs_[rows_[row].offset + state - rows_[row].low];
  }

  /// Through the first `count` rows, to `state` in the last of them.
  std::vector<std::size_t> pathTo(std::size_t state, std::size_t count) const {
    std::vector<std::size_t> path(count);
    for (std::size_t row = count; row-- > 0; state = before(state, row)) path[row] = state;
    return path;
  }

  /// Forgets the rows in which all paths that may yet win are one. An hour of them would take 300 MB.
  void settle() {
    std::vector<std::size_t> heads;
    for (std::size_t i = low_; i <= high_; ++i) {
      if (scores_[i] > kImpossible / 2) heads.push_back(i);
    }
    std::size_t count = rows_.size();
    for (; count > 0 && heads.size() > 1; --count) {
      for (std::size_t& head : heads) head = before(head, count - 1);
      std::ranges::sort(heads);
      heads.erase(std::unique(heads.begin(), heads.end()), heads.end());
    }
    if (heads.size() == 1) {
      for (const std::size_t state : pathTo(heads[0], count)) path_.push_back(state);
      const std::size_t dropped = count < rows_.size() ? rows_[count].offset : backs_.size();
      backs_.erase(backs_.begin(), backs_.begin() + static_cast<std::ptrdiff_t>(dropped));
      rows_.erase(rows_.begin(), rows_.begin() + static_cast<std::ptrdiff_t>(count));
      for (Row& row : rows_) row.offset -= dropped;
    }
    settleAt_ = 2 * rows_.size() + kUnsettledRows;
  }

  float scoreOf(const State& state, Seconds time, Fit& fit) const {
    if (state.word == words_.size()) return fit.of(Viseme::Sil, leftover_ == Leftover::WordsOrSound ? 4 : 0);
    if (state.viseme == Viseme::Sil) return fit.of(Viseme::Sil, 0);
    const ShapedWord& word = words_[state.word];
    return fit.of(state.viseme, word.doubt) - (time < word.earliest || time > word.latest ? 3.0F : 0);
  }

  std::span<const ShapedWord> words_;
  std::vector<State> states_;
  std::vector<float> scores_;
  std::vector<int> ages_;  ///< Frames for which the best path to each state has been in its shape.
  Leftover leftover_;
  std::vector<std::size_t> path_;  ///< The state in each frame that is settled.
  std::vector<Row> rows_;          ///< The frames after those.
  std::size_t settleAt_ = kUnsettledRows;
  std::vector<std::uint8_t> backs_;
  std::size_t low_ = 0;
  std::size_t high_ = 0;
  std::size_t best_ = 0;
};

}  // namespace

std::vector<std::vector<VisemeSpan>> alignShapes(std::span<const HeardFrame> frames,
                                                 std::span<const ShapedWord> words, Leftover leftover) {
  if (frames.empty() || words.empty()) return {};
  Search search(words, leftover);
  for (const HeardFrame& frame : frames) search.step(frame);
  return search.result();
}

}  // namespace gestura::impl::inline audio
