#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <vector>

#include "core/math.hpp"

namespace gestura::impl::inline core {

/// A struct of nothing but floats, any weighted sum of which makes sense. Such sums compile to vector code.
template <typename Value>
concept Linear = requires { typename Value::IsLinear; };

template <Linear Value>
using Channels = std::array<float, sizeof(Value) / sizeof(float)>;

template <Linear Value>
struct Term {
  float weight;
  const Value& value;
};
template <Linear Value>
Term(float, const Value&) -> Term<Value>;

template <Linear Value, std::same_as<Term<Value>>... Terms>
Value weightedSum(Term<Value> first, Terms... rest) {
  const auto channel = [](const Term<Value>& term, std::size_t i) {
    return term.weight * reinterpret_cast<const float*>(&term.value)[i];
  };
  Channels<Value> sum;
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC unroll 8
#endif
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] = (channel(first, i) + ... + channel(rest, i));
  return std::bit_cast<Value>(sum);
}

/// Adds in place. No term may be `sum` itself.
template <Linear Value, std::same_as<Term<Value>>... Terms>
void addTo(Value& sum, Terms... terms) {
  auto* channels = reinterpret_cast<float*>(&sum);
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC ivdep
#pragma GCC unroll 8
#endif
  for (std::size_t i = 0; i < sizeof(Value) / sizeof(float); ++i)
    channels[i] = (channels[i] + ... + (terms.weight * reinterpret_cast<const float*>(&terms.value)[i]));
}

template <Linear Value>
Value blend(const Value& from, const Value& to, float amount) {
  return weightedSum(Term{1 - amount, from}, Term{amount, to});
}

/// Four neighbouring frames, and how much of each.
struct FrameMix {
  std::array<int, 4> frames;
  std::array<float, 4> weights;
};

/// Evenly spaced frames from time 0, joined by a Catmull-Rom spline so that velocity is continuous.
template <Linear Value>
struct Track {
  float fps = 60;
  std::vector<Value> frames;
  bool loops = false;  ///< The last frame repeats the first. Otherwise time is clamped.

  /// What gives `ofValue` times the value at `time`, plus `ofSlope` times its change in a second.
  FrameMix mixAt(float time, float ofValue = 1, float ofSlope = 0) const {
    const int last = static_cast<int>(frames.size()) - 1;
    if (last == 0) return {{}, {ofValue}};
    const float position = std::clamp(time * fps, 0.0F, static_cast<float>(last));
    const int i = std::min(static_cast<int>(position), last - 1);
    const float u = position - static_cast<float>(i);
    const float v = 1 - u;
    // Reflecting an open end makes the track leave and arrive at rest.
    FrameMix mix{
        {i > 0 ? i - 1 : (loops ? last - 1 : 1), i, i + 1, i + 2 <= last ? i + 2 : (loops ? 1 : last - 1)},
        {ofValue * -0.5F * u * v * v, ofValue * (1 + u * u * (1.5F * u - 2.5F)),
         ofValue * (1 + v * v * (1.5F * v - 2.5F)), ofValue * -0.5F * v * u * u}};
    if (ofSlope == 0) return mix;
    const std::array slopes{-0.5F * v * (v - 2 * u), u * (4.5F * u - 5), -v * (4.5F * v - 5),
                            -0.5F * u * (2 * v - u)};
    for (std::size_t k = 0; k < slopes.size(); ++k) mix.weights[k] += ofSlope * fps * slopes[k];
    return mix;
  }

  Value at(const FrameMix& mix) const {
    const auto term = [&](int k) { return Term{mix.weights[k], frames[mix.frames[k]]}; };
    return weightedSum(term(0), term(1), term(2), term(3));
  }
  void addTo(Value& sum, const FrameMix& mix, float weight = 1) const {
    const auto term = [&](int k) { return Term{weight * mix.weights[k], frames[mix.frames[k]]}; };
    impl::addTo(sum, term(0), term(1), term(2), term(3));
  }
  Value at(float time) const { return at(mixAt(time)); }
};

/// Gaussian blur, with `sigma` in samples. The ends are held.
template <typename Value>
std::vector<Value> smoothed(const std::vector<Value>& samples, float sigma) {
  const int radius = static_cast<int>(std::ceil(2.5F * sigma));
  std::vector<float> kernel;
  float total = 0;
  for (int k = -radius; k <= radius; ++k) {
    total += kernel.emplace_back(std::exp(-0.5F * static_cast<float>(k * k) / (sigma * sigma)));
  }
  const int count = static_cast<int>(samples.size());
  std::vector<Value> result(samples.size(), Value(0));
  for (int i = 0; i < count; ++i) {
    for (int k = -radius; k <= radius; ++k) {
      result[i] += samples[std::clamp(i + k, 0, count - 1)] * (kernel[k + radius] / total);
    }
  }
  return result;
}

}  // namespace gestura::impl::inline core
