#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "behavior/prosody.hpp"
#include "body/face/face.hpp"

namespace gestura::impl::inline behavior {

/// Samples that are too many to keep in memory. Any thread may read them.
class StoredSamples {
 public:
  virtual ~StoredSamples() = default;
  virtual std::size_t size() const = 0;
  virtual void read(std::size_t first, std::span<std::int16_t> room) const = 0;

  /// For a host that plays them. From then on they are in memory too.
  virtual const std::vector<std::int16_t>& all() const = 0;
};

/// One channel.
struct Audio {
  int rate = 16000;
  std::vector<std::int16_t> samples;
  std::shared_ptr<const StoredSamples> stored;  ///< In place of `samples`, if it is long.

  std::size_t size() const { return stored ? stored->size() : samples.size(); }
  Seconds duration() const { return static_cast<double>(size()) / rate; }
  const std::vector<std::int16_t>& all() const { return stored ? stored->all() : samples; }

  /// From `first` up to `last`, in `room` unless they are in memory already.
  std::span<const std::int16_t> part(std::size_t first, std::size_t last,
                                     std::vector<std::int16_t>& room) const {
    if (!stored) return std::span(samples).subspan(first, last - first);
    room.resize(last - first);
    stored->read(first, room);
    return room;
  }

  /// Calls `take` with block after block of those.
  template <typename Take>
  void play(std::size_t first, std::size_t last, Take take) const {
    constexpr std::size_t kBlock = 16384;
    std::vector<std::int16_t> room;
    for (; first < last; first += kBlock) take(part(first, std::min(first + kBlock, last), room));
  }
};

/// From a sample between -1 and 1.
inline std::int16_t inSixteenBits(float sample) {
  return static_cast<std::int16_t>(
      std::isnan(sample) ? 0 : std::round(std::clamp(32768 * sample, -32768.0F, 32767.0F)));
}

class DeferredAudio;

struct Word {
  std::string text;        ///< As the script has it, without the punctuation around it.
  std::size_t offset = 0;  ///< Of its first byte in the script.
  Seconds start = 0;
  Seconds end = 0;
  std::optional<Accent> accent;  ///< Its strongest, or one of no strength. Unset if its sound was not heard.
};

struct VisemeSpan {
  Viseme viseme = Viseme::Sil;
  Seconds start = 0;
  Seconds end = 0;
  float size = 1;
};

inline constexpr Seconds kFrameTime = 0.01;

/// The weights of the visemes, out of 255.
using MouthFrame = std::array<std::uint8_t, kVisemeCount>;

/// A text as it is spoken. Times count from the start of its audio, and never decrease.
struct Utterance {
  Seconds duration = 0;
  std::vector<Word> words;
  std::vector<VisemeSpan> visemes;     ///< The gaps between them are silence.
  std::shared_ptr<const Audio> audio;  ///< Null if there is none, or the host plays it.
  std::vector<std::shared_ptr<const DeferredAudio>> deferred;  ///< In place of `audio`, end to end.
  bool hasGivenVisemes = false;                                ///< They are a speech service's.

  /// Lips from the sound, where no viseme is near. Frame n is at `mouthStart` + (n + 0.5) * kFrameTime.
  std::vector<MouthFrame> mouth;
  Seconds mouthStart = 0;
  Prosody heard;  ///< Empty without a recording or the embedded voice.
};

}  // namespace gestura::impl::inline behavior
