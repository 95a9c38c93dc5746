#include "gesture/plan/timing.hpp"

#include "core/random.hpp"
#include "gesture/plan/warp.hpp"
#include "support/show.hpp"

namespace gestura::test {
namespace {
using namespace impl;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pointwise;

constexpr Durations kDurations{.natural = {0.6, 0.2, 0.4, 0.2, 0.3, 0.8},
                               .shortest = {0.3, 0, 0.2, 0.1, 0, 0.4},
                               .shortestUnasked = {0.3, 0, 0.2, 0.1, 0, 0.4}};

Timing fit(std::initializer_list<std::pair<SyncPoint, Seconds>> points, Seconds earliest = 0) {
  FixedTimes fixed;
  for (const auto& [point, time] : points) fixed[point] = time;
  return fitTiming(kDurations, fixed, earliest);
}

auto at(const SyncTimes& times) { return Pointwise(DoubleNear(1e-9), times); }

TEST(Timing, AFreeGestureStartsAtOnceAtItsOwnPace) {
  EXPECT_THAT(fit({}, 1).sync, at({1, 1.6, 1.8, 2.2, 2.4, 2.7, 3.5}));
}

TEST(Timing, OneFixedPointShiftsTheWhole) {
  EXPECT_THAT(fit({{kStroke, 5}}).sync, at({3.8, 4.4, 4.6, 5, 5.2, 5.5, 6.3}));
  EXPECT_THAT(fit({{kEnd, 5}}).sync, at({2.5, 3.1, 3.3, 3.7, 3.9, 4.2, 5}));
}

TEST(Timing, SpareTimeBecomesAHold) {
  EXPECT_THAT(fit({{kStart, 0}, {kStroke, 3}}).sync, at({0, 0.6, 2.6, 3, 3.2, 3.5, 4.3}));
  EXPECT_THAT(fit({{kStroke, 2}, {kEnd, 6}}).sync, at({0.8, 1.4, 1.6, 2, 2.2, 5.2, 6}));
  EXPECT_THAT(fit({{kStart, 0}, {kEnd, 6}}).sync, at({0, 0.6, 0.8, 1.2, 1.4, 5.2, 6}));
}

TEST(Timing, MissingTimeComesFromHoldsThenPreparationThenTheStroke) {
  EXPECT_THAT(fit({{kStart, 1}, {kStroke, 2.1}}).sync, at({1, 1.6, 1.7, 2.1, 2.3, 2.6, 3.4}));
  EXPECT_THAT(fit({{kStart, 1}, {kStroke, 1.8}}).sync, at({1, 1.4, 1.4, 1.8, 2.0, 2.3, 3.1}));
  EXPECT_THAT(fit({{kStart, 1}, {kStroke, 1.55}}).sync, at({1, 1.3, 1.3, 1.55, 1.75, 2.05, 2.85}));
}

TEST(Timing, BeyondThatTheStrokeStaysAndTheFarthestPointIsReleased) {
  const Timing timing = fit({{kStart, 2.9}, {kStrokeStart, 2.7}, {kStroke, 3}, {kRelax, 4}});
  EXPECT_EQ(timing.released, 1);
  EXPECT_THAT(timing.fixed, ElementsAre(false, false, true, true, false, true, false));
  EXPECT_THAT(timing.sync, at({1.9, 2.5, 2.7, 3, 3.2, 4, 4.8}));
  EXPECT_THAT(fit({{kStroke, 3}, {kEnd, 2}}).fixed,
              ElementsAre(false, false, false, true, false, false, false));
}

TEST(Timing, AStrokeOutOfReachIsNeverMadeLate) {
  const Timing timing = fit({{kStroke, 0.2}});
  EXPECT_EQ(timing.released, 0);
  EXPECT_DOUBLE_EQ(timing.sync[kStroke], 0.2);
  EXPECT_NEAR(timing.shortfall, 0.3, 1e-9);
}

TEST(Timing, AnAnimationStretchesEvenlyBetweenFixedPoints) {
  const FixedTimes fixed{1, {}, {}, 3};
  EXPECT_THAT(stretchTiming({0, 0.25, 0.5, 1, 1.5, 1.75, 2}, fixed, 0).sync,
              at({1, 1.5, 2, 3, 3.5, 3.75, 4}));
}

TEST(Timing, AnySubsetOfPointsIsMetOrReleasedAndStaysInOrder) {
  Random random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    FixedTimes fixed;
    Seconds time = random.between(-0.3F, 1);
    for (const SyncPoint point : kSyncPoints) {
      time += random.between(-0.2F, 0.9F);
      if (random.below(2) == 0) fixed[point] = time;
    }
    const Timing timing = fitTiming(kDurations, fixed, 0);
    ASSERT_TRUE(std::ranges::is_sorted(timing.sync)) << trial;
    ASSERT_EQ(timing.fixed[kStroke], fixed[kStroke].has_value());
    ASSERT_NEAR(std::min(timing.sync[kStart], 0.0), -timing.shortfall, 1e-6);
    for (const SyncPoint point : kSyncPoints) {
      if (!timing.fixed[point]) continue;
      ASSERT_NEAR(timing.sync[point], *fixed[point], 1e-5) << trial;
    }
  }
}

TEST(Warp, ShowsTheStrokeOnTimeAndNeverJumps) {
  Random random(2);
  for (int trial = 0; trial < 400; ++trial) {
    FittedGesture gesture;
    FixedTimes fixed;
    Seconds time = 2;
    for (int phase = kStart; phase < kEnd; ++phase) {
      const bool empty = random.below(4) == 0;
      gesture.sync[phase + 1] = gesture.sync[phase] + (empty ? 0 : random.between(0.02F, 0.8F));
      gesture.phases[phase].path =
          static_cast<float>(gesture.sync[phase + 1] - gesture.sync[phase]) * random.between(0, 0.5F);
      if (random.below(3) == 0) fixed[phase] = time;
      time += random.below(4) == 0 ? 0 : random.between(0, 1.5F);
    }
    const SyncTimes sync =
        fitTiming(durationsOf({std::make_shared<const FittedGesture>(gesture)}, {}, {{}, 1}), fixed, 0).sync;
    const Warp warp(gesture, 1, sync);
    ASSERT_NEAR(warp.at(sync[kStart]).time, 0, 1e-4) << trial;
    ASSERT_NEAR(warp.at(sync[kStroke]).time, gesture.sync[kStroke], 1e-4) << trial;
    ASSERT_NEAR(warp.at(sync[kEnd]).time, gesture.sync[kEnd], 1e-4) << trial;
    const Peaks peaks = peaksOf([&](Seconds now) { return Vec3(warp.at(now).time, 0, 0); },
                                sync[kStart] - 0.1, sync[kEnd] + 0.1, 500);
    ASSERT_LT(peaks.speed, 12) << trial;
  }
}

}  // namespace
}  // namespace gestura::test
