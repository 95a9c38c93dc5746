#include "speech/timing/heard_recording.hpp"

#include "audio/accents.hpp"
#include "audio/mouth.hpp"
#include "core/text.hpp"
#include "speech/text/words.hpp"
#include "speech/timing/align.hpp"
#include "speech/timing/estimate.hpp"
#include "speech/timing/stretches.hpp"
#include "speech/visemes.hpp"

namespace gestura::impl::inline speech {
namespace {

constexpr float kRhythmOnly = 0.7F;

/// One past the last word of a piece that begins with `first`. It ends at the best pause within 8 to 20 s.
std::size_t endOfPiece(std::span<const Word> words, std::size_t first) {
  const Seconds start = words[first].start;
  if (words.back().end < start + 25) return words.size();
  std::size_t best = first + 1;
  Seconds longest = -1;
  for (std::size_t i = best; i < words.size() && words[i - 1].end < start + 20; ++i) {
    const Seconds pause = words[i].start - words[i - 1].end + (words[i].start > start + 8 ? 0.5 : 0);
    if (pause >= longest) std::tie(longest, best) = std::pair(pause, i);
  }
  return best;
}

std::vector<float> excerptAt16k(const Audio& audio, Seconds from, Seconds to) {
  const auto sampleAt = [&](Seconds time) {
    return std::min(static_cast<std::size_t>(time * audio.rate), audio.size());
  };
  Resampler resampler(audio.rate);
  std::vector<float> sound;
  inFloats(audio, sampleAt(from), sampleAt(to),
           [&](std::span<const float> chunk) { resampler.push(chunk, sound); });
  return sound;
}

bool isClear(const HeardFrame& frame) { return frame.isSpeech() && frame.loudness >= -12; }

/// False for sound with next to no consonants: a creature's voice, a hum or a tone.
bool isArticulate(std::span<const HeardFrame> frames) {
  const auto isRough = [](const HeardFrame& frame) {
    return isClear(frame) && frame.pitch.periodicity < 0.9F;
  };
  return 20 * std::ranges::count_if(frames, isRough) >= std::ranges::count_if(frames, isClear);
}

/// Whether its spelling says little of its sound, or there is none.
bool isUnreadable(std::span<const ShapedWord> text) {
  return 2 * std::ranges::count(text, kRhythmOnly, &ShapedWord::doubt) >= std::ssize(text);
}

}  // namespace

ShapedWord shapedWord(std::string_view word, const Pronunciation& pronunciation) {
  std::vector<VisemeSpan> spans;
  for (const std::string& phoneme : pronunciation) addPhoneme(phoneme, 0, 1, spans);
  ShapedWord shaped{.doubt = 0.03F};
  for (const VisemeSpan& span : spans) shaped.shapes.push_back(span.viseme);
  if (!spans.empty()) return shaped;
  const bool saysLittle = isUnspaced(codePointAt(word, 0).code) || std::ranges::any_of(word, isDigit);
  shaped = {spelledShapes(word), saysLittle ? kRhythmOnly : 0.12F};
  if (shaped.shapes.empty()) shaped.shapes = {Viseme::E};
  return shaped;
}

HeardRecording::HeardRecording(std::string_view text, std::shared_ptr<const Audio> audio,
                               const Aligner* aligner)
    : text_(text),
      audio_(std::move(audio)),
      aligner_(aligner),
      frames_(listenTo(*audio_)),
      prosody_(hearProsody(frames_)) {
  const std::vector<Word> words = splitWords(text);
  if (aligner != nullptr && hasSpeech()) pronunciations_ = aligner->pronounce(text, words);
  for (std::size_t i = 0; i < words.size(); ++i) {
    shaped_.push_back(
        shapedWord(words[i].text, pronunciations_.empty() ? Pronunciation() : pronunciations_[i]));
    shaped_[i].followsBreak = i == 0 || breakAfter(text, words, i - 1) != Break::None;
  }
}

std::vector<Word> HeardRecording::findWords(std::span<const Word> rough) const {
  if (isUnreadable(shaped_) || !isArticulate(frames_)) {
    if (!rough.empty()) return {rough.begin(), rough.end()};
    if (const std::vector<Interval> stretches = stretchesOf(frames_, isClear); !stretches.empty())
      return fitToStretches(text_, stretches).words;
  }
  std::vector<ShapedWord> shaped = shaped_;
  for (std::size_t i = 0; i < rough.size(); ++i)
    std::tie(shaped[i].earliest, shaped[i].latest) =
        std::pair(rough[i].start - kCoarseLeeway, rough[i].end + kCoarseLeeway);
  const std::vector<std::vector<VisemeSpan>> spans = alignShapes(frames_, shaped, Leftover::Nothing);
  std::vector<Word> words = estimateWords(text_);
  if (spans.size() < words.size()) {
    // The sound is too short for the text. Its last words follow at their own pace.
    const std::span rest = std::span(words).subspan(spans.size());
    spreadWords(rest, audio_->duration(), audio_->duration() + rest.back().end - rest.front().start);
  }
  for (std::size_t i = 0; i < spans.size(); ++i)
    std::tie(words[i].start, words[i].end) = std::pair(spans[i].front().start, spans[i].back().end);
  if (!pronunciations_.empty() && spans.size() == words.size()) refine(words);
  return words;
}

/// The aligner is more exact, but only on short pieces, so the times so far say where to cut.
void HeardRecording::refine(std::span<Word> words) const {
  constexpr Seconds kMargin = 1;
  constexpr Seconds kLongestPiece = 60;
  Seconds cut = 0;
  for (std::size_t first = 0, last = 0; first < words.size(); first = last) {
    last = endOfPiece(words, first);
    const Seconds from = startOfFrame(frameAt(std::max(cut, words[first].start - kMargin), SIZE_MAX));
    cut = last < words.size() ? (words[last - 1].end + words[last].start) / 2 : audio_->duration();
    const Seconds to = std::min(cut, words[last - 1].end + kMargin);
    if (to <= from || to > from + kLongestPiece) continue;
    aligner_->align(excerptAt16k(*audio_, from, to), from,
                    std::span(pronunciations_).subspan(first, last - first),
                    words.subspan(first, last - first));
  }
}

std::vector<VisemeSpan> HeardRecording::visemesOf(std::span<const Word> words) const {
  std::vector<VisemeSpan> visemes;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::size_t first = frameAt(words[i].start, frames_.size());
    const std::span own = std::span(frames_).subspan(first, frameAt(words[i].end, frames_.size()) - first);
    const auto found = alignShapes(own, std::span(shaped_).subspan(i, 1), Leftover::Nothing);
    if (found.empty()) {
      std::ranges::copy(spellVisemes(words.subspan(i, 1)), std::back_inserter(visemes));
      continue;
    }
    for (VisemeSpan span : found[0]) {
      // However fast a word is said, its lips meet.
      if (span.end <= span.start && span.viseme != Viseme::PP) continue;
      const std::size_t middle = frameAt((span.start + span.end) / 2, own.size() - 1);
      if (span.viseme >= Viseme::Aa) span.size = openingOf(own[middle]);
      span.start += startOfFrame(first);
      span.end += startOfFrame(first);
      visemes.push_back(span);
    }
  }
  return visemes;
}

void HeardRecording::complete(Utterance& utterance) const {
  utterance.audio = audio_;
  utterance.duration = std::max(utterance.duration, audio_->duration());
  if (!hasSpeech()) return;
  giveProsody(prosody_, utterance);
  if (utterance.hasGivenVisemes) return;
  utterance.visemes = isUnreadable(shaped_) ? std::vector<VisemeSpan>() : visemesOf(utterance.words);
  // What the text lacks, such as a laugh or an "um", moves the mouth too.
  constexpr Seconds kClear = 0.06;
  utterance.mouth.resize(frames_.size());
  auto span = utterance.visemes.begin();
  Seconds lastEnd = -1;
  for (std::size_t i = 0; i < frames_.size(); ++i) {
    const Seconds time = startOfFrame(i);
    for (; span != utterance.visemes.end() && span->start <= time; ++span) lastEnd = span->end;
    const Seconds clear = std::min(time - lastEnd, span != utterance.visemes.end() ? span->start - time : 1);
    if (clear <= kClear) continue;
    utterance.mouth[i] = mouthAt(frames_, i);
    for (std::uint8_t& weight : utterance.mouth[i])
      weight = static_cast<std::uint8_t>(static_cast<float>(weight) * easeBetween(kClear, 2 * kClear, clear));
  }
}

}  // namespace gestura::impl::inline speech
