#pragma once

#include <cstdint>
#include <span>

#include "core/math.hpp"
#include "core/sink.hpp"

namespace gestura::impl::inline formats {

/// Hands `take` block after block of samples.
using SampleSource = std::function<void(const std::function<void(std::span<const std::int16_t>)>& take)>;

/// False unless the build has a libsndfile that can.
bool canWriteMp3();

/// The lowest rate of MP3's that keeps all of a sound of that `rate`, or else its highest.
inline int mp3RateFor(int rate) {
  for (const int known : {16000, 22050, 24000, 32000, 44100}) {
    if (known >= rate) return known;
  }
  return 48000;
}

/// The silence that a decoder gives before the first sample: the encoder's delay, and its own.
inline Seconds mp3Lead(int rate) { return (576.0 + 529) / rate; }

/// Speech in one channel, at a constant bit rate, so that a browser seeks in it exactly. No tag tells of the
/// lead, since only some decoders would heed one.
void writeMp3(const Sink& sink, int rate, const SampleSource& source);

}  // namespace gestura::impl::inline formats
