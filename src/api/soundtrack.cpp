#include "api/soundtrack.hpp"

#include <fmt/core.h>

namespace gestura::impl {
namespace {

constexpr double kMostSamples = 1e9;
constexpr Seconds kFade = 0.01;  ///< Of a sound that is cut short, which would otherwise click.

Seconds lengthOf(const Sound& sound) { return std::min(sound.length, sound.audio->duration()); }

/// Between samples, on a Catmull-Rom spline.
double sampleAt(const Audio& audio, double position) {
  const auto index = static_cast<std::ptrdiff_t>(position);
  const auto at = [&](int offset) -> double {
    return audio.samples[std::clamp<std::ptrdiff_t>(index + offset, 0, std::ssize(audio.samples) - 1)];
  };
  const double u = position - static_cast<double>(index);
  const double a = at(-1), b = at(0), c = at(1), d = at(2);
  return b + u / 2 * (c - a + u * (2 * a - 5 * b + 4 * c - d + u * (3 * (b - c) + d - a)));
}

void add(Audio& mix, const Sound& sound) {
  const Seconds length = lengthOf(sound);
  const bool isCut = length < sound.audio->duration();
  const double step = static_cast<double>(sound.audio->rate) / mix.rate;
  const std::ptrdiff_t first = std::llround(sound.start * mix.rate);
  const std::ptrdiff_t count =
      std::min<std::ptrdiff_t>(std::llround(length * mix.rate), std::ssize(mix.samples) - first);
  for (std::ptrdiff_t i = std::max<std::ptrdiff_t>(0, -first); i < count; ++i) {
    const double gain = isCut ? std::min(1.0, static_cast<double>(count - i) / (kFade * mix.rate)) : 1;
    const double sum = mix.samples[first + i] + gain * sampleAt(*sound.audio, static_cast<double>(i) * step);
    mix.samples[first + i] = static_cast<std::int16_t>(std::clamp(std::round(sum), -32768.0, 32767.0));
  }
}

}  // namespace

Audio mixSounds(std::span<const Sound> sounds, Seconds duration) {
  Audio mix{.rate = 1};
  for (const Sound& sound : sounds) {
    mix.rate = std::max(mix.rate, sound.audio->rate);
    duration = std::max(duration, sound.start + lengthOf(sound));
  }
  if (duration * mix.rate > kMostSamples) {
    throw Error(fmt::format("the sound would last {:.0f} s; the limit at {} samples a second is {:.0f} s",
                            duration, mix.rate, kMostSamples / mix.rate));
  }
  mix.samples.resize(std::llround(duration * mix.rate));
  for (const Sound& sound : sounds) add(mix, sound);
  return mix;
}

Audio mixSoundtrack(const Footage& footage) {
  return mixSounds(footage.soundtrack, footage.motion.duration());
}

}  // namespace gestura::impl
