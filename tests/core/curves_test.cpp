#include <gtest/gtest.h>

#include "core/spline.hpp"

namespace gestura::impl {
namespace {

struct Number {
  using IsLinear = void;
  float x;
};

/// On the side of `time` that `step` points to.
template <typename Curve>
float velocity(const Curve& curve, float time, float step) {
  return (curve.at(time + step).x - curve.at(time).x) / step;
}

TEST(Track, PassesThroughItsFramesAndRestsAtItsEnds) {
  const Track<Number> track{.fps = 2, .frames = {{0}, {1}, {4}, {9}, {16}}};
  EXPECT_FLOAT_EQ(track.at(1).x, 4);
  EXPECT_FLOAT_EQ(track.at(0.75F).x, 2.25F);  // Catmull-Rom reproduces a parabola.
  EXPECT_EQ(track.at(-1).x, 0);
  EXPECT_EQ(track.at(9).x, 16);
  EXPECT_NEAR(velocity(track, 0, 1e-3F), 0, 0.05);
  EXPECT_NEAR(velocity(track, 1, -1e-3F), 8, 0.05);
  EXPECT_NEAR(velocity(track, 1, 1e-3F), 8, 0.05);
  EXPECT_EQ((Track<Number>{.frames = {{3}}}.at(1).x), 3);
}

TEST(Track, KeepsItsVelocityRoundALoop) {
  const Track<Number> track{.fps = 1, .frames = {{0}, {1}, {0}, {-1}, {0}}, .loops = true};
  EXPECT_NEAR(velocity(track, 0, 1e-3F), 1, 0.01);
  EXPECT_NEAR(velocity(track, 4, -1e-3F), 1, 0.01);
}

TEST(KeySpline, MovesWithMinimumJerkBetweenTwoGoals) {
  const KeySpline<Number> spline({{1, {0}}, {3, {8}}});
  EXPECT_EQ(spline.at(0).x, 0);
  EXPECT_EQ(spline.at(5).x, 8);
  EXPECT_FLOAT_EQ(spline.at(2).x, 4);
  EXPECT_NEAR(velocity(spline, 2, 1e-3F), 1.875 * 8 / 2, 0.01);
}

TEST(KeySpline, StopsAtGoalsAndRunsThroughViaPoints) {
  const KeySpline<Number> spline({{0, {0}}, {1, {1}, false}, {2, {2}}, {3, {0}}});
  EXPECT_FLOAT_EQ(spline.at(1).x, 1);
  EXPECT_FLOAT_EQ(spline.at(2).x, 2);
  for (const float step : {-1e-3F, 1e-3F}) {
    EXPECT_NEAR(velocity(spline, 1, step), 1.5, 0.01);
    EXPECT_NEAR(velocity(spline, 2, step), 0, 0.01);
  }
  const auto acceleration = [&](float step) { return 2 * velocity(spline, 2, step) / step; };
  EXPECT_LT(acceleration(0.01F), -1);
  EXPECT_NEAR(acceleration(-0.01F), acceleration(0.01F), 0.4);
}

TEST(Smoothing, SpreadsAnImpulseAndKeepsAConstant) {
  const std::vector<float> spread = smoothed(std::vector<float>{0, 0, 0, 0, 1, 0, 0, 0, 0}, 1);
  EXPECT_NEAR(spread[4], 0.399, 1e-3);
  EXPECT_NEAR(spread[3], 0.242, 1e-3);
  for (const float value : smoothed(std::vector<float>(3, 2), 4)) EXPECT_NEAR(value, 2, 1e-5);
}

}  // namespace
}  // namespace gestura::impl
