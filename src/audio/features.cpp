#include "audio/features.hpp"

#include <algorithm>
#include <cmath>

namespace gestura::impl::inline audio {
namespace {

constexpr std::size_t kHop = kAnalysisRate / 100;
constexpr float kRange = 60;  // Decibels below the voice that still count.

}  // namespace

FrameCutter::FrameCutter(int rate) : resampler_(rate), pending_(kPitchWindow - (kWindow + kHop) / 2) {}

std::vector<SoundFrame> FrameCutter::push(std::span<const float> samples) {
  std::vector<float> sound(samples.begin(), samples.end());
  for (float& sample : sound) sample = std::isfinite(sample) ? std::clamp(sample, -4.0F, 4.0F) : 0;
  resampler_.push(sound, pending_);
  std::vector<SoundFrame> frames;
  std::size_t first = 0;
  for (; first + kPitchWindow <= pending_.size(); first += kHop) {
    const auto window = std::span(pending_).subspan(first).first<kPitchWindow>();
    frames.push_back({spectrumOf(window.last<kWindow>()), pitchOf(window)});
  }
  pending_.erase(pending_.begin(), pending_.begin() + static_cast<std::ptrdiff_t>(first));
  return frames;
}

VoiceAverage::VoiceAverage() {
  for (std::size_t i = 0; i < kBandCount; ++i) bands_[i] = -11 - 1.1F * static_cast<float>(i);
}

void VoiceAverage::add(const SoundFrame& frame) {
  constexpr float kMemory = 600;
  const float level = frame.spectrum.level;
  noise_ = std::min(level, noise_ + 0.04F);
  peak_ = std::max({level, peak_ - 0.01F, -50.0F});
  if (level < std::max(noise_ + 9, peak_ - 25)) return;
  spoken_ = std::min(spoken_ + 1, kMemory);
  level_ += (level - level_) / (spoken_ + 4);
  for (std::size_t i = 0; i < kBandCount; ++i)
    bands_[i] += (std::max(frame.spectrum.bands[i] - level_, -kRange) - bands_[i]) / (spoken_ + 70);
  if (!frame.pitch.isVoiced()) return;
  voiced_ = std::min(voiced_ + 1, kMemory);
  pitch_ += (frame.pitch.semitones - pitch_) / (voiced_ + 1);
}

Features VoiceAverage::featuresOf(const SoundFrame& frame) const {
  const auto& [spectrum, pitch] = frame;
  Features features{};
  for (std::size_t i = 0; i < kBandCount; ++i)
    features[i] = (std::max(spectrum.bands[i] - level_, -kRange) - bands_[i]) / 15;
  features[kBandCount] = std::max(spectrum.level - level_, -kRange) / 15;
  features[kBandCount + 1] = std::min(spectrum.level - noise_, 40.0F) / 20 - 1;
  features[kBandCount + 2] = 2 * pitch.periodicity - 1;
  features[kBandCount + 3] = pitch.isVoiced() ? std::clamp((pitch.semitones - pitch_) / 5, -2.0F, 2.0F) : 0;
  return features;
}

}  // namespace gestura::impl::inline audio
