#include "audio/syllables.hpp"

namespace gestura::impl::inline audio {
namespace {

float vowelShare(const HeardFrame& frame) {
  using enum Viseme;
  return frame[Aa] + frame[E] + frame[I] + frame[O] + frame[U] + 0.6F * frame[RR];
}

/// Decibels, less for what is no vowel.
std::vector<float> sonorityOf(std::span<const HeardFrame> frames) {
  std::vector<float> raw;
  raw.reserve(frames.size());
  for (const HeardFrame& frame : frames) raw.push_back(frame.level + 14 * (vowelShare(frame) - 1));
  std::vector<float> smooth = raw;
  for (std::size_t i = 2; i + 2 < raw.size(); ++i)
    smooth[i] = (raw[i - 2] + raw[i + 2] + 2 * (raw[i - 1] + raw[i + 1]) + 3 * raw[i]) / 9;
  return smooth;
}

/// Of the frames from `first` up to `last`, each by how surely it is a vowel. It has no level or pitch yet.
Syllable syllableOf(std::span<const HeardFrame> frames, std::size_t first, std::size_t last) {
  using enum Viseme;
  Syllable syllable{startOfFrame(first), startOfFrame(last)};
  float middle = 0;
  float total = 1e-6F;
  for (std::size_t i = first; i < last; ++i) {
    const HeardFrame& frame = frames[i];
    const float weight = vowelShare(frame) * vowelShare(frame);
    syllable.stress += weight * frame.stress;
    syllable.fullness += weight * (frame[O] + 0.5F * frame[U] - 0.4F * frame[E]);
    middle += weight * (static_cast<float>(i - first) + 0.5F);
    total += weight;
  }
  syllable.stress /= total;
  syllable.fullness /= total;
  syllable.middle = syllable.start + kFrameTime * middle / total;
  return syllable;
}

}  // namespace

std::optional<float> pitchIn(std::span<const HeardFrame> frames) {
  std::vector<float> pitches;
  for (const HeardFrame& frame : frames) {
    if (frame.pitch.isVoiced())
      pitches.insert(std::ranges::upper_bound(pitches, frame.pitch.semitones), frame.pitch.semitones);
  }
  return pitches.empty() ? std::nullopt : std::optional(pitches[pitches.size() / 2]);
}

// Each is a peak of sonority with a dip on either side.
std::vector<Syllable> hearSyllables(std::span<const HeardFrame> frames) {
  constexpr float kDip = 3;
  const std::vector<float> sonority = sonorityOf(frames);
  std::vector<Syllable> syllables;
  std::size_t dip = 0;
  std::size_t peak = 0;
  for (std::size_t i = 1; i < frames.size(); ++i) {
    const bool hasRisen = dip == 0 || sonority[peak] > sonority[dip] + kDip;
    if (sonority[i] > sonority[peak]) peak = i;
    if (!hasRisen && sonority[i] < sonority[dip]) dip = peak = i;
    if (!hasRisen || sonority[i] > sonority[peak] - kDip) continue;
    std::size_t first = peak;
    std::size_t last = i;
    while (first > dip && sonority[first - 1] > sonority[peak] - 2 * kDip) --first;
    while (last < frames.size() && sonority[last] > sonority[peak] - 2 * kDip &&
           sonority[last] <= sonority[last - 1])
      ++last;
    if (vowelShare(frames[peak]) > 0.35F && frames[peak].loudness > -22) {
      Syllable syllable = syllableOf(frames, first, last);
      syllable.level = frames[peak].level;
      syllable.pitch = pitchIn(frames.subspan(first, last - first))
                           .value_or(syllables.empty() ? 0 : syllables.back().pitch);
      syllables.push_back(syllable);
    }
    dip = peak = i;
  }
  return syllables;
}

}  // namespace gestura::impl::inline audio
