#include "audio/align_shapes.hpp"

namespace gestura::impl::inline audio {
namespace {

constexpr float kImpossible = -1e30F;
constexpr std::size_t kSteps = 3;   // States of a shape, and so its fewest frames.
constexpr std::size_t kBand = 450;  // States kept on either side of the best: about 35 words.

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
    const Seconds time = startOfFrame(rows_.size());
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
    for (std::size_t frame = rows_.size(); frame-- > 0;) {
      if (const State& state = states_[at]; state.viseme != Viseme::Sil) {
        VisemeSpan& span = spans[state.word][state.shape];
        span.start = startOfFrame(frame);
        if (span.end < 0) span.end = startOfFrame(frame + 1);
      }
      at -= backs_[rows_[frame].offset + at - rows_[frame].low];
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
  std::vector<Row> rows_;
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
