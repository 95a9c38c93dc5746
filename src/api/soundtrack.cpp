#include "api/soundtrack.hpp"

#include <fmt/core.h>

#include "formats/sound/mp3_writer.hpp"
#include "formats/sound/wav_writer.hpp"

namespace gestura::impl {
namespace {

constexpr double kMostSamples = 1e9;
constexpr Seconds kFade = 0.01;  ///< Of a sound that is cut short, which would otherwise click.

Seconds lengthOf(const Sound& sound) { return std::min(sound.length, sound.audio->duration()); }

/// Between samples, on a Catmull-Rom spline. `samples` are a sound's from `first` on.
double sampleAt(std::span<const std::int16_t> samples, std::size_t first, double position) {
  const auto index = static_cast<std::ptrdiff_t>(position);
  const auto at = [&](int offset) -> double {
    return samples[std::clamp<std::ptrdiff_t>(index + offset - static_cast<std::ptrdiff_t>(first), 0,
                                              std::ssize(samples) - 1)];
  };
  const double u = position - static_cast<double>(index);
  const double a = at(-1), b = at(0), c = at(1), d = at(2);
  return b + u / 2 * (c - a + u * (2 * a - 5 * b + 4 * c - d + u * (3 * (b - c) + d - a)));
}

}  // namespace

int highestRate(std::span<const Sound> sounds) {
  int rate = 1;
  for (const Sound& sound : sounds) rate = std::max(rate, sound.audio->rate);
  return rate;
}

Soundtrack::Soundtrack(std::span<const Sound> sounds, Seconds atLeast, int rate)
    : sounds_(sounds), rate_(rate) {
  Seconds duration = atLeast;
  for (const Sound& sound : sounds) {
    duration = std::max(duration, sound.start + lengthOf(sound));
  }
  if (duration * rate_ > kMostSamples) {
    throw Error(fmt::format("the sound would last {:.0f} s; the limit at {} samples a second is {:.0f} s",
                            duration, rate_, kMostSamples / rate_));
  }
  size_ = static_cast<std::size_t>(std::llround(duration * rate_));
}

void Soundtrack::read(std::size_t first, std::span<std::int16_t> samples) const {
  std::ranges::fill(samples, 0);
  for (const Sound& sound : sounds_) add(sound, static_cast<std::ptrdiff_t>(first), samples);
}

void Soundtrack::add(const Sound& sound, std::ptrdiff_t first, std::span<std::int16_t> mix) const {
  const Seconds length = lengthOf(sound);
  const bool isCut = length < sound.audio->duration();
  const double step = static_cast<double>(sound.audio->rate) / rate_;
  // These count samples of the mix from the sound's start.
  const auto start = static_cast<std::ptrdiff_t>(std::llround(sound.start * rate_));
  const auto count =
      std::min<std::ptrdiff_t>(std::llround(length * rate_), static_cast<std::ptrdiff_t>(size_) - start);
  const std::ptrdiff_t from = first - start, to = std::min(count, from + std::ssize(mix));
  const std::ptrdiff_t heard = std::max<std::ptrdiff_t>(0, from);
  if (heard >= to) return;
  const auto ownSample = [&](std::ptrdiff_t i, double margin) {
    return static_cast<std::size_t>(
        std::clamp(static_cast<double>(i) * step + margin, 0.0, static_cast<double>(sound.audio->size())));
  };
  std::vector<std::int16_t> room;
  const std::size_t low = ownSample(heard, -2);
  const std::span<const std::int16_t> own = sound.audio->part(low, ownSample(to, 4), room);
  for (std::ptrdiff_t i = heard; i < to; ++i) {
    if (step == 1 && !isCut) {
      mix[i - from] = static_cast<std::int16_t>(std::clamp(mix[i - from] + own[i - low], -32768, 32767));
      continue;
    }
    const double gain = isCut ? std::min(1.0, static_cast<double>(count - i) / (kFade * rate_)) : 1;
    const double sum = mix[i - from] + gain * sampleAt(own, low, static_cast<double>(i) * step);
    mix[i - from] = static_cast<std::int16_t>(std::clamp(std::round(sum), -32768.0, 32767.0));
  }
}

void writeSoundtrack(const Sink& sink, std::span<const Sound> sounds, Seconds atLeast) {
  const Soundtrack mix(sounds, atLeast, highestRate(sounds));
  sink(wavHeader(mix.rate(), mix.size()));
  mix.play([&](std::span<const std::int16_t> block) { sink(pcmBytes(block)); });
}

PlayerSound playerSound(std::span<const Sound> sounds, Seconds atLeast) {
  if (sounds.empty()) return {};
  if (!canWriteMp3()) return {[=](const Sink& sink) { writeSoundtrack(sink, sounds, atLeast); }, "audio/wav"};
  const Soundtrack mix(sounds, atLeast, mp3RateFor(highestRate(sounds)));
  return {[mix](const Sink& sink) { writeMp3(sink, mix.rate(), [&](const auto& take) { mix.play(take); }); },
          "audio/mpeg", mp3Lead(mix.rate())};
}

}  // namespace gestura::impl
