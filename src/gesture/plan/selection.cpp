#include "gesture/plan/selection.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>

namespace gestura::impl::inline gesture {
namespace {

/// Options are numbered through all contenders, after these two. The first stands for every gesture that is
/// over before any later one starts, which keeps the number of states small.
constexpr std::uint32_t kRested = 0;
constexpr std::uint32_t kAtOrigin = 1;

/// Only dozens of gestures at one moment come to more. The worst are then given up.
constexpr std::size_t kMostStates = 256;

/// The best selection so far among those that leave the arms with the same last gestures.
struct State {
  PerSide<std::uint32_t> last{kAtOrigin, kAtOrigin};
  std::uint64_t lateness = 0;  ///< Orders selections by the first stroke in which they differ.
  float cost = 0;
  int row = 0;     ///< Of the tallies.
  int parent = 0;  ///< The state that it came from.
  int option = 0;  ///< Of the latest contender, or kPruned.
  int step = -1;   ///< Into the trail of decisions.

  std::uint64_t key() const { return std::uint64_t{last[kLeft]} << 32U | last[kRight]; }
};

struct Step {
  int previous;
  Pick pick;
};

/// An option that an arm may come from, with its link to the one in hand.
struct Source {
  Pick pick;
  Seconds end = 0;
  PerSide<std::uint32_t> linkedTo{};
  PerSide<std::optional<float>> link;
};

class Selector {
 public:
  Selector(std::span<const Contender> contenders, const PerSide<Seconds>& originEnd, const LinkCost& linkCost)
      : contenders_(contenders),
        originEnd_(originEnd),
        linkCost_(linkCost),
        nextStart_(contenders.size() + 1, std::numeric_limits<Seconds>::infinity()) {
    std::size_t options = 0;
    for (std::size_t i = contenders.size(); i-- > 0;) {
      nextStart_[i] = nextStart_[i + 1];
      options += contenders[i].options.size();
      for (const Option& option : contenders[i].options)
        nextStart_[i] = std::min(nextStart_[i], option.start);
    }
    sources_.reserve(sources_.size() + options);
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
    orderStates();
    tally(contenders_[contender].rank);
    restedBy_ = nextStart_[contender + 1];
    parents_.swap(states_);
    states_.clear();
    const std::vector<Option>& options = contenders_[contender].options;
    for (int option = 0; option < std::ssize(options); ++option) {
      sources_.push_back({{contender, option}, options[option].end});
      for (const int parent : order_) keep(parent, options[option]);
    }
    for (const int parent : order_) {
      const State& from = parents_[parent];
      offer({from.last, 2 * from.lateness + 1, from.cost, from.row, parent, kPruned, from.step},
            [](State& /*state*/) { return true; });
    }
    for (State& state : states_) {
      if (state.option == kPruned) continue;
      trail_.push_back({state.step, {contender, state.option}});
      state.step = static_cast<int>(trail_.size()) - 1;
    }
    constexpr int kBitsBetweenRenumbering = 32;
    if (contender % kBitsBetweenRenumbering == kBitsBetweenRenumbering - 1) renumberLateness();
  }

  bool beats(const State& a, const State& b) const {
    const std::size_t width = ranks_.size();
    for (std::size_t i = 0; i < width; ++i) {
      const int lead = tallies_[a.row * width + i] - tallies_[b.row * width + i];
      if (lead != 0) return lead > 0;
    }
    if (a.lateness != b.lateness) return a.lateness < b.lateness;
    if (a.cost != b.cost) return a.cost < b.cost;
    return std::pair(a.parent, a.option) < std::pair(b.parent, b.option);
  }

  /// Best first, so that the links of the others seldom have to be looked at.
  void orderStates() {
    order_.clear();
    for (int i = 0; i < std::ssize(states_); ++i) {
      const auto isBetter = [&](int other) { return beats(states_[other], states_[i]); };
      order_.insert(std::ranges::partition_point(order_, isBetter), i);
    }
    if (order_.size() > kMostStates) giveUpWorst();
  }

  /// The lower rank of the last gestures of its arms. A free arm outranks all.
  int floorOf(const State& state) const {
    int floor = std::numeric_limits<int>::max();
    for (const std::uint32_t last : state.last) {
      if (last > kAtOrigin) floor = std::min(floor, contenders_[sources_[last].pick.contender].rank);
    }
    return floor;
  }

  /// Those with the highest floors stay too, so that a throng of low rank cannot cost a higher its place.
  void giveUpWorst() {
    spare_.clear();
    for (const int i : order_) spare_.push_back(floorOf(states_[i]));
    std::ranges::nth_element(spare_, spare_.begin() + kMostStates, std::greater());
    const int usual = spare_[kMostStates];
    // So does the best that leaves either arm free.
    std::array<bool, 4> seen{};
    std::size_t place = 0;
    std::erase_if(order_, [&](int i) {
      const PerSide<std::uint32_t>& last = states_[i].last;
      const bool first =
          !std::exchange(seen[(last[kLeft] > kAtOrigin ? 2 : 0) + (last[kRight] > kAtOrigin ? 1 : 0)], true);
      return ++place > kMostStates && !first && floorOf(states_[i]) <= usual;
    });
  }

  /// Gives each state a row of how many of each rank it has kept, and after it one with this `rank` kept too.
  /// Counts are only compared between live states, so a rank on which they all agree is forgotten.
  void tally(int rank) {
    const std::size_t width = ranks_.size();
    const auto count = [&](int state, std::size_t column) {
      return tallies_[states_[state].row * width + column];
    };
    constexpr int kNew = -1;
    columns_.clear();
    for (std::size_t i = 0; i < width; ++i) {
      if (ranks_[i] == rank ||
          std::ranges::any_of(order_, [&](int state) { return count(state, i) != count(order_[0], i); }))
        columns_.emplace_back(ranks_[i], static_cast<int>(i));
    }
    const auto place =
        std::ranges::partition_point(columns_, [&](const auto& column) { return column.first > rank; });
    if (place == columns_.end() || place->first != rank) columns_.emplace(place, rank, kNew);

    spare_.clear();
    int row = 0;
    for (const int state : order_) {
      for (const int kept : {0, 1}) {
        for (const auto& [own, column] : columns_)
          spare_.push_back((column == kNew ? 0 : count(state, column)) + (own == rank ? kept : 0));
      }
      states_[state].row = std::exchange(row, row + 2);
    }
    tallies_.swap(spare_);
    ranks_.clear();
    for (const auto& column : columns_) ranks_.push_back(column.first);
  }

  void keep(int parent, const Option& option) {
    const State& from = parents_[parent];
    const auto number = static_cast<std::uint32_t>(sources_.size() - 1);
    const Pick pick = sources_.back().pick;
    State state{from.last,   2 * from.lateness, from.cost + option.cost, from.row + 1, parent,
                pick.option, from.step};
    for (const Side side : kSides) {
      if (!option.arms[side]) continue;
      const Source& source = sources_[from.last[side]];
      if (source.linkedTo[side] == number && !source.link[side]) return;
      state.last[side] = number;
    }
    offer(state, [&](State& linked) {
      for (const Side side : kSides) {
        if (!option.arms[side] || from.last[side] == kRested) continue;
        Source& source = sources_[from.last[side]];
        if (std::exchange(source.linkedTo[side], number) != number)
          source.link[side] = linkCost_(side, source.pick, pick);
        if (!source.link[side]) return false;
        linked.cost += *source.link[side];
      }
      return true;
    });
  }

  /// `link` adds the cost of the links, or returns false. It is called only if `state` could still win.
  template <typename Link>
  void offer(State state, Link link) {
    for (const Side side : kSides) {
      if ((state.last[side] == kAtOrigin ? originEnd_[side] : sources_[state.last[side]].end) <= restedBy_)
        state.last[side] = kRested;
    }
    const auto rival = std::ranges::lower_bound(states_, state.key(), {}, &State::key);
    if (rival == states_.end() || rival->key() != state.key()) {
      if (link(state)) states_.insert(rival, state);
    } else if (beats(state, *rival) && link(state) && beats(state, *rival)) {
      *rival = state;
    }
  }

  void renumberLateness() {
    std::vector<std::uint64_t> order;
    order.reserve(states_.size());
    for (const State& state : states_)
      order.insert(std::ranges::lower_bound(order, state.lateness), state.lateness);
    for (State& state : states_)
      state.lateness = std::ranges::lower_bound(order, state.lateness) - order.begin();
  }

  std::span<const Contender> contenders_;
  PerSide<Seconds> originEnd_;
  const LinkCost& linkCost_;
  std::vector<Seconds> nextStart_;  ///< The earliest start of this contender or any after it.
  Seconds restedBy_ = 0;
  std::vector<Source> sources_ = std::vector<Source>(kAtOrigin + 1);
  std::vector<State> states_ = std::vector<State>(1);  ///< Sorted by their last gestures.
  std::vector<State> parents_;
  std::vector<int> order_;
  std::vector<int> ranks_;  ///< Of the tallies' columns, highest first.
  std::vector<int> tallies_;
  std::vector<Step> trail_;

  // Kept only for their room.
  std::vector<std::pair<int, int>> columns_;  ///< Each rank, and its former column.
  std::vector<int> spare_;
};

}  // namespace

std::vector<int> selectGestures(std::span<const Contender> contenders, const PerSide<Seconds>& originEnd,
                                const LinkCost& linkCost) {
  return Selector(contenders, originEnd, linkCost).select();
}

}  // namespace gestura::impl::inline gesture
