#include "gesture/selection.hpp"

#include <algorithm>
#include <limits>
#include <map>

namespace gestura::impl {
namespace {

/// Stands for every gesture that is over before any later one starts, which keeps the number of states small.
constexpr Pick kRested{-2, 0};

/// The best selection so far among those that leave the arms with the same last gestures.
struct State {
  PerSide<Pick> last;
  std::vector<int> kept;  ///< How many of each rank, highest first.
  int lateness = 0;       ///< Orders selections by the first stroke in which they differ.
  float cost = 0;
  int step = -1;  ///< Into the trail of decisions.

  bool beats(const State& other) const {
    if (kept != other.kept) return kept > other.kept;
    return std::pair(lateness, cost) < std::pair(other.lateness, other.cost);
  }
};

struct Step {
  int previous;
  Pick pick;
};

class Selector {
 public:
  Selector(std::span<const Contender> contenders, const PerSide<Seconds>& originEnd, const LinkCost& linkCost)
      : contenders_(contenders),
        originEnd_(originEnd),
        linkCost_(linkCost),
        nextStart_(contenders.size() + 1, std::numeric_limits<Seconds>::infinity()) {
    for (std::size_t i = contenders.size(); i-- > 0;) {
      nextStart_[i] = nextStart_[i + 1];
      for (const Option& option : contenders[i].options)
        nextStart_[i] = std::min(nextStart_[i], option.start);
    }
  }

  std::vector<int> select() {
    for (int contender = 0; contender < static_cast<int>(contenders_.size()); ++contender) advance(contender);
    std::vector<int> options(contenders_.size(), kPruned);
    for (int step = states_.front().step; step >= 0; step = trail_[step].previous) {
      options[trail_[step].pick.contender] = trail_[step].pick.option;
    }
    return options;
  }

 private:
  void advance(int contender) {
    const std::size_t tally = tallyFor(contenders_[contender].rank);
    std::vector<State> states;
    states.swap(states_);
    links_.clear();
    for (const State& state : states) {
      for (int option = 0; option < static_cast<int>(contenders_[contender].options.size()); ++option) {
        keep(state, {contender, option}, tally);
      }
      State pruned = state;
      pruned.lateness = 2 * state.lateness + 1;
      offer(std::move(pruned), contender);
    }
    renumberLateness();
  }

  /// Counts are only compared between live states, so a rank on which they all agree is forgotten.
  std::size_t tallyFor(int rank) {
    for (std::size_t i = ranks_.size(); i-- > 0;) {
      if (!std::ranges::all_of(states_,
                               [&](const State& state) { return state.kept[i] == states_[0].kept[i]; }))
        continue;
      ranks_.erase(ranks_.begin() + static_cast<std::ptrdiff_t>(i));
      for (State& state : states_) state.kept.erase(state.kept.begin() + static_cast<std::ptrdiff_t>(i));
    }
    const auto place = std::ranges::lower_bound(ranks_, rank, std::greater());
    const auto index = place - ranks_.begin();
    if (place == ranks_.end() || *place != rank) {
      ranks_.insert(place, rank);
      for (State& state : states_) state.kept.insert(state.kept.begin() + index, 0);
    }
    return static_cast<std::size_t>(index);
  }

  void keep(const State& from, Pick pick, std::size_t tally) {
    const Option& option = contenders_[pick.contender].options[pick.option];
    float cost = from.cost + option.cost;
    PerSide<Pick> last = from.last;
    for (const Side side : kSides) {
      if (!option.arms[side]) continue;
      const std::optional<float> link = last[side] == kRested ? 0.0F : cachedLink(side, last[side], pick);
      if (!link) return;
      cost += *link;
      last[side] = pick;
    }
    State state{last, from.kept, 2 * from.lateness, cost, static_cast<int>(trail_.size())};
    ++state.kept[tally];
    if (offer(std::move(state), pick.contender)) trail_.push_back({from.step, pick});
  }

  std::optional<float> cachedLink(Side side, Pick from, Pick to) {
    const auto [entry, isNew] = links_.try_emplace({side, from, to.option});
    if (isNew) entry->second = linkCost_(side, from, to);
    return entry->second;
  }

  bool offer(State state, int contender) {
    for (const Side side : kSides) {
      const Pick last = state.last[side];
      if (last == kRested) continue;
      const Seconds end = last.contender == Pick::kOrigin
                              ? originEnd_[side]
                              : contenders_[last.contender].options[last.option].end;
      if (end <= nextStart_[contender + 1]) state.last[side] = kRested;
    }
    const auto rival = std::ranges::lower_bound(states_, state.last, {}, &State::last);
    if (rival == states_.end() || rival->last != state.last) {
      states_.insert(rival, std::move(state));
      return true;
    }
    if (!state.beats(*rival)) return false;
    *rival = std::move(state);
    return true;
  }

  void renumberLateness() {
    std::vector<int> order;
    order.reserve(states_.size());
    for (const State& state : states_) order.push_back(state.lateness);
    std::ranges::sort(order);
    for (State& state : states_)
      state.lateness = static_cast<int>(std::ranges::lower_bound(order, state.lateness) - order.begin());
  }

  std::span<const Contender> contenders_;
  PerSide<Seconds> originEnd_;
  const LinkCost& linkCost_;
  std::vector<Seconds> nextStart_;  ///< The earliest start of this contender or any after it.
  std::vector<int> ranks_;
  std::vector<State> states_{1};  ///< Sorted by their last gestures.
  std::vector<Step> trail_;
  std::map<std::tuple<Side, Pick, int>, std::optional<float>> links_;
};

}  // namespace

std::vector<int> selectGestures(std::span<const Contender> contenders, const PerSide<Seconds>& originEnd,
                                const LinkCost& linkCost) {
  return Selector(contenders, originEnd, linkCost).select();
}

}  // namespace gestura::impl
