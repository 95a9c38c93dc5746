#include <algorithm>
#include <cmath>

#include "audio/accents.hpp"
#include "behavior/deferred_audio.hpp"
#include "formats/sound/audio_builder.hpp"
#include "speech/text/words.hpp"
#include "speech/timing/estimate.hpp"
#include "speech/visemes.hpp"
#include "voice/embedded_voice.hpp"
#include "voice/flite_phrase.hpp"

namespace gestura::impl::inline voice {
namespace {

/// flite's time and memory grow faster than its input, and other threads wait for each phrase, so a longer
/// sentence is spoken in several.
constexpr std::size_t kMostWords = 60;
constexpr Seconds kLongestPhrase = 30;

/// Short phrases are deferred together up to this length, so that most lines are one sound.
constexpr Seconds kLongestGroup = 10;

bool isLatin(const Word& word) {
  const char32_t first = codePointAt(word.text, 0).code;
  return first < 0x250 || first == U'€' || (first >= U'⅐' && first <= U'⅞');
}

Seconds secondsIn(std::size_t samples) { return static_cast<double>(samples) / kFliteRate; }

/// Its place is in samples from the start of the first phrase.
struct SpokenPhrase {
  FliteSpeaker speaker;
  std::vector<FliteToken> tokens;
  std::size_t start = 0;
  std::size_t end = 0;
  std::vector<Syllable> syllables;  ///< In seconds from there.
};

/// What a listener would hear, known before there is any sound. The voice keeps one level.
Syllable syllableOf(const FliteVowel& vowel, Seconds start, Seconds end) {
  return {.start = start,
          .end = end,
          .middle = (start + end) / 2,
          .level = -14,
          .pitch = 12 * std::log2(std::max(vowel.hertz, 50.0F) / 100),
          .stress = vowel.stress};
}

/// Appends the words from `first` up to `last` to the phrases, and gives them their times.
void addPhrase(FliteSpeaker speaker, std::string_view text, std::size_t first, std::size_t last,
               Utterance& whole, std::vector<SpokenPhrase>& phrases) {
  SpokenPhrase phrase{speaker, tokensOf(text, whole.words, first, last),
                      phrases.empty() ? 0 : phrases.back().end};
  const std::vector<FlitePhoneme> phonemes = timePhrase(phrase.tokens, speaker);
  if (last - first > 1 && !phonemes.empty() && phonemes.back().end > kLongestPhrase) {
    addPhrase(speaker, text, first, (first + last) / 2, whole, phrases);
    return addPhrase(speaker, text, (first + last) / 2, last, whole, phrases);
  }

  if (first > 0 && !phonemes.empty()) {
    const Seconds silence = secondsIn(phrase.start) + phonemes.front().end - whole.words[first - 1].end;
    const Seconds lacking = pauseIn(gapAfter(text, whole.words, first - 1)) - silence;
    if (lacking > 0) phrase.start = phrases.back().end += static_cast<std::size_t>(lacking * kFliteRate);
  }
  const Seconds origin = secondsIn(phrase.start);
  Seconds start = origin;
  std::size_t untimed = first;
  for (const FlitePhoneme& phoneme : phonemes) {
    const Seconds end = origin + phoneme.end;
    if (phoneme.word) {
      const std::size_t index = first + *phoneme.word;
      for (; untimed <= index; ++untimed) whole.words[untimed].start = whole.words[untimed].end = start;
      whole.words[index].end = end;
      addPhoneme(phoneme.name, start, end, whole.visemes);
      if (phoneme.vowel) phrase.syllables.push_back(syllableOf(*phoneme.vowel, start, end));
    }
    start = end;
  }
  for (; untimed < last; ++untimed) whole.words[untimed].start = whole.words[untimed].end = start;
  phrase.end = std::max(phrase.start, static_cast<std::size_t>(std::ceil(start * kFliteRate)));
  phrases.push_back(std::move(phrase));
}

std::vector<SpokenPhrase> timeWords(FliteSpeaker speaker, std::string_view text, Utterance& whole) {
  std::vector<SpokenPhrase> phrases;
  for (std::size_t first = 0, i = 0; i < whole.words.size(); ++i) {
    const Break after = breakAfter(text, whole.words, i);
    const std::size_t count = i + 1 - first;
    const bool pauses = pauseIn(gapAfter(text, whole.words, i)) > 0;
    if (after == Break::Sentence || pauses ||
        count >= (after == Break::Clause ? kMostWords / 2 : kMostWords)) {
      addPhrase(speaker, text, first, i + 1, whole, phrases);
      first = i + 1;
    }
  }
  return phrases;
}

/// flite opens with a pause, which would part a mark before the first word from the start of the speech.
/// Returns the samples that it takes off.
std::size_t trimLead(Utterance& whole) {
  constexpr Seconds kLead = 0.06;
  const auto lead = static_cast<std::size_t>(std::max(0.0, whole.words.front().start - kLead) * kFliteRate);
  const auto shift = [by = secondsIn(lead)](auto& spans) {
    for (auto& span : spans) std::tie(span.start, span.end) = std::pair(span.start - by, span.end - by);
  };
  shift(whole.words);
  shift(whole.visemes);
  return lead;
}

Prosody prosodyOf(std::span<const SpokenPhrase> phrases, std::size_t lead, std::span<const Word> words) {
  std::vector<Syllable> syllables;
  for (const SpokenPhrase& phrase : phrases) {
    for (Syllable syllable : phrase.syllables) {
      for (Seconds* time : {&syllable.start, &syllable.middle, &syllable.end}) *time -= secondsIn(lead);
      syllables.push_back(syllable);
    }
  }
  std::vector<Interval> stretches;
  for (const Word& word : words) addSound({word.start, word.end}, kPhrasePause, stretches);
  return phrasesOf(syllables, stretches);
}

Audio synthesise(std::span<const SpokenPhrase> phrases, std::size_t lead) {
  AudioBuilder audio(kFliteRate);
  for (const SpokenPhrase& phrase : phrases) {
    const std::vector<std::int16_t> samples =
        synthesisePhrase(phrase.tokens, phrase.end - phrase.start, phrase.speaker);
    audio.append(std::span(samples).subspan(std::clamp(lead, phrase.start, phrase.end) - phrase.start));
  }
  return audio.finish();
}

void defer(const std::vector<SpokenPhrase>& phrases, std::size_t lead, Utterance& whole) {
  const auto timeOf = [&](std::size_t sample) { return secondsIn(std::max(sample, lead) - lead); };
  for (auto first = phrases.begin(); first != phrases.end();) {
    const auto last = std::find_if(first + 1, phrases.end(), [&](const SpokenPhrase& phrase) {
      return secondsIn(phrase.end - first->start) > kLongestGroup;
    });
    whole.deferred.push_back(std::make_shared<const DeferredAudio>(
        timeOf(first->start), timeOf((last - 1)->end),
        [group = std::vector(first, last), lead] { return synthesise(group, lead); }));
    first = last;
  }
}

class FliteVoice final : public Voice {
 public:
  FliteVoice(FliteSpeaker speaker, bool defers)
      : speaker_(speaker), deferring_(defers ? nullptr : std::make_unique<FliteVoice>(speaker, true)) {}

  Utterance speak(std::string_view text) const override {
    Utterance whole{.words = splitWords(text)};
    const auto latin = static_cast<std::size_t>(std::ranges::count_if(whole.words, isLatin));
    if (2 * latin <= whole.words.size()) return estimateUtterance(text);
    const std::vector<SpokenPhrase> phrases = timeWords(speaker_, text, whole);
    const std::size_t lead = trimLead(whole);
    whole.duration = secondsIn(phrases.back().end - lead);
    giveProsody(prosodyOf(phrases, lead, whole.words), whole);
    if (!deferring_) {
      defer(phrases, lead, whole);
    } else {
      whole.audio = std::make_shared<const Audio>(synthesise(phrases, lead));
    }
    return whole;
  }

  const Voice* deferring() const override { return deferring_ ? deferring_.get() : this; }

 private:
  FliteSpeaker speaker_;
  std::unique_ptr<const FliteVoice> deferring_;  ///< Null if this one defers.
};

}  // namespace

std::shared_ptr<const Voice> embeddedVoice(std::size_t index) {
  using enum FliteSpeaker::Model;
  static constexpr std::array<FliteSpeaker, kVoiceNames.size()> kSpeakers{
      {{Slt}, {Rms}, {Slt, 1.2F}, {Awb}, {Slt, 0.85F}, {Awb, 0.85F}, {Awb, 1.15F}}};
  if (index > 0) loadSpeaker(kSpeakers[index]);
  return std::make_shared<FliteVoice>(kSpeakers[index], false);
}

}  // namespace gestura::impl::inline voice
