#pragma once

#include <cstdint>
#include <vector>

namespace gestura::impl::inline behavior {

struct Accent {
  float time;      ///< Of its vowel.
  float strength;  ///< From 0 to 1.
};

/// Seconds. The body marks no two accents that are closer.
inline constexpr float kClosestAccents = 0.36F;

/// What is said in one breath or one tune: a second or two.
struct Phrase {
  float start = 0;
  float end = 0;
  std::vector<Accent> accents;
  bool opensSentence = false;
  bool endsSentence = false;
  bool isQuestion = false;
  bool isHeard = false;   ///< Its accents come from the sound, and are no guess from the text.
  std::uint64_t key = 0;  ///< For random choices. It stays the same when the words' times change.

  /// They come in order. Of two that are too close, the stronger stays.
  void add(const Accent& accent) {
    if (accents.empty() || accent.time > accents.back().time + kClosestAccents) {
      accents.push_back(accent);
    } else if (accent.strength > accents.back().strength) {
      accents.back() = accent;
    }
  }
};

/// What the body hears of a speech. Times are seconds from the start of its audio.
using Prosody = std::vector<Phrase>;

}  // namespace gestura::impl::inline behavior
