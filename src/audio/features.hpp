#pragma once

#include "audio/pitch.hpp"
#include "audio/resampler.hpp"
#include "audio/spectrum.hpp"

namespace gestura::impl::inline audio {

/// 10 ms of sound, measured. Frame n is centred on (n + 0.5) / 100 s.
struct SoundFrame {
  Spectrum spectrum;
  Pitch pitch;
};

/// Cuts sound of any rate, in chunks of any size, into frames. Each is ready 7.5 ms after its end.
class FrameCutter {
 public:
  explicit FrameCutter(int rate);

  /// Samples run from -1 to 1. Those that are not finite count as 0.
  std::vector<SoundFrame> push(std::span<const float> samples);

 private:
  Resampler resampler_;
  std::vector<float> pending_;
};

inline constexpr std::size_t kFeatureCount = kBandCount + 4;
using Features = std::array<float, kFeatureCount>;

/// What a voice and its microphone have usually sounded like, over the last few seconds of speech.
class VoiceAverage {
 public:
  VoiceAverage();

  void add(const SoundFrame& frame);

  /// The frame, set against the average. A change here needs a new fit, by tools/hearing/fit.py.
  Features featuresOf(const SoundFrame& frame) const;

  float level() const { return level_; }
  float noise() const { return noise_; }

 private:
  float noise_ = 0;
  float peak_ = -45;
  float level_ = -26;
  float pitch_ = 8;
  std::array<float, kBandCount> bands_{};  ///< From `level_`.
  float spoken_ = 0;                       ///< Frames, as `voiced_` is.
  float voiced_ = 0;
};

}  // namespace gestura::impl::inline audio
