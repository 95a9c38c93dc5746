#include "api/voice/live_transcript.hpp"

#include <fmt/core.h>

#include "core/limits.hpp"
#include "speech/text/words.hpp"
#include "speech/timing/estimate.hpp"
#include "speech/timing/heard_recording.hpp"

namespace gestura::impl {
namespace {

constexpr Seconds kMostLag = 3;  // Of a transcript behind its sound.

}  // namespace

void LiveTranscript::setLastLine(const TaggedLine& line, bool isWhole, Seconds arrival,
                                 const Performer& performer) {
  const std::vector<Word> words = estimateWords(line.spoken);
  text_.replace(wholeText_, text_.npos, line.spoken);
  const std::size_t known = words_.size();
  words_.resize(whole_ + words.size());
  for (std::size_t* count : {&timed_, &settled_, &placed_, &performed_, &taken_})
    *count = std::min(*count, words_.size());
  for (std::size_t i = 0; i < words.size(); ++i) {
    Entry& entry = words_[whole_ + i];
    if (whole_ + i >= known) entry.arrival = arrival;
    entry.word.text = words[i].text;
    entry.word.offset = wholeText_ + words[i].offset;
    entry.shaped = shapedWord(words[i].text);
    entry.shaped.followsBreak = i == 0 || breakAfter(line.spoken, words, i - 1) != Break::None;
    entry.usualStep = i > 0 ? words[i].start - words[i - 1].start : 0.8;
    entry.behaviors.clear();
  }
  GestureHistory trial = history_;
  const Spacing spacing(performer.repertoire(), performer.settings().plan, Onset::Delayed);
  for (WordBehavior& placed : annotator_->select(line, words, spacing, whole_, isWhole ? history_ : trial)) {
    if (placed.word < words.size()) words_[whole_ + placed.word].behaviors.push_back(std::move(placed));
  }
  if (!isWhole) return;
  if (!isUnspaced(codePointAt(words.back().text, 0).code)) text_ += ' ';
  std::tie(whole_, wholeText_) = std::pair(words_.size(), text_.size());
}

void LiveTranscript::addWhole(std::vector<TaggedText> texts, Seconds arrival, Performer& performer,
                              Seconds now) {
  for (TaggedText& text : texts) {
    if (!splitWords(text.spoken).empty()) {
      setLastLine(annotator_->read(std::move(text)), true, arrival, performer);
      continue;
    }
    setLastLine({}, false, arrival, performer);
    if (text.script.empty() && performed_ < words_.size()) {
      TaggedLine last{words_.back().word.text};
      annotator_->addToLastWord(std::move(text.tags), last);
      std::ranges::move(last.tagged, std::back_inserter(words_.back().behaviors));
    } else {
      annotator_->performAlone(std::move(text), performer, now);
    }
  }
}

void LiveTranscript::push(std::string_view text, const HeardTurn& turn, Performer& performer, Seconds now) {
  kTextSizeLimit.check(text_.size() + text.size(), {}, "the turn");
  const Seconds arrival = std::min(now - turn.origin, turn.end());
  addWhole(reader_.push(text), arrival, performer, now);
  setLastLine(quiet_->read(reader_.peek()), false, arrival, performer);
}

void LiveTranscript::finish(const HeardTurn& turn, Performer& performer, Seconds now) {
  addWhole(reader_.finish(), std::min(now - turn.origin, turn.end()), performer, now);
}

/// Matches the timings to the text, from the last word that they have timed so far.
void LiveTranscript::takeTimings() {
  constexpr float kTrusted = 0.7F;
  const std::pair counts(words_.size(), timings_.size());
  if (std::exchange(matched_, counts) == counts || words_.empty()) return;
  const bool areNumbered = !timings_.empty() && timings_[0].wordNumber >= 0;
  const std::size_t first = areNumbered || timed_ == 0 ? 0 : timed_ - 1;
  const Seconds from = first > 0 ? words_[first].given->start : -1;
  Timings rest;
  std::ranges::copy_if(timings_, std::back_inserter(rest), [&](const TimedText& timed) {
    return !timed.viseme && (timed.start >= from || timed.end > from);
  });
  if (rest.empty()) return;
  areTimingsCoarse_ = areTimingsCoarse_ || areCoarse(rest);
  const Alignment aligned =
      alignText(std::string_view(text_).substr(first > 0 ? words_[first].word.offset : 0), rest, true);
  // Either may be ahead of the other.
  if (std::max(aligned.agreement, aligned.precision) < kTrusted) return;
  for (std::size_t k = 0; k < aligned.timedWords && first + k < words_.size(); ++k) {
    words_[first + k].given = {aligned.utterance.words[k].start, aligned.utterance.words[k].end};
    timed_ = first + k + 1;
  }
}

/// Each is settled once its sound has begun to come, since a stall would move it on the character's clock.
void LiveTranscript::settleGiven(const HeardTurn& turn) {
  for (; settled_ < timed_ && (turn.isOver || words_[settled_].given->start < turn.end()); ++settled_) {
    Entry& entry = words_[settled_];
    std::tie(entry.word.start, entry.word.end) = std::pair(entry.given->start, entry.given->end);
    anchor_ = entry.word.end;
  }
  placed_ = settled_;
}

void LiveTranscript::align(const HeardTurn& turn, Seconds playing) {
  constexpr Seconds kMostBehind = 20;
  constexpr Seconds kSettling = 1.2;
  constexpr Seconds kBrokenOff = 3;
  if (!areTimingsCoarse_ && settled_ < timed_) {
    settleGiven(turn);
    if (settled_ < timed_) return;
  }
  anchor_ = std::max(anchor_, std::min(playing, turn.end()) - kMostBehind);
  std::vector<ShapedWord> shaped;
  const auto most = static_cast<std::size_t>(20 + 10 * (turn.end() - anchor_));
  for (std::size_t i = settled_; i < words_.size() && shaped.size() < most; ++i)
    shaped.push_back(words_[i].shaped);
  const std::size_t first = turn.indexAt(anchor_);
  const Seconds start = turn.positionOf(first);
  // Words that came together may have been said long before, all but the last.
  Seconds lag = 0;
  for (std::size_t k = shaped.size(); k-- > 0;) {
    const Entry& entry = words_[settled_ + k];
    lag = k + 1 < shaped.size() && (&entry)[1].arrival == entry.arrival ? lag + 2 * (&entry)[1].usualStep
                                                                        : kMostLag;
    shaped[k].earliest = entry.arrival - lag - start;
    if (entry.given)
      std::tie(shaped[k].earliest, shaped[k].latest) =
          std::pair(entry.given->start - kCoarseLeeway - start, entry.given->end + kCoarseLeeway - start);
  }
  const std::size_t last = turn.indexAt(std::max(anchor_, playing) + 10 + static_cast<double>(shaped.size()));
  const auto spans =
      alignShapes(std::span(turn.frames).subspan(first, last - first), shaped, Leftover::WordsOrSound);
  placed_ = settled_ + spans.size();
  for (std::size_t k = 0; k < spans.size(); ++k) {
    Word& word = words_[settled_ + k].word;
    std::tie(word.start, word.end) = std::pair(start + spans[k].front().start, start + spans[k].back().end);
  }
  const std::span recent = std::span(turn.frames).subspan(turn.indexAt(turn.end() - kBrokenOff));
  const bool isSilent =
      startOfFrame(recent.size() + 1) > kBrokenOff && std::ranges::none_of(recent, &HeardFrame::isSpeech);
  while (settled_ < placed_ && (turn.isOver || isSilent || settled_ + 2 < placed_) &&
         (turn.isOver || words_[settled_].word.end < turn.end() - kSettling))
    anchor_ = words_[settled_++].word.end;
  // A reply that was broken off leaves words that will never be said.
  while (isSilent && placed_ > 0 && settled_ == placed_ && placed_ < words_.size() &&
         words_[placed_].arrival < turn.end() - kBrokenOff) {
    Entry& unsaid = words_[placed_];
    unsaid.word = {.offset = unsaid.word.offset, .start = anchor_, .end = anchor_};
    unsaid.behaviors.clear();
    settled_ = ++placed_;
  }
}

void LiveTranscript::perform(const HeardTurn& turn, Performer& performer, Seconds now) {
  constexpr Seconds kPreparation = 1;
  constexpr Seconds kSoonest = 0.35;
  const Seconds playing = now - turn.origin;
  const std::span recent = std::span(turn.frames).subspan(turn.indexAt(turn.end() - 0.25));
  const bool isSpeaking = std::ranges::any_of(recent, &HeardFrame::isSpeech);
  const bool isPlaying = turn.end() > std::max(playing - 0.25, 0.0);
  Seconds position = placed_ > 0 ? words_[placed_ - 1].word.start : turn.end();
  for (std::size_t i = std::min(performed_, placed_); i < words_.size(); ++i) {
    const Entry& entry = words_[i];
    const bool isGiven = i < timed_ && !areTimingsCoarse_;
    position = i < placed_ ? entry.word.start
               : isGiven   ? entry.given->start
                           : std::max(position + entry.usualStep, turn.end());
    if (i < performed_) continue;
    if (i >= settled_ &&
        (position > playing + kPreparation || (i >= placed_ && !(isGiven ? isPlaying : isSpeaking))))
      return;
    performed_ = i + 1;
    for (const WordBehavior& placed : entry.behaviors) {
      const GestureBehavior* gesture = placed.gesture();
      const bool isKept = gesture != nullptr && !gesture->automatic;
      const Seconds stroke = std::max(position + 0.1, playing + kSoonest);
      if (stroke > position + (isKept ? 1.2 : 0.5) ||
          (gesture != nullptr && !isKept && stroke < lastStroke_ + 0.7))
        continue;
      if (gesture != nullptr) lastStroke_ = stroke;
      Block block = blockAt(placed, stroke - playing);
      block.id =
          blocks_.emplace_back(fmt::format("voice{}", -performer.newTrackId()), turn.origin + stroke).first;
      performer.expire(now);
      performer.perform(std::move(block), now);
    }
  }
}

void LiveTranscript::follow(const HeardTurn& turn, Performer& performer, Seconds now) {
  constexpr Seconds kLongestEnding = 3;
  std::erase_if(blocks_, [&](const auto& block) { return block.second + kLongestEnding < now; });
  takeTimings();
  align(turn, now - turn.origin);
  perform(turn, performer, now);
}

void LiveTranscript::stop(Performer& performer, Seconds now) {
  Block block;
  for (const auto& [id, stroke] : std::exchange(blocks_, {})) {
    if (stroke > now) block.interrupt.emplace_back(id);
  }
  if (!block.interrupt.empty()) performer.perform(std::move(block), now);
}

std::vector<gestura::TimedText> LiveTranscript::takeWords(Seconds position) {
  std::vector<gestura::TimedText> begun;
  for (; taken_ < placed_ && words_[taken_].word.start <= position; ++taken_) {
    if (const Word& word = words_[taken_].word; !word.text.empty())
      begun.push_back({word.text, word.start, word.end});
  }
  return begun;
}

std::string LiveTranscript::textUntil(Seconds position) const {
  std::size_t end = 0;
  for (std::size_t i = 0; i < placed_ && words_[i].word.start < position; ++i) {
    if (!words_[i].word.text.empty()) end = words_[i].word.offset + words_[i].word.text.size();
  }
  std::string text = text_.substr(0, end == 0 ? 0 : text_.find_first_not_of(".,!?;:", end));
  for (std::size_t at = text.rfind(kPauseMark); at != text.npos; at = text.rfind(kPauseMark, at))
    text.erase(at, kPauseMark.size());
  return text;
}

}  // namespace gestura::impl
