#include "audio/accents.hpp"

#include "core/random.hpp"

namespace gestura::impl::inline audio {
namespace {

/// How far `value` is greater for one syllable than for any of another word within a sentence or so. 0 if
/// there is none. `value` takes an index, and may be unset.
template <typename Value>
float marginOf(std::span<const Syllable> syllables, std::size_t index, Value value) {
  constexpr std::size_t kReach = 14;
  constexpr Seconds kWord = 0.3;
  std::optional<float> most;
  for (std::size_t i = index - std::min(index, kReach); i < std::min(index + kReach + 1, syllables.size());
       ++i) {
    if (std::abs(syllables[i].start - syllables[index].start) >= kWord)
      most = std::max<std::optional<float>>(most, value(i));
  }
  return most && value(index) ? *value(index) - *most : 0;
}

/// In decibels, how far each is above the other words nearby, or below the foremost. To be the highest counts
/// as being louder.
std::vector<float> emphasesOf(std::span<const Syllable> syllables) {
  std::vector<std::optional<float>> forces(syllables.size());
  const auto pitchOf = [&](std::size_t i) {
    return syllables[i].stress > 0.4F ? std::optional(syllables[i].pitch) : std::nullopt;
  };
  for (std::size_t i = 0; i < syllables.size(); ++i)
    forces[i] = syllables[i].level + 0.75F * std::clamp(marginOf(syllables, i, pitchOf), 0.0F, 8.0F);
  std::vector<float> emphases(syllables.size());
  for (std::size_t i = 0; i < syllables.size(); ++i)
    emphases[i] = marginOf(syllables, i, [&](std::size_t other) { return forces[other]; });
  return emphases;
}

/// About 0 for a syllable that is as likely stressed as not, and 1.5 for one that surely is. Pitch is left
/// out, since in many languages its peak is beside the stressed syllable.
float prominenceOf(std::span<const Syllable> syllables, std::size_t index) {
  constexpr std::size_t kReach = 5;
  const Syllable& own = syllables[index];
  const std::size_t first = index - std::min(index, kReach);
  const std::span around = syllables.subspan(first, std::min(index + kReach + 1, syllables.size()) - first);
  float louder = 0;
  for (const Syllable& other : around)
    louder += std::clamp(own.level - other.level, -12.0F, 15.0F) / static_cast<float>(around.size());
  const auto longer = static_cast<float>(std::log(std::clamp(own.end - own.start, 0.01, 0.25) / 0.09));
  return 0.1F * louder + 0.6F * longer + 2.5F * (own.stress - 0.5F) + own.fullness;
}

/// Whether no syllable close by is more prominent, and none that is yet to be heard could be.
bool leadsNearby(std::span<const Syllable> syllables, std::size_t index) {
  constexpr Seconds kNearby = 0.45;
  const Seconds start = syllables[index].start;
  const float own = prominenceOf(syllables, index);
  auto i = static_cast<std::size_t>(
      std::ranges::lower_bound(syllables, start - kNearby, {}, &Syllable::start) - syllables.begin());
  for (; i < syllables.size() && syllables[i].start < start + kNearby; ++i) {
    if (prominenceOf(syllables, i) > own) return false;
  }
  return i < syllables.size();
}

/// The foremost word nearby has the strongest. Where no syllable is clearly stressed, the likeliest has a
/// faint one, which keeps the body from freezing and is too small to look wrong.
std::optional<Accent> accentOf(std::span<const Syllable> syllables, std::size_t index, float emphasis) {
  constexpr float kClear = 0.45F;
  const Syllable& own = syllables[index];
  const auto time = static_cast<float>(std::min(own.middle, own.start + 0.09));
  const float prominence = prominenceOf(syllables, index);
  if (prominence + 0.25F * std::max(emphasis, 0.0F) <= kClear)
    return leadsNearby(syllables, index) ? std::optional(Accent{time, 0.18F}) : std::nullopt;
  const float usual = 0.44F + 0.1F * std::clamp(prominence, kClear, 1.5F);
  const float added = emphasis > 0 ? 0.1F + 0.06F * emphasis : 0.012F * std::max(emphasis, -12.0F);
  const float force = 0.85F + 0.2F * easeBetween(-34, -8, own.level);
  return Accent{time, saturate((usual + added) * force)};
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
std::size_t firstBreak(std::span<const Syllable> run) {
  constexpr Seconds kLongest = 2;
  constexpr Seconds kShortest = 0.7;
  std::size_t best = run.size();
  double highest = -100;
  if (run.back().end - run[0].start <= kLongest) return best;
  for (std::size_t i = 1; i < run.size() && (best == run.size() || run[i].start < run[0].start + kLongest);
       ++i) {
    if (std::min(run[i].start - run[0].start, run.back().end - run[i].start) < kShortest) continue;
    const double score = run[i].start - run[i - 1].start + 0.02 * (run[i].pitch - run[i - 1].pitch);
    if (score > highest) std::tie(highest, best) = std::pair(score, i);
  }
  return best;
}

}  // namespace

Prosody phrasesOf(std::span<const Syllable> syllables, std::span<const Interval> stretches) {
  constexpr Seconds kSentencePause = 0.4;
  const std::vector<float> emphases = emphasesOf(syllables);
  Prosody prosody;
  std::size_t next = 0;
  for (const Interval& stretch : stretches) {
    std::size_t last = next;
    while (last < syllables.size() && syllables[last].start < stretch.end) ++last;
    for (Seconds start = stretch.start; next < last;) {
      const std::size_t cut = next + firstBreak(syllables.subspan(next, last - next));
      const Seconds end = cut == last ? stretch.end : (syllables[cut - 1].end + syllables[cut].start) / 2;
      const bool opens = prosody.empty() || start > prosody.back().end + kSentencePause;
      if (opens && !prosody.empty()) prosody.back().endsSentence = true;
      Phrase& phrase = prosody.emplace_back(
          Phrase{.start = static_cast<float>(start),
                 .end = static_cast<float>(end),
                 .opensSentence = opens,
                 .isHeard = true,
                 .key = scramble(scramble(frameAt(start, SIZE_MAX)) + frameAt(end, SIZE_MAX))});
      for (; next < cut; ++next) {
        if (const std::optional<Accent> accent = accentOf(syllables, next, emphases[next]))
          phrase.add(*accent);
      }
      start = end;
    }
  }
  if (!prosody.empty()) prosody.back().endsSentence = true;
  return prosody;
}

Prosody hearProsody(std::span<const HeardFrame> frames) {
  Prosody prosody = phrasesOf(hearSyllables(frames), stretchesOf(frames, std::mem_fn(&HeardFrame::isSpeech)));
  for (std::size_t i = 0; i < prosody.size(); ++i) {
    Phrase& phrase = prosody[i];
    const bool pauses = i + 1 == prosody.size() || prosody[i + 1].start > phrase.end;
    phrase.isQuestion =
        pauses &&
        asks(frames.first(frameAt(phrase.end, frames.size())).subspan(frameAt(phrase.start, frames.size())));
  }
  return prosody;
}

void giveProsody(Prosody prosody, Utterance& utterance) {
  std::vector<Word>& words = utterance.words;
  for (Word& word : words) word.accent = {.time = static_cast<float>(word.start), .strength = 0};
  for (const Phrase& phrase : prosody) {
    for (const Accent& accent : phrase.accents) {
      const auto word = std::ranges::upper_bound(words, accent.time, {}, &Word::end);
      if (word != words.end() && word->start <= accent.time && accent.strength > word->accent->strength)
        word->accent = accent;
    }
  }
  utterance.heard = std::move(prosody);
}

}  // namespace gestura::impl::inline audio
