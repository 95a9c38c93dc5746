#include "speech/timing/narration.hpp"

#include <fmt/core.h>

#include "speech/timing/stretches.hpp"

namespace gestura::impl::inline speech {
namespace {

std::vector<Interval> stretchesOf(const Timings& timings) {
  std::vector<Interval> stretches;
  for (const TimedText& timed : timings) {
    if (stretches.empty() || timed.start - stretches.back().end >= kShortestPause)
      stretches.push_back({timed.start, timed.start + 0.01});
    stretches.back().end = std::max(stretches.back().end, timed.end);
  }
  return stretches;
}

Utterance byTimings(std::string_view text, const Narration& narration, const WarningHandler& warnings) {
  // Two unrelated texts in one language agree in up to two letters of five.
  constexpr float kUnrelated = 0.45F;
  constexpr float kDoubtful = 0.7F;
  Alignment aligned = alignText(text, *narration.timings);
  if (aligned.agreement >= kDoubtful) return std::move(aligned.utterance);
  warn(warnings, narration.timingsFile,
       fmt::format("only {:.0f}% of the text is in these timings, so the rest is estimated; check that they "
                   "belong to it",
                   100 * aligned.agreement));
  if (aligned.agreement >= kUnrelated || aligned.precision >= kDoubtful) return std::move(aligned.utterance);
  return fitToStretches(text, stretchesOf(*narration.timings));
}

Utterance byAudio(std::string_view text, const Narration& narration, const WarningHandler& warnings) {
  std::vector<Interval> stretches = findStretches(*narration.audio);
  warn(warnings, narration.audioFile,
       stretches.empty() ? "the audio is silent, so the words are estimated over its whole length"
                         : "without timings, the words are estimated from its stretches of speech; give word "
                           "timings (--words) for exact ones");
  if (stretches.empty()) stretches.push_back({0, narration.audio->duration()});
  return fitToStretches(text, stretches);
}

}  // namespace

Utterance timeNarration(std::string_view text, const Narration& narration, const WarningHandler& warnings) {
  Utterance utterance =
      narration.timings ? byTimings(text, narration, warnings) : byAudio(text, narration, warnings);
  if (!narration.audio) return utterance;
  constexpr Seconds kOverrun = 0.5;
  const Seconds length = narration.audio->duration();
  if (utterance.duration > length + kOverrun) {
    warn(warnings, narration.audioFile,
         fmt::format("the audio ends at {:.1f} s and the words at {:.1f} s; check that they belong together",
                     length, utterance.duration));
  }
  utterance.duration = std::max(utterance.duration, length);
  utterance.audio = narration.audio;
  return utterance;
}

}  // namespace gestura::impl::inline speech
