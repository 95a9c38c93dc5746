#include "speech/timing/narration.hpp"

#include <fmt/core.h>

#include "audio/stretches.hpp"
#include "core/text.hpp"
#include "speech/text/language.hpp"
#include "speech/text/words.hpp"
#include "speech/timing/estimate.hpp"
#include "speech/timing/heard_recording.hpp"
#include "speech/timing/stretches.hpp"

namespace gestura::impl::inline speech {
namespace {

std::vector<Interval> stretchesOf(const Timings& timings) {
  std::vector<Interval> stretches;
  for (const TimedText& timed : timings) {
    if (timed.viseme != Viseme::Sil)
      addSound({timed.start, std::max(timed.end, timed.start + 0.01)}, kShortestPause, stretches);
  }
  return stretches;
}

Utterance byTimings(std::string_view text, const Narration& narration, const WarningHandler& warnings) {
  // Two unrelated texts in one language agree in up to two letters of five.
  constexpr float kUnrelated = 0.45F;
  constexpr float kDoubtful = 0.7F;
  Alignment aligned = alignText(text, *narration.timings);
  if (aligned.agreement >= kDoubtful) return std::move(aligned.utterance);
  const auto isViseme = [](const TimedText& timed) { return timed.viseme.has_value(); };
  if (aligned.utterance.hasGivenVisemes && std::ranges::all_of(*narration.timings, isViseme)) {
    aligned.utterance.words = fitToStretches(text, stretchesOf(*narration.timings)).words;
    aligned.utterance.duration = aligned.utterance.visemes.back().end;
    return std::move(aligned.utterance);
  }
  warn(warnings, narration.timingsFile,
       fmt::format("only {:.0f}% of the text is in these timings, so the rest is estimated; check that they "
                   "belong to it",
                   100 * aligned.agreement));
  if (aligned.agreement >= kUnrelated || aligned.precision >= kDoubtful) return std::move(aligned.utterance);
  const std::vector<Interval> stretches = stretchesOf(*narration.timings);
  return stretches.empty() ? std::move(aligned.utterance) : fitToStretches(text, stretches);
}

}  // namespace

Utterance hearNarration(std::string_view text, const Narration& narration, std::optional<Utterance> timed,
                        const WarningHandler& warnings) {
  // Spelling serves any language fairly, and another language's pronunciations serve it badly.
  const bool isKnown =
      narration.aligner != nullptr &&
      narration.aligner->language() == (narration.language.empty() ? languageOf(text) : narration.language);
  const HeardRecording recording(text, narration.audio, isKnown ? narration.aligner : nullptr);
  const Seconds length = narration.audio->duration();
  const bool isTimed = timed.has_value();
  Utterance utterance = isTimed ? *std::move(timed) : estimateUtterance(text);
  if (!recording.hasSpeech() && !isTimed) {
    warn(warnings, narration.audioFile,
         utterance.words.empty()
             ? "no speech is heard in the audio"
             : "no speech is heard in the audio, so the words are estimated over its whole length");
    spreadWords(utterance.words, 0, length);
    utterance = utteranceOf(std::move(utterance.words));
  } else if (!isTimed) {
    utterance = utteranceOf(recording.findWords());
  } else if (recording.hasSpeech() && narration.timings && areCoarse(*narration.timings)) {
    utterance = utteranceOf(recording.findWords(utterance.words));
  }
  constexpr Seconds kOverrun = 0.5;
  if (utterance.duration > length + kOverrun) {
    warn(warnings, narration.audioFile,
         fmt::format("the audio ends at {:.1f} s and the words at {:.1f} s; check that they belong together",
                     length, utterance.duration));
  }
  recording.complete(utterance);
  return utterance;
}

/// Never inlined, so that bindings/wasm/split.mjs can set it aside.
[[gnu::noinline, gnu::used]] Utterance timeNarration(std::string_view text, const Narration& narration,
                                                     const WarningHandler& warnings) {
  std::optional<Utterance> timed;
  if (narration.timings) timed = byTimings(text, narration, warnings);
  return narration.audio ? hearNarration(text, narration, std::move(timed), warnings)
                         : std::move(timed).value();
}

}  // namespace gestura::impl::inline speech
