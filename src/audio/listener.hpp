#pragma once

#include "audio/mouth_network.hpp"
#include "behavior/utterance.hpp"

namespace gestura::impl::inline audio {

/// What is heard in 10 ms. Frame n is centred on (n + 0.5) * kFrameTime.
struct HeardFrame : Guess {
  float level = -100;    ///< Decibels from full scale.
  float loudness = -60;  ///< Decibels from this voice's usual level.
  Pitch pitch;

  float operator[](Viseme viseme) const { return visemes[static_cast<int>(viseme)]; }
  bool isSpeech() const { return (*this)[Viseme::Sil] < 0.5F; }
};

/// Hears one voice, in chunks of any size. A frame comes 18 ms after its end, and is improved 70 ms later.
class Listener {
 public:
  explicit Listener(int rate) : cutter_(rate) {}

  /// Samples run from -1 to 1. Appends to `frames`, which must still hold the last eight that it was given.
  void push(std::span<const float> samples, std::vector<HeardFrame>& frames);

  /// For sound that does not follow on. It still knows the voice.
  void restart(int rate) {
    cutter_ = FrameCutter(rate);
    newest_.reset();
  }

  /// Gets to know the voice from sound that it will be given later.
  void preview(std::span<const SoundFrame> frames);

 private:
  void hear(const SoundFrame& sound, std::vector<HeardFrame>& frames);

  FrameCutter cutter_;
  VoiceAverage average_;
  MouthNetwork network_;
  std::optional<HeardFrame> newest_;  ///< It has no guess yet.
};

/// Calls `take` with chunk after chunk of the samples from `first` up to `last`, from -1 to 1.
template <typename Take>
void inFloats(const Audio& audio, std::size_t first, std::size_t last, Take take) {
  std::vector<float> chunk;
  audio.play(first, last, [&](std::span<const std::int16_t> own) {
    chunk.assign(own.begin(), own.end());
    for (float& sample : chunk) sample /= 32768;
    take(std::span<const float>(chunk));
  });
}

/// A whole recording, with look-ahead.
std::vector<HeardFrame> listenTo(const Audio& audio);

/// The frame that begins nearest to `time`, or else `count`.
inline std::size_t frameAt(Seconds time, std::size_t count) {
  return std::min(static_cast<std::size_t>(std::max(time / kFrameTime + 0.5, 0.0)), count);
}

inline Seconds startOfFrame(std::size_t frame) { return static_cast<double>(frame) / 100; }

}  // namespace gestura::impl::inline audio
