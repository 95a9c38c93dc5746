#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

/// Polynomials that are as exact as a float, and several times cheaper than the standard functions.
namespace gestura::impl::inline core {

inline constexpr float kPi = std::numbers::pi_v<float>;

/// Taylor series in the `squared` angle, for angles up to pi / 2.
inline float cosineOfSquared(float squared) {
  const float fourth = squared * squared;
  return (1 - squared * (1.0F / 2)) +
         fourth * ((1.0F / 24 - squared * (1.0F / 720)) +
                   fourth * ((1.0F / 40320 - squared * (1.0F / 3628800)) + fourth * (1.0F / 479001600)));
}
inline float sincOfSquared(float squared) {
  const float fourth = squared * squared;
  return (1 - squared * (1.0F / 6)) + fourth * ((1.0F / 120 - squared * (1.0F / 5040)) +
                                                fourth * (1.0F / 362880 - squared * (1.0F / 40550000)));
}

struct SineAndCosine {
  float sine;
  float cosine;
};

inline SineAndCosine sineAndCosine(float angle) {
  const float squared = angle * angle;
  if (squared > kPi * kPi / 4) return {std::sin(angle), std::cos(angle)};
  return {angle * sincOfSquared(squared), cosineOfSquared(squared)};
}

/// For a `slope` from -1 to 1. Abramowitz and Stegun, 4.4.49.
inline float angleOfSlope(float slope) {
  const float s2 = slope * slope;
  const float s4 = s2 * s2;
  const float low = (-0.3333314528F + 0.1999355085F * s2) + s4 * (-0.1420889944F + 0.1065626393F * s2);
  const float high = (-0.0752896400F + 0.0429096138F * s2) + s4 * (-0.0161657367F + 0.0028662257F * s2);
  return slope + slope * s2 * (low + s4 * s4 * high);
}

/// As std::atan2.
inline float arcTangent(float y, float x) {
  if (std::abs(y) < x) return angleOfSlope(y / x);
  if (std::abs(y) < -x) return std::copysign(kPi, y) + angleOfSlope(y / x);
  return y == 0 ? 0 : std::copysign(kPi / 2, y) - angleOfSlope(x / y);
}

/// Where Lambert's continued fraction for tanh, cut after seven terms, reaches 1.
inline constexpr float kTanhIsOne = 4.9717F;

/// For `x` of 0 or more, within 0.0001.
inline float hyperbolicTangent(float x) {
  const float u = std::min(x, kTanhIsOne);
  const float s = u * u;
  return u * (135135 + s * (17325 + s * (378 + s))) / (135135 + s * (62370 + s * (3150 + s * 28)));
}

}  // namespace gestura::impl::inline core
