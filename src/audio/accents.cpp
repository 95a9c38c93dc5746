#include "audio/accents.hpp"

#include "core/random.hpp"

namespace gestura::impl::inline audio {
namespace {

/// The vowel of a syllable. Places are frames.
struct Nucleus {
  std::size_t first = 0;
  std::size_t last = 0;  ///< One past it.
  float middle = 0;      ///< From `first`: that of its vowel, without the sonorant consonants around that.
  float level = 0;       ///< Decibels.
  float pitch = 0;       ///< Semitones.
  float stress = 0;
  float prominence = 0;  ///< 0 is usual for a weakly stressed one, and 1.5 for a strong one.
  float emphasis = 0;
};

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

/// The middle one of the voiced frames' pitches, which an octave's error in a few does not move.
std::optional<float> pitchIn(std::span<const HeardFrame> frames) {
  std::vector<float> pitches;
  for (const HeardFrame& frame : frames) {
    if (frame.pitch.isVoiced())
      pitches.insert(std::ranges::upper_bound(pitches, frame.pitch.semitones), frame.pitch.semitones);
  }
  return pitches.empty() ? std::nullopt : std::optional(pitches[pitches.size() / 2]);
}

/// Each is a peak of sonority with a dip on either side.
std::vector<Nucleus> nucleiOf(std::span<const HeardFrame> frames) {
  constexpr float kDip = 3;
  const std::vector<float> sonority = sonorityOf(frames);
  std::vector<Nucleus> nuclei;
  std::size_t dip = 0;
  std::size_t peak = 0;
  for (std::size_t i = 1; i < frames.size(); ++i) {
    const bool hasRisen = dip == 0 || sonority[peak] > sonority[dip] + kDip;
    if (sonority[i] > sonority[peak]) peak = i;
    if (!hasRisen && sonority[i] < sonority[dip]) dip = peak = i;
    if (!hasRisen || sonority[i] > sonority[peak] - kDip) continue;
    Nucleus nucleus{.first = peak, .last = i, .level = frames[peak].level};
    while (nucleus.first > dip && sonority[nucleus.first - 1] > sonority[peak] - 2 * kDip) --nucleus.first;
    while (nucleus.last < frames.size() && sonority[nucleus.last] > sonority[peak] - 2 * kDip &&
           sonority[nucleus.last] <= sonority[nucleus.last - 1])
      ++nucleus.last;
    const std::span own = frames.subspan(nucleus.first, nucleus.last - nucleus.first);
    float total = 1e-6F;
    for (std::size_t k = 0; k < own.size(); ++k) {
      const float weight = vowelShare(own[k]) * vowelShare(own[k]);
      nucleus.stress += weight * own[k].stress;
      nucleus.middle += weight * (static_cast<float>(k) + 0.5F);
      total += weight;
    }
    nucleus.stress /= total;
    nucleus.middle /= total;
    nucleus.pitch = pitchIn(own).value_or(nuclei.empty() ? 0 : nuclei.back().pitch);
    if (vowelShare(frames[peak]) > 0.35F && frames[peak].loudness > -22) nuclei.push_back(nucleus);
    dip = peak = i;
  }
  return nuclei;
}

/// How far a syllable is above the loudest and the highest of the other words nearby, from -1 to 1.
float emphasisOf(std::span<const Nucleus> nuclei, std::size_t index) {
  constexpr std::size_t kNearby = 14;
  constexpr std::size_t kWord = 30;  // Frames.
  const Nucleus& own = nuclei[index];
  float louder = 100;
  float higher = 100;
  for (std::size_t i = index - std::min(index, kNearby); i < std::min(index + kNearby, nuclei.size()); ++i) {
    if (nuclei[i].first + kWord > own.first && own.first + kWord > nuclei[i].first) continue;
    louder = std::min(louder, own.level - nuclei[i].level);
    if (nuclei[i].stress > 0.4F) higher = std::min(higher, own.pitch - nuclei[i].pitch);
  }
  if (louder == 100) return 0;
  return std::clamp(louder / 6 + (higher < 100 ? std::clamp(higher, 0.0F, 8.0F) / 8 : 0), -1.0F, 1.0F);
}

/// A syllable stands out from those around it.
void weigh(std::span<Nucleus> nuclei) {
  constexpr std::size_t kAround = 5;
  for (std::size_t i = 0; i < nuclei.size(); ++i) {
    Nucleus& own = nuclei[i];
    const std::size_t first = i - std::min(i, kAround);
    const std::span around = nuclei.subspan(first, std::min(i + kAround + 1, nuclei.size()) - first);
    float louder = 0;
    float higher = 0;
    for (const Nucleus& other : around) {
      louder += std::clamp(own.level - other.level, -12.0F, 15.0F) / static_cast<float>(around.size());
      higher += std::clamp(own.pitch - other.pitch, -5.0F, 9.0F) / static_cast<float>(around.size());
    }
    const float longer = std::log(std::min(static_cast<float>(own.last - own.first), 25.0F) / 9);
    own.prominence = 0.09F * louder + 0.08F * higher + 0.45F * longer + 1.5F * (own.stress - 0.55F);
    own.emphasis = emphasisOf(nuclei, i);
  }
}

void addAccent(const Nucleus& nucleus, Phrase& phrase) {
  if (nucleus.prominence + std::max(nucleus.emphasis, 0.0F) * 0.3F <=
      (nucleus.stress > 0.55F ? -0.25F : 0.12F))
    return;
  const float force = 0.8F + 0.25F * easeBetween(-34, -8, nucleus.level);
  phrase.add({static_cast<float>(startOfFrame(nucleus.first) + kFrameTime * std::min(nucleus.middle, 9.0F)),
              saturate((0.36F + 0.24F * std::min(nucleus.prominence, 1.5F) +
                        (nucleus.emphasis > 0 ? 0.5F : 0.1F) * nucleus.emphasis) *
                       force)});
}

/// The voice rises at its end.
bool asks(std::span<const HeardFrame> frames) {
  constexpr std::size_t kEnding = 8;
  while (!frames.empty() && !(frames.back().pitch.isVoiced() && frames.back().loudness > -18))
    frames = frames.first(frames.size() - 1);
  if (frames.size() < 3 * kEnding) return false;
  const std::optional<float> end = pitchIn(frames.last(kEnding));
  const std::optional<float> before = pitchIn(frames.last(std::min(frames.size(), 8 * kEnding)));
  return end && before && *end > *before + 3 && *end < *before + 11;
}

/// A long run breaks where vowels lie far apart and the pitch starts afresh.
std::size_t firstBreak(std::span<const Nucleus> nuclei) {
  constexpr std::size_t kLongest = 260;
  constexpr std::size_t kShortest = 80;
  std::size_t best = nuclei.size();
  float highest = -100;
  if (nuclei.back().last - nuclei[0].first <= kLongest) return best;
  for (std::size_t i = 1;
       i < nuclei.size() && (best == nuclei.size() || nuclei[i].first < nuclei[0].first + kLongest); ++i) {
    const Nucleus& before = nuclei[i - 1];
    if (std::min(nuclei[i].first - nuclei[0].first, nuclei.back().last - nuclei[i].first) < kShortest)
      continue;
    const float score =
        static_cast<float>(nuclei[i].first - before.first) + 2 * (nuclei[i].pitch - before.pitch);
    if (score > highest) std::tie(highest, best) = std::pair(score, i);
  }
  return best;
}

}  // namespace

Prosody hearProsody(std::span<const HeardFrame> frames) {
  constexpr Seconds kSentencePause = 0.45;
  std::vector<Nucleus> nuclei = nucleiOf(frames);
  weigh(nuclei);
  Prosody prosody;
  std::span<const Nucleus> rest = nuclei;
  for (std::size_t next = 0; next < frames.size();) {
    const std::size_t first = next;
    std::size_t last = ++next;
    if (!frames[first].isSpeech()) continue;
    for (; next < frames.size() && startOfFrame(next - last) < kPhrasePause; ++next) {
      if (frames[next].isSpeech()) last = next + 1;
    }
    std::size_t count = 0;
    while (count < rest.size() && rest[count].first < last) ++count;
    std::span run = rest.first(count);
    rest = rest.subspan(count);
    for (std::size_t start = first; !run.empty();) {
      const std::size_t own = firstBreak(run);
      const std::size_t end = own == run.size() ? last : (run[own - 1].last + run[own].first) / 2;
      const bool opens = prosody.empty() || startOfFrame(start) > prosody.back().end + kSentencePause;
      if (opens && !prosody.empty()) prosody.back().endsSentence = true;
      Phrase phrase{.start = static_cast<float>(startOfFrame(start)),
                    .end = static_cast<float>(startOfFrame(end)),
                    .opensSentence = opens,
                    .isQuestion = end == last && asks(frames.subspan(start, end - start)),
                    .isHeard = true,
                    .key = scramble(scramble(start) + end)};
      for (const Nucleus& nucleus : run.first(own)) addAccent(nucleus, phrase);
      prosody.push_back(std::move(phrase));
      run = run.subspan(own);
      start = end;
    }
  }
  if (!prosody.empty()) prosody.back().endsSentence = true;
  return prosody;
}

}  // namespace gestura::impl::inline audio
