#include "support/show.hpp"

namespace gestura::test {
namespace {
using namespace impl;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using enum PhaseKind;

/// The first form of each lexeme, so that two shows play the same beat.
CharacterSettings with(const PlanSettings& plan) {
  CharacterSettings settings{.plan = plan};
  settings.policy = GesturePolicy::First;
  return settings;
}

std::string right(const std::string& id, const std::string& lexeme, Seconds stroke,
                  const std::string& more = "") {
  return gestureTag(id, lexeme, "mode='RIGHT_HAND' stroke='" + std::to_string(stroke) + "' " + more);
}

std::vector<PhaseKind> kindsOf(const Show& show) {
  const Plan plan = show.plan();
  std::vector<PhaseKind> kinds;
  for (const ArmPhase& phase : plan.arms[kRight]) kinds.push_back(phase.kind);
  return kinds;
}

Seconds transitionTime(const Show& show) {
  const Plan plan = show.plan();
  const auto phase = std::ranges::find(plan.arms[kRight], Transition, &ArmPhase::kind);
  return phase == plan.arms[kRight].end() ? 0 : phase->end - phase->start;
}

/// Of the right wrist above its rest.
float lowestBetween(const Show& show, Seconds from, Seconds to) {
  float lowest = 1;
  for (int frame = 0; from + frame / 60.0 < to; ++frame) {
    lowest = std::min(lowest, show.wrist(kRight, from + frame / 60.0).y - show.wrist(kRight, 0).y);
  }
  return lowest;
}

float offStroke(const Show& show, const std::string& lexeme, Seconds time) {
  return glm::distance(show.wrist(kRight, time),
                       Show(repertoireOf(), with({})).send(right("g", lexeme, 2)).wrist(kRight, 2));
}

TEST(Coarticulation, TheGapDecidesBetweenTravelHoldSinkAndRest) {
  const auto pair = [](Seconds gap) {
    return std::move(Show().send(right("a", "YOU", 1) + right("b", "STOP", 1 + gap)));
  };
  EXPECT_THAT(kindsOf(pair(0.75)), ElementsAre(Preparation, Stroke, Transition, Stroke, Hold, Retraction));
  EXPECT_THAT(kindsOf(pair(1.5)),
              ElementsAre(Preparation, Stroke, Hold, Transition, Stroke, Hold, Retraction));
  EXPECT_THAT(kindsOf(pair(3)),
              ElementsAre(Preparation, Stroke, Hold, Retraction, Preparation, Stroke, Hold, Retraction));
  const float up = lowestBetween(pair(1.5), 1, 2.5);
  const float sunk = lowestBetween(pair(2.2), 1, 3.2);
  EXPECT_GT(up, 0.25F);
  EXPECT_GT(sunk, 0.1F);
  EXPECT_LT(sunk, up - 0.06F);
  EXPECT_LT(lowestBetween(pair(3), 1, 4), 0.01F);
}

TEST(Coarticulation, ATransitionIsCurved) {
  Show show;
  show.send(right("a", "SWEEP", 1.5) + right("b", "YOU", 2.8));
  const SyncTimes sync = show.outcome("b").sync;
  const Vec3 from = show.wrist(kRight, sync[kStart]);
  const Vec3 chord = show.wrist(kRight, sync[kReady]) - from;
  const Vec3 half = show.wrist(kRight, (sync[kStart] + sync[kReady]) / 2) - from;
  EXPECT_GT(glm::length(across(half, glm::normalize(chord))), 0.05F * glm::length(chord));
}

TEST(Coarticulation, OneArmNeverDisplacesTheOther) {
  Show show;
  show.send(right("a", "YOU", 1.5) + gestureTag("b", "WAVE", "mode='LEFT_HAND' stroke='1.5' priority='9'"));
  EXPECT_EQ(show.outcome("a").status, Status::Played);
  EXPECT_EQ(show.outcome("b").status, Status::Played);
  EXPECT_LT(offStroke(show, "YOU", 1.5), 0.001F);
}

TEST(Pruning, PriorityWinsAndTiesGoToTheEarlierStroke) {
  Show tie;
  tie.send(right("late", "STOP", 2.1) + right("early", "YOU", 2));
  EXPECT_EQ(tie.outcome("early").status, Status::Played);
  EXPECT_THAT(tie.outcome("late").reason, AllOf(HasSubstr("b1:early"), HasSubstr("busy until 2.16 s")));
  Show ranked;
  ranked.send(right("late", "STOP", 2.1, "priority='1'") + right("early", "YOU", 2));
  EXPECT_EQ(ranked.outcome("early").status, Status::Pruned);
  EXPECT_EQ(ranked.outcome("late").status, Status::Played);
}

TEST(Pruning, DropsOneLongGestureToKeepTwoShortOnes) {
  Show show;
  show.send(right("wave", "WAVE", 1.5) + right("a", "BEAT", 1.6) + right("b", "BEAT", 2.3));
  EXPECT_EQ(show.outcome("wave").status, Status::Pruned);
  EXPECT_EQ(show.outcome("a").status, Status::Played);
  EXPECT_EQ(show.outcome("b").status, Status::Played);
}

TEST(Pruning, TakesTheFreeHandBeforeItPrunes) {
  Show show;
  show.send(right("a", "WAVE", 1.5) + gestureTag("b", "YOU", "stroke='1.8'"));
  EXPECT_EQ(show.outcome("b").status, Status::Played);
  EXPECT_EQ(show.outcome("b").hand, Hands::Left);
}

TEST(Pruning, APrunedGestureKeepsItsTimesForReferences) {
  Show show;
  show.send(right("a", "YOU", 2) + right("gone", "STOP", 2.05) +
            gestureTag("c", "BEAT", "stroke='gone:stroke+2'"));
  EXPECT_EQ(show.outcome("gone").status, Status::Pruned);
  EXPECT_NEAR(show.outcome("c").sync[kStroke], 4.05, 1e-9);
}

TEST(Pruning, AnEarlyStrokeIsHurriedOrPrunedButNeverLate) {
  Show hurried;
  hurried.send(right("g", "YOU", 0.6));
  EXPECT_LT(offStroke(hurried, "YOU", 0.6), 0.001F);
  EXPECT_LT(wristPeaks(hurried).speed, 3);
  Show hopeless;
  hopeless.send(right("g", "YOU", 0.15));
  EXPECT_EQ(hopeless.outcome("g").status, Status::Pruned);
  EXPECT_THAT(hopeless.outcome("g").reason,
              AllOf(HasSubstr("too soon"), HasSubstr("m/s against a limit of 1.50")));
  EXPECT_LT(wristPeaks(hopeless).speed, 0.1F);
}

TEST(AcrossBlocks, ARetractingHandTurnsRoundWithoutComingDown) {
  Show show;
  show.send(right("a", "YOU", 1)).send(right("b", "STOP", 0.8), 1.45);
  EXPECT_GT(lowestBetween(show, 1, 2.25), 0.15F);
  EXPECT_LT(offStroke(show, "STOP", 2.25), 0.001F);
}

TEST(AcrossBlocks, OnlyUnstartedGesturesOfLowerPriorityArePruned) {
  const auto earlierStatus = [](Seconds sent, int priority) {
    Show show;
    show.send(right("old", "YOU", 3))
        .send(right("new", "STOP", 2.95 - sent, "priority='" + std::to_string(priority) + "'"), sent);
    EXPECT_NE(show.outcome("old").status, show.outcome("new").status);
    return show.outcome("old").status;
  };
  EXPECT_EQ(earlierStatus(1, 1), Status::Pruned);
  EXPECT_EQ(earlierStatus(1, 0), Status::Played);
  EXPECT_EQ(earlierStatus(2.2, 1), Status::Played);
}

TEST(AcrossBlocks, ALongHoldYields) {
  Show show(repertoireOf(), with({}));
  show.send(right("a", "STOP", 1, "relax='9'")).send(right("b", "BEAT", 1), 3);
  EXPECT_LT(offStroke(show, "BEAT", 4), 0.001F);
  EXPECT_LT(show.outcome("a").sync[kRelax], 4);
  EXPECT_LT(show.plan().duration, 6);
}

TEST(Setting, AutoGestureTransitionOffBlendsAndKeepsEverything) {
  Show show(repertoireOf(), with({.autoGestureTransition = false}));
  show.send(right("a", "YOU", 2) + right("b", "SWEEP", 2.1));
  EXPECT_EQ(show.outcome("b").status, Status::Played);
  EXPECT_GT(offStroke(show, "YOU", 2), 0.05F);
  EXPECT_LT(wristPeaks(show).acceleration, 50);
}

TEST(Setting, EnableTransitionToStrokeSavesACloseGesture) {
  const std::string close = right("a", "OFFER", 1.5) + right("b", "SWEEP", 2.3);
  Show on;
  on.send(close);
  const SyncTimes sync = on.outcome("b").sync;
  EXPECT_LT(offStroke(on, "SWEEP", 2.3), 0.001F);
  EXPECT_GT(sync[kStrokeStart], 2.3 - 0.68 + 0.05);
  EXPECT_LT(sync[kStrokeStart], 2.1);
  EXPECT_EQ(Show(repertoireOf(), with({.enableTransitionToStroke = false})).send(close).outcome("b").status,
            Status::Pruned);
}

TEST(Setting, GestureSpeedThresholdCapsTransitions) {
  const std::string far = right("a", "SWEEP", 4) + right("b", "ME", 4.8);
  EXPECT_EQ(Show().send(far).outcome("b").status, Status::Played);
  Show slow(repertoireOf(), with({.gestureSpeedThreshold = 0.4F}));
  EXPECT_THAT(slow.send(far).outcome("b").reason, HasSubstr("against a limit of 0.40"));
}

TEST(Setting, MatchingSpeedHoldsLongerAndTravelsFaster) {
  const std::string pair = right("a", "BEAT", 1) + right("b", "CHOP", 2.4);
  Show on(repertoireOf(), with({}));
  Show off(repertoireOf(), with({.matchingSpeed = false}));
  EXPECT_LT(transitionTime(on.send(pair)), transitionTime(off.send(pair)) - 0.3);
  EXPECT_GT(on.outcome("a").sync[kRelax], off.outcome("a").sync[kRelax] + 0.3);
}

TEST(Setting, MatchingHandnessKeepsTheHandInUse) {
  const std::string pair =
      gestureTag("a", "YOU", "mode='LEFT_HAND' stroke='1'") + gestureTag("b", "BEAT", "stroke='2'");
  EXPECT_EQ(Show().send(pair).outcome("b").hand, Hands::Left);
  EXPECT_EQ(Show(repertoireOf(), with({.matchingHandness = false})).send(pair).outcome("b").hand,
            Hands::Right);
}

TEST(Casting, ASecondChoicePlaysOnlyWhenItsHandIsAskedFor) {
  const RepertoirePtr repertoire = repertoireOf();
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    Show show(repertoire, {.seed = seed});
    show.send(gestureTag("free", "LEFT", "stroke='2'") + right("across", "LEFT", 8) +
              gestureTag("beat", "BEAT", "stroke='14'"));
    EXPECT_EQ(show.outcome("free").hand, Hands::Left);
    EXPECT_EQ(show.outcome("across").animation, "left_across");
    EXPECT_EQ(show.outcome("beat").type, "");
  }
}

TEST(Setting, GestureLogTellsEachDecision) {
  const std::string block = right("a", "YOU", 1) + right("b", "STOP", 1.05) + right("c", "BEAT", 2.4);
  EXPECT_THAT(Show().send(block).log(), testing::IsEmpty());
  Show show(repertoireOf(), with({.gestureLog = true}));
  EXPECT_THAT(show.send(block).log(),
              AllOf(Contains(HasSubstr("b1:b STOP: pruned")), Contains(HasSubstr("holds b1:a for")),
                    Contains(HasSubstr("retracts from b1:c"))));
}

}  // namespace
}  // namespace gestura::test
