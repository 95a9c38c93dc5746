#include "gesture/plan/selection.hpp"

#include <gmock/gmock.h>

#include <utility>

#include "core/random.hpp"

namespace gestura::impl {
namespace {

constexpr int kRanks = 3;

struct Problem {
  std::vector<Contender> contenders;
  PerSide<Seconds> originEnd{};
  std::uint64_t seed = 0;

  Problem(std::uint64_t problemSeed, int count) : seed(problemSeed) {
    Random random(seed);
    originEnd = {random.between(0, 2), random.between(0, 2)};
    Seconds stroke = 0.5;
    for (int i = 0; i < count; ++i) {
      stroke += random.between(0, 1.2F);
      Contender& contender = contenders.emplace_back(Contender{static_cast<int>(random.below(kRanks))});
      for (std::size_t option = 0, options = 1 + random.below(3); option < options; ++option) {
        const std::size_t arms = 1 + random.below(3);
        contender.options.push_back({{(arms & 1U) != 0, (arms & 2U) != 0},
                                     stroke - random.between(0.3F, 1.2F),
                                     stroke + random.between(0.3F, 1.5F),
                                     static_cast<float>(random.below(4))});
      }
    }
  }

  const Option& option(Pick pick) const { return contenders[pick.contender].options[pick.option]; }

  /// Arbitrary wherever two gestures overlap.
  std::optional<float> link(Side side, Pick from, Pick to) const {
    if ((from.contender == Pick::kOrigin ? originEnd[side] : option(from).end) <= option(to).start)
      return 0.0F;
    Random random(
        seed + ((((from.contender + 1) * 3 + from.option) * 4096 + to.contender * 3 + to.option) * 2 + side));
    return random.below(2) == 0 ? std::nullopt : std::optional(static_cast<float>(random.below(3)));
  }

  /// Greater is better. Nothing if the arms cannot do it.
  std::optional<std::tuple<std::array<int, kRanks>, std::vector<bool>, float>> merit(
      const std::vector<int>& choices) const {
    std::array<int, kRanks> counts{};
    std::vector<bool> kept;
    float cost = 0;
    PerSide<Pick> last;
    for (int i = 0; i < static_cast<int>(choices.size()); ++i) {
      kept.push_back(choices[i] != kPruned);
      if (!kept.back()) continue;
      const Pick pick{i, choices[i]};
      ++counts[kRanks - 1 - contenders[i].rank];
      cost += option(pick).cost;
      for (const Side side : kSides) {
        if (!option(pick).arms[side]) continue;
        const std::optional<float> step = link(side, std::exchange(last[side], pick), pick);
        if (!step) return std::nullopt;
        cost += *step;
      }
    }
    return std::tuple(counts, kept, -cost);
  }

  auto bestByExhaustiveSearch() const {
    std::vector<int> choices(contenders.size(), kPruned);
    auto best = merit(choices);
    for (std::size_t digit = 0; digit < choices.size();) {
      if (++choices[digit] == static_cast<int>(contenders[digit].options.size())) {
        choices[digit++] = kPruned;
        continue;
      }
      digit = 0;
      best = std::max(best, merit(choices));
    }
    return best;
  }
};

TEST(Selection, EqualsExhaustiveSearch) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const Problem problem(seed, 1 + static_cast<int>(seed % 7));
    const std::vector<int> choices =
        selectGestures(problem.contenders, problem.originEnd,
                       [&](Side side, Pick from, Pick to) { return problem.link(side, from, to); });
    ASSERT_EQ(problem.merit(choices), problem.bestByExhaustiveSearch()) << "seed " << seed;
  }
}

TEST(Selection, AThrongOfLowRankCostsNoHigherItsPlace) {
  std::vector<Contender> contenders(62, {0, {{{true, false}, 0, 10}, {{false, true}, 0, 10}}});
  contenders.front() = {2, {{{true, true}, 0, 10}}};
  contenders.back() = {1, {{{true, true}, 0, 10}}};
  const std::vector<int> choices = selectGestures(contenders, {0, 0}, [](Side, Pick from, Pick to) {
    return to.contender == 61 && from.contender > 0 ? std::nullopt : std::optional(0.0F);
  });
  std::vector<int> expected(62, kPruned);
  expected.front() = expected.back() = 0;
  EXPECT_EQ(choices, expected);
}

TEST(Selection, AsksAboutLinearlyManyLinks) {
  const auto linksFor = [](int count) {
    const Problem problem(7, count);
    int asked = 0;
    selectGestures(problem.contenders, problem.originEnd, [&](Side side, Pick from, Pick to) {
      ++asked;
      return problem.link(side, from, to);
    });
    return asked;
  };
  EXPECT_LT(linksFor(1000), 13 * linksFor(100));
}

}  // namespace
}  // namespace gestura::impl
