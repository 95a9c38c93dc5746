#pragma once

#include "capture/filter/smoothing.hpp"
#include "core/linear.hpp"

/// Filters for the many like numbers of a hand or a face, which return to rest when they are lost.
namespace gestura::impl::inline capture {

struct ChannelTraits {
  float cutoff;     ///< Hertz, live and at rest.
  float eagerness;  ///< More hertz for each unit a second.
  float fastest;    ///< Units a second.
  float inFile;     ///< Hertz.
  bool spikes;      ///< A jump that lasts one frame is an error.
};

/// For a device with that `noise`.
inline ChannelTraits fingerTraits(float noise) {
  const float cutoff = std::clamp(0.016F / noise, 1.0F, 8.0F);
  return {cutoff, 0.7F * cutoff, 20, 2 + cutoff, true};
}

inline constexpr ChannelTraits kFaceTraits{3, 4, 30, 9, false};

/// A value that has gone some way to rest, with how much of it is the tracker's, from 0 to 1.
template <Linear Value>
struct Followed {
  Value value{};
  float trust = 0;
};

/// A One Euro filter on each number.
template <Linear Value>
class LiveChannels {
 public:
  Followed<Value> next(const ChannelTraits& traits, const std::optional<Value>& measured, const Value& rest,
                       float seconds) {
    constexpr float kHeldFor = 0.35F;
    missing_ = measured ? 0 : missing_ + seconds;
    if (measured && presence_ <= 0) {
      values_ = std::bit_cast<Channels<Value>>(*measured);
      speeds_ = {};
    } else if (measured) {
      follow(traits, std::bit_cast<Channels<Value>>(*measured), seconds);
    }
    presence_ = saturate(presence_ + (missing_ < kHeldFor ? 5 : -1.5F) * seconds);
    if (presence_ <= 0) return {rest, 0};
    const float trust = ease(presence_);
    return {blend(rest, std::bit_cast<Value>(values_), trust), trust};
  }

 private:
  void follow(const ChannelTraits& traits, const Channels<Value>& goal, float seconds) {
    const float radians = 2 * kPi * seconds;
    const float speedGain = 2 * radians / (1 + 2 * radians);
    const float most = traits.fastest * seconds;
    for (std::size_t i = 0; i < goal.size(); ++i) {
      const float change = goal[i] - values_[i];
      speeds_[i] += (change / seconds - speeds_[i]) * speedGain;
      const float step = radians * (traits.cutoff + traits.eagerness * std::abs(speeds_[i]));
      values_[i] += std::clamp(change * step / (1 + step), -most, most);
    }
  }

  Channels<Value> values_{};
  Channels<Value> speeds_{};
  float missing_ = INFINITY;  ///< Seconds without a value.
  float presence_ = 0;
};

/// `count` frames at kSolveRate, without lag, or none if it was never seen. There is a time for each
/// measurement.
template <Linear Value>
std::vector<Followed<Value>> smoothChannels(const ChannelTraits& traits, std::span<const Seconds> times,
                                            std::span<const std::optional<Value>> measured, const Value& rest,
                                            std::size_t count) {
  std::vector<CueSample> all;
  std::vector<CueSample> samples;
  std::vector<Channels<Value>> seen;
  for (std::size_t i = 0; i < times.size(); ++i) {
    const std::optional<Value>& value = measured[i];
    all.push_back({times[i], Vec3(0), value ? 1.0F : 0.0F});
    if (!value) continue;
    samples.push_back(all.back());
    seen.push_back(std::bit_cast<Channels<Value>>(*value));
  }
  if (seen.empty()) return {};

  std::vector<Followed<Value>> frames(count);
  constexpr std::size_t kSize = std::tuple_size_v<Channels<Value>>;
  for (std::size_t first = 0; first < kSize; first += 3) {
    const std::size_t width = std::min<std::size_t>(3, kSize - first);
    for (std::size_t i = 0; i < seen.size(); ++i) std::copy_n(&seen[i][first], width, &samples[i].value.x);
    const std::vector<Vec3> curve = smoothEvenly(samples, traits.inFile, traits.spikes, count);
    for (std::size_t i = 0; i < count; ++i)
      std::copy_n(&curve[i].x, width, reinterpret_cast<float*>(&frames[i].value) + first);
  }
  const std::vector<float> presence = presenceOf(all, count);
  for (std::size_t i = 0; i < count; ++i)
    frames[i] = {blend(rest, frames[i].value, presence[i]), presence[i]};
  return frames;
}

}  // namespace gestura::impl::inline capture
