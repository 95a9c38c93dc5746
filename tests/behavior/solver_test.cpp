#include "behavior/solver.hpp"

#include <fmt/core.h>

#include "formats/script/bml.hpp"
#include "support/show.hpp"

namespace gestura::test {
namespace {
using namespace impl;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Every behaviour lasts 2 s, with its stroke at 1 s.
class Solver : public testing::Test {
 protected:
  /// Tries every document order, and requires them to agree.
  void solve(std::vector<std::pair<std::string, std::string>> behaviors, Seconds start = 0,
             const std::string& extra = "") {
    std::ranges::sort(behaviors);
    std::optional<std::map<std::string, SyncTimes>> first;
    do {
      std::string text = extra;
      for (const auto& [id, attributes] : behaviors) text += gestureTag(id, "BEAT", attributes);
      warnings_ = {};
      const Block block = parseBml(text, "test.bml", warnings_.handler());
      const Layout layout = [](std::size_t, const FixedTimes& fixed, Seconds earliest) {
        return stretchTiming({0, 0.5, 0.75, 1, 1.25, 1.5, 2}, fixed, earliest).sync;
      };
      const EarlierTime earlier = [](const TimeRef& ref) {
        return ref.block == "old" ? std::optional(7.0) : std::nullopt;
      };
      const auto [solved, problems] = solveTimes(block, start, layout, earlier);
      for (const Problem& problem : problems) warnings_.messages.push_back(problem.message);
      for (std::size_t i = 0; i < solved.size(); ++i) times_[block.behaviors[i].id] = solved[i].sync;
      if (!first) first = times_;
      ASSERT_TRUE(times_ == *first || !warnings_.messages.empty());
    } while (std::ranges::next_permutation(behaviors).found);
  }

  std::map<std::string, SyncTimes> times_;
  Warnings warnings_;
};

TEST_F(Solver, NumbersCountFromTheBlocksStart) {
  solve({{"a", "stroke='2'"}, {"b", ""}}, 10);
  EXPECT_DOUBLE_EQ(times_["a"][kStroke], 12);
  EXPECT_DOUBLE_EQ(times_["b"][kStart], 10);
}

TEST_F(Solver, FollowsAChainWithOffsets) {
  solve({{"c", "stroke='a:end-0.25'"}, {"a", "start='b:stroke+0.5'"}, {"b", "stroke='3'"}});
  EXPECT_DOUBLE_EQ(times_["a"][kStart], 3.5);
  EXPECT_DOUBLE_EQ(times_["c"][kStroke], 5.25);
  EXPECT_THAT(warnings_.messages, IsEmpty());
}

TEST_F(Solver, AReferenceIsAnEquationThatWorksBackwards) {
  solve({{"a", ""}, {"b", "start='a:end' stroke='6'"}});
  EXPECT_DOUBLE_EQ(times_["a"][kStart], 3);
}

TEST_F(Solver, AGroupWithoutANumberSlidesToTheStart) {
  solve({{"a", ""}, {"b", "end='a:stroke-1'"}}, 5);
  EXPECT_DOUBLE_EQ(times_["b"][kStart], 5);
  EXPECT_DOUBLE_EQ(times_["a"][kStroke], 8);
}

TEST_F(Solver, TheReferrerStretchesRatherThanItsReference) {
  solve({{"z", "stroke='1'"}, {"a", "start='z:end' stroke='6'"}});
  EXPECT_DOUBLE_EQ(times_["z"][kEnd], 2);
  EXPECT_DOUBLE_EQ(times_["a"][kStart], 2);
}

TEST_F(Solver, TheReferenceGivesWayWhenTheReferrerCannot) {
  solve({{"z", "stroke='1'"},
         {"a", "start='z:end' ready='a:stroke-0.125' strokeStart='a:stroke-0.0625' stroke='2.125'"}});
  EXPECT_DOUBLE_EQ(times_["a"][kStart], times_["z"][kEnd]);
  EXPECT_DOUBLE_EQ(times_["a"][kStroke], 2.125);
  EXPECT_DOUBLE_EQ(times_["z"][kStroke], 1);
}

TEST_F(Solver, ABehaviourMayFixItsOwnLength) {
  solve({{"a", "end='a:start+4'"}, {"b", "stroke='3' end='b:start+3'"}});
  EXPECT_DOUBLE_EQ(times_["a"][kEnd], 4);
  EXPECT_DOUBLE_EQ(times_["b"][kEnd] - times_["b"][kStart], 3);
}

TEST_F(Solver, SynchronizeJoinsPoints) {
  solve({{"a", "stroke='4'"}, {"b", ""}}, 0,
        "<constraint><synchronize><sync ref='b:ready'/><sync ref='a:end+1'/></synchronize></constraint>");
  EXPECT_DOUBLE_EQ(times_["b"][kReady], 6);
}

std::string bound(const std::string& kind, const std::string& reference, const std::string& subject) {
  return "<constraint><" + kind + " ref='" + reference + "'><sync ref='" + subject + "'/></" + kind +
         "></constraint>";
}

TEST_F(Solver, ABoundThatIsMetChangesNothing) {
  solve({{"a", "stroke='4'"}, {"b", ""}}, 0, bound("before", "a:stroke", "b:end"));
  EXPECT_DOUBLE_EQ(times_["b"][kStart], 0);
}

TEST_F(Solver, BoundsDelayAChainAsLittleAsTheyCan) {
  solve({{"a", ""}, {"b", ""}, {"c", ""}, {"d", "start='c:stroke'"}}, 10,
        bound("after", "b:end+0.5", "c:start") + bound("before", "b:stroke", "a:end+1"));
  EXPECT_DOUBLE_EQ(times_["a"][kStart], 10);
  EXPECT_DOUBLE_EQ(times_["b"][kStroke], 13);
  EXPECT_DOUBLE_EQ(times_["c"][kStart], 14.5);
  EXPECT_DOUBLE_EQ(times_["d"][kStart], 15.5);
  EXPECT_THAT(warnings_.messages, IsEmpty());
}

TEST_F(Solver, ABoundStretchesOrHurriesWhatCannotBeDelayed) {
  solve({{"a", "start='1'"}, {"b", ""}}, 0,
        bound("after", "6", "a:end") + bound("before", "0.5", "b:stroke"));
  EXPECT_DOUBLE_EQ(times_["a"][kStart], 1);
  EXPECT_DOUBLE_EQ(times_["a"][kEnd], 6);
  EXPECT_DOUBLE_EQ(times_["b"][kStroke], 0.5);
  EXPECT_THAT(warnings_.messages, IsEmpty());
}

TEST_F(Solver, BoundsThatCannotHoldGiveOneWarning) {
  solve({{"a", "stroke='2'"}, {"b", "stroke='3'"}}, 0, bound("before", "a:stroke", "b:stroke"));
  EXPECT_THAT(warnings_.messages,
              ElementsAre(HasSubstr("b:stroke cannot come before a:stroke, and misses by 1 s")));
  solve({{"a", ""}, {"b", ""}}, 0,
        bound("after", "a:start+1", "b:start") + bound("after", "b:start+1", "a:start"));
  EXPECT_THAT(warnings_.messages, ElementsAre(HasSubstr("misses by 2 s")));
}

TEST_F(Solver, ReachesIntoEarlierBlocks) {
  solve({{"a", "stroke='old:g:end+1'"}});
  EXPECT_DOUBLE_EQ(times_["a"][kStroke], 8);
}

TEST_F(Solver, AContradictionOrAnUnknownIdGivesOneWarning) {
  solve({{"a", "stroke='b:stroke+1'"}, {"b", "stroke='a:stroke+1'"}});
  EXPECT_THAT(warnings_.messages, ElementsAre(HasSubstr("contradicts the others by 2 s")));
  solve({{"first", "stroke='2'"}, {"b", "start='frist:end'"}});
  EXPECT_THAT(warnings_.messages, ElementsAre(HasSubstr("did you mean first?")));
}

/// Solves `count` behaviours, of which each must end `gap` before the next starts.
Solution solveChain(int count, std::string_view attributes, std::string_view gap, int links, int& layouts) {
  std::string text;
  for (int i = 0; i < count; ++i)
    text += fmt::format("<head id='h{}' lexeme='NOD' {}/>", i, fmt::format(fmt::runtime(attributes), 3 * i));
  for (int i = links; i-- > 0;) {
    text += fmt::format("<constraint><before ref='h{}:start'><sync ref='h{}:end+{}'/></before></constraint>",
                        (i + 1) % count, i, gap);
  }
  const Layout layout = [&](std::size_t, const FixedTimes& fixed, Seconds earliest) {
    ++layouts;
    return stretchTiming({0, 0.5, 0.75, 1, 1.25, 1.5, 2}, fixed, earliest).sync;
  };
  return solveTimes(parseBml(text, "test.bml", {}), 0, layout, [](const TimeRef&) { return std::nullopt; });
}

TEST(ManyBounds, AreMetWithWorkInProportion) {
  int layouts = 0;
  const Solution slid = solveChain(100, "", "1", 99, layouts);
  EXPECT_THAT(slid.problems, IsEmpty());
  EXPECT_NEAR(slid.behaviors.back().sync[kStart], 3 * 99, 1e-6);

  layouts = 0;
  const Solution hurried = solveChain(100, "start='{}'", "1.5", 99, layouts);
  EXPECT_THAT(hurried.problems, IsEmpty());
  for (int i = 0; i < 99; ++i) ASSERT_NEAR(hurried.behaviors[i].sync[kEnd], 3 * i + 1.5, 1e-6) << i;
  EXPECT_LT(layouts, 20 * 100);

  EXPECT_THAT(solveChain(100, "", "1", 100, layouts).problems, testing::Not(IsEmpty()));
}

}  // namespace
}  // namespace gestura::test
