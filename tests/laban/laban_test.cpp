#include <gmock/gmock.h>

#include "laban/flourish.hpp"
#include "laban/phrasing.hpp"
#include "laban/timing_curve.hpp"

namespace gestura::impl {
namespace {

TEST(TimingCurve, MatchesTheReferenceTable) {
  const std::pair<EffortParameters, std::array<double, 4>> rows[] = {
      {{}, {0.119950, 0.500000, 0.880050, 0.996668}},
      {{.inflection = 0.9F, .timeExponent = 3, .anticipation = 0.1F},
       {-0.001023, 0.004588, 0.171093, 0.815405}},
      {{.timeExponent = 0.6F, .overshoot = 0.2F}, {0.395464, 0.806317, 0.977963, 1.004076}}};
  for (const auto& [parameters, expected] : rows) {
    for (std::size_t i = 0; i < expected.size(); ++i) {
      EXPECT_NEAR(progressAt(parameters, std::array{0.25, 0.5, 0.75, 0.95}[i]), expected[i], 1e-6);
    }
  }
}

TEST(TimingCurve, RunsFromZeroToOneUnderEveryEffort) {
  for (int corner = 0; corner < 81; ++corner) {
    const auto dial = [&](int place) { return static_cast<float>(corner / place % 3 - 1); };
    const EffortParameters parameters = parametersOf({dial(1), dial(3), dial(9), dial(27)});
    EXPECT_EQ(progressAt(parameters, 0), 0);
    EXPECT_NEAR(progressAt(parameters, 1), 1, 1e-7) << corner;
  }
}

TEST(TimingCurve, PeaksWhereEachPoleShould) {
  const auto peakOf = [](const Effort& effort) {
    const EffortParameters parameters = parametersOf(effort);
    std::pair<double, double> best;
    for (int step = 0; step < 2000; ++step) {
      best =
          std::max(best, {progressAt(parameters, (step + 1) / 2000.0) - progressAt(parameters, step / 2000.0),
                          step / 2000.0});
    }
    return best.second;
  };
  EXPECT_NEAR(peakOf({.time = 1}), 0.965, 0.002);
  EXPECT_NEAR(peakOf({.time = -1}), 0.1, 0.002);
  EXPECT_NEAR(peakOf({.weight = 1}), 0.877, 0.002);
  EXPECT_NEAR(peakOf({.flow = -1}), 0.315, 0.002);
  EXPECT_NEAR(peakOf({.weight = -1, .flow = 1}), 0.9, 0.002);
}

TEST(TimingCurve, NeutralTimeUndoesNeutralProgress) {
  for (const double t : {0.02, 0.3, 0.5, 0.9}) EXPECT_NEAR(neutralTimeOf(progressAt({}, t)), t, 1e-6);
}

TEST(Effort, SetsDurationsAndFlourishes) {
  EXPECT_FLOAT_EQ(1 / parametersOf({.time = 1}).tempo, 2.0F / 3);
  EXPECT_FLOAT_EQ(1 / parametersOf({.time = -1}).tempo, 2);
  EXPECT_FLOAT_EQ(1 / parametersOf({.weight = 1}).tempo, 0.8F);
  EXPECT_FLOAT_EQ(1 / parametersOf({.flow = 1}).tempo, 10.0F / 9);
  const EffortParameters light = parametersOf({.weight = -1});
  EXPECT_NEAR(flourishAt(light, 0.5F).wristBend - flourishAt(light, 0).wristBend, 1, 1e-6);
  EXPECT_NEAR(squashAt(light, std::pow(0.5F, 1 / 1.6F)), 0.2F, 1e-6);
  EXPECT_NEAR(flourishAt(parametersOf({.space = -1}), 0.25F).elbowTwist, 0.4F, 1e-6);
}

TEST(Effort, AnExpertsValueReplacesTheMappedOne) {
  Effort effort{.time = 1};
  effort.overrides.set(1, 0.2F);
  EXPECT_EQ(parametersOf(effort).inflection, 0.2F);
  EXPECT_EQ(parametersOf(effort).timeExponent, 3);
}

TEST(Shape, SlidesAlongTheEllipse) {
  EXPECT_LT(glm::distance(slideOnEllipse({0.1F, 0.3F}, 1), Vec2(0.216095F, 0.290049F)), 2e-6F);
  EXPECT_LT(glm::distance(slideOnEllipse({0.1F, 0.3F}, -1), Vec2(-0.018557F, 0.302564F)), 2e-6F);
}

TEST(Shape, ReachNeverCrossesTheCentreOfMass) {
  const Vec3 centre(-0.2F, -0.4F, 0.01F);
  EXPECT_LT(glm::distance(shapedKeypoint({.reach = -1}, centre + 0.02F * kZ, centre, 0.55F), centre), 1e-6F);
}

TEST(Phrasing, EachPartChangesOnItsOwnAndStays) {
  Phrasing phrasing({});
  phrasing.add({.effort = {Effort{.time = 1}}}, 1, 3);
  phrasing.add({.shape = {std::nullopt, std::nullopt, Shape{.vertical = -1}}}, 2, 4);
  EXPECT_EQ(phrasing.at(1), Style{});
  EXPECT_FLOAT_EQ(phrasing.at(2)[kLeftArm].effort.time, 0.5F);
  EXPECT_EQ(phrasing.at(9)[kRightArm], Manner{});
  const Style during = phrasing.at(3.5);
  phrasing.expire(3.2);
  EXPECT_EQ(phrasing.at(3.5), during);
  EXPECT_EQ(phrasing.shapeAt(kTorso, 9).vertical, -1);
}

}  // namespace
}  // namespace gestura::impl
