#include "audio/listener.hpp"

namespace gestura::impl::inline audio {
namespace {

/// The network knows speech alone. A laugh, a shout or a sung note is loud and voiced, and opens the mouth
/// too.
void takeGuess(const Guess& guess, HeardFrame& frame) {
  static_cast<Guess&>(frame) = guess;
  float& silence = frame.visemes[static_cast<int>(Viseme::Sil)];
  const float voice = silence * easeBetween(-10, -3, frame.loudness) * easeBetween(-42, -32, frame.level) *
                      easeBetween(0.6, 0.8, frame.pitch.periodicity);
  silence -= voice;
  frame.visemes[static_cast<int>(Viseme::Aa)] += voice;
}

}  // namespace

void Listener::push(std::span<const float> samples, std::vector<HeardFrame>& frames) {
  for (const SoundFrame& sound : cutter_.push(samples)) hear(sound, frames);
}

void Listener::preview(std::span<const SoundFrame> frames) {
  for (const SoundFrame& sound : frames) average_.add(sound);
}

void Listener::hear(const SoundFrame& sound, std::vector<HeardFrame>& frames) {
  average_.add(sound);
  if (!newest_) {
    // The network has never met an empty past, so it is given a quiet one.
    SoundFrame quiet;
    quiet.spectrum.bands.fill(quiet.spectrum.level = -100);
    for (int i = 0; i < 30; ++i) network_.push(average_.featuresOf(quiet));
  }
  const auto [early, late] = network_.push(average_.featuresOf(sound));
  if (newest_) takeGuess(early, frames.emplace_back(*newest_));
  constexpr std::size_t kBack = MouthNetwork::kLate - MouthNetwork::kEarly + 1;
  if (frames.size() >= kBack) takeGuess(late, frames[frames.size() - kBack]);
  newest_ = {{}, sound.spectrum.level, sound.spectrum.level - average_.level(), sound.pitch};
}

std::vector<HeardFrame> listenTo(const Audio& audio) {
  const auto rate = static_cast<std::size_t>(audio.rate);
  Listener listener(audio.rate);
  FrameCutter ahead(audio.rate);
  inFloats(audio, 0, std::min(audio.size(), 5 * rate),
           [&](std::span<const float> chunk) { listener.preview(ahead.push(chunk)); });
  std::vector<HeardFrame> frames;
  const std::size_t count = frameAt(audio.duration(), SIZE_MAX);
  frames.reserve(count + 16);
  inFloats(audio, 0, audio.size(), [&](std::span<const float> chunk) { listener.push(chunk, frames); });
  listener.push(std::vector<float>(rate / 8), frames);
  frames.resize(count);
  return frames;
}

}  // namespace gestura::impl::inline audio
