#include "core/math.hpp"

#include <gtest/gtest.h>

#include "core/noise.hpp"
#include "core/random.hpp"

namespace gestura::impl {
namespace {

TEST(Math, TransformsScaleThenTurnThenMove) {
  const Transform transform{{1, 2, 3}, glm::angleAxis(kPi / 2, kZ), {-2, 3, 4}};
  EXPECT_LT(glm::distance(transformPoint(toMatrix(transform), {1, 1, 1}), Vec3(-2, 0, 7)), 1e-5);
  const Transform back = toTransform(toMatrix(transform));
  EXPECT_EQ(back.translation, transform.translation);
  EXPECT_LT(glm::distance(back.scale, transform.scale), 1e-5);
  EXPECT_LT(angleBetween(back.rotation, transform.rotation), 1e-5);
}

TEST(Math, PolynomialsAgreeWithTheStandardFunctions) {
  for (int step = -4000; step <= 4000; ++step) {
    const float x = static_cast<float>(step) / 500;
    const auto [sine, cosine] = sineAndCosine(x);
    ASSERT_NEAR(sine, std::sin(double{x}), 3e-7) << x;
    ASSERT_NEAR(cosine, std::cos(double{x}), 3e-7) << x;
    ASSERT_NEAR(arcTangent(3 * sine, 3 * cosine), std::atan2(double{3 * sine}, double{3 * cosine}), 5e-7)
        << x;
    ASSERT_NEAR(hyperbolicTangent(std::abs(x)), std::tanh(std::abs(x)), 1e-4) << x;
  }
  EXPECT_EQ(arcTangent(0, 0), 0);
  EXPECT_FLOAT_EQ(arcTangent(-2, 0), -kPi / 2);
}

TEST(Math, RotationVectorsAgreeWithAngleAndAxis) {
  const Vec3 axis = glm::normalize(Vec3(1, -2, 3));
  for (const float angle : {0.0F, 1e-6F, 0.5F, 1.99F, 2.01F, 3.1F}) {
    const Quat expected = glm::angleAxis(angle, axis);
    EXPECT_LT(glm::length(fromRotationVector(axis * angle) - expected), 1e-6) << angle;
    EXPECT_LT(glm::distance(toRotationVector(-expected), axis * angle), 1e-5) << angle;
  }
}

TEST(Math, TurnsBetweenAnyTwoDirections) {
  for (const Vec3 to : {kY, Vec3(0, 3, 4), -kY, Vec3(-2, 0, 0)}) {
    EXPECT_LT(glm::distance(rotationBetween(2.0F * kY, to) * kY, glm::normalize(to)), 1e-6);
  }
  EXPECT_EQ(rotationBetween(Vec3(0), kX), kNoRotation);
  EXPECT_LT(glm::distance(frameFromXY(kZ, {0, 2, 5}) * kY, kY), 1e-6);
  EXPECT_LT(glm::distance(frameFromXY(kY, kY) * kX, kY), 1e-6);
}

TEST(Math, MeasuresAnglesWithTheirSign) {
  EXPECT_NEAR(signedAngle({1, 0, 5}, {0, 2, -1}, kZ), kPi / 2, 1e-6);
  EXPECT_NEAR(signedAngle(kX, kY, -kZ), -kPi / 2, 1e-6);
  EXPECT_NEAR(twistAngle(glm::angleAxis(1.0F, kZ) * glm::angleAxis(-0.7F, kX), kX), -0.7, 1e-6);
  EXPECT_NEAR(nearestTurn(-3, 3), 2 * kPi - 3, 1e-6);
}

TEST(Math, BlendsAlongTheShorterArcAndMirrors) {
  const Quat turn = glm::angleAxis(1.0F, glm::normalize(Vec3(1, 2, 3)));
  EXPECT_NEAR(angleBetween(blend(kNoRotation, -turn, 0.25F), kNoRotation), 0.25, 1e-5);
  const Vec3 point(3, -1, 2);
  EXPECT_LT(glm::distance(mirrored(turn) * mirrored(point), mirrored(turn * point)), 1e-5);
}

TEST(Math, EasesAndLimits) {
  EXPECT_EQ(ease(-1), 0);
  EXPECT_EQ(ease(2), 1);
  EXPECT_FLOAT_EQ(ease(0.25F), 53.0F / 512);
  EXPECT_FLOAT_EQ(easeBetween(4, 0, 3), 53.0F / 512);
  EXPECT_EQ(easeBetween(1, 1, 1), 1);
  EXPECT_EQ(softLimit(0.5F, 1, 2), 0.5F);
  EXPECT_NEAR(softLimit(1.01F, 1, 2), 1.01, 1e-5);
  EXPECT_FLOAT_EQ(softLimit(100, 1, 2), 2);
}

TEST(Random, IsSplitMix64) {
  Random random(0);
  EXPECT_EQ(random.next(), 0xE220A8397B1DCDAFULL);
  EXPECT_EQ(random.next(), 0x6E789E6AA1B965F4ULL);
  EXPECT_NE(Random(1).next(), Random(2).next());
}

TEST(Random, FillsItsRangeEvenly) {
  Random random(5);
  std::array<int, 4> counts{};
  for (int i = 0; i < 4000; ++i) {
    ++counts.at(random.below(4));
    ++counts.at(static_cast<std::size_t>(random.between(-2, 2) + 2));
  }
  for (const int count : counts) EXPECT_NEAR(count, 2000, 150);
}

TEST(Noise, IsBoundedSmoothAndZeroAtWholeNumbers) {
  float largest = 0;
  for (int step = -2000; step < 2000; ++step) {
    const float value = perlin(3, step / 100.0);
    largest = std::max(largest, std::abs(value));
    ASSERT_NEAR(value, perlin(3, (step + 1) / 100.0), 0.015);
  }
  EXPECT_GT(largest, 0.25);
  EXPECT_LE(largest, 0.5);
  EXPECT_EQ(perlin(3, -7), 0);
  EXPECT_NE(perlin(3, 0.5), perlin(4, 0.5));
  EXPECT_NE(perlin3(3, 2).y, 0);
}

}  // namespace
}  // namespace gestura::impl
