#include "api/speech_stream_state.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/limits.hpp"
#include "speech/timing/estimate.hpp"
#include "speech/timing/excerpt.hpp"

namespace gestura::impl {
namespace {

constexpr Seconds kLongestWait = 2.5;  ///< How long raised hands wait for audio.

/// Keeps the hands up after a sentence's last gesture, for the next sentence to take over.
void holdLastGesture(std::vector<WordBehavior>& behaviors, const Utterance& utterance,
                     const Spacing& spacing) {
  constexpr Seconds kIntoNextSentence = 0.7;
  constexpr Seconds kLongestHold = 2.4;
  const auto last = std::find_if(behaviors.rbegin(), behaviors.rend(), std::mem_fn(&WordBehavior::gesture));
  if (last == behaviors.rend()) return;
  const Word& word = utterance.words[last->word];
  const auto gesture = spacing.windowOf(*last->gesture(), word).gesture;
  const Seconds tail = gesture ? gesture->sync[kStrokeEnd] - gesture->sync[kStroke] : 0;
  const Seconds needed = utterance.duration + kIntoNextSentence - word.start - tail;
  Seconds& hold = std::get<GestureBehavior>(last->behavior.action).postStrokeHold;
  if (needed <= kLongestHold) hold = std::max(hold, needed);
}

}  // namespace

SpeechStreamState::SpeechStreamState(std::shared_ptr<CharacterState> character, const SpeechOptions& options)
    : character_(std::move(character)), options_(options) {
  updateAnnotator();
  reader_ = annotator_->reader();
}

Spacing SpeechStreamState::spacing(Onset onset) const {
  return {character_->performer.repertoire(), character_->performer.settings().plan, onset};
}

void SpeechStreamState::updateAnnotator() {
  const Performer& performer = character_->performer;
  if (annotator_ && annotator_->packs() == performer.repertoire().packs()) return;
  annotator_ =
      std::make_shared<const TextAnnotator>(performer.repertoire().packs(), performer.settings(), options_);
}

SpeechStreamState::Queued* SpeechStreamState::find(std::uint64_t sentence) {
  if (sentence == 0 || sentence > lastSentence_)
    throw Error(fmt::format("there is no sentence {}; use an id that push() or finish() returned", sentence));
  return queue_.empty() || sentence < queue_.front().id ? nullptr : &queue_[sentence - queue_.front().id];
}

bool SpeechStreamState::addToLastWord(const std::vector<Tag>& tags) {
  constexpr Seconds kNotice = 0.5;
  if (queue_.empty() || queue_.back().heard.words.empty()) return false;
  Queued& last = queue_.back();
  const Seconds position = run_ && queue_.size() == 1 ? now() - run_->origin : last.position;
  if (last.behaviors && position + kNotice > last.heard.words.back().start) return false;
  const auto known = std::ssize(last.line.tagged);
  annotator_->addToLastWord(tags, last.line);
  if (!last.behaviors) return true;
  for (const WordBehavior& added : std::span(last.line.tagged).subspan(known)) {
    std::erase_if(*last.behaviors, [&](const WordBehavior& chosen) {
      return added.gesture() != nullptr && chosen.word == added.word && chosen.gesture() != nullptr &&
             chosen.gesture()->automatic;
    });
    last.behaviors->push_back(added);
  }
  return true;
}

std::vector<Sentence> SpeechStreamState::enqueue(std::vector<TaggedText> texts) {
  updateAnnotator();
  std::vector<Sentence> sentences;
  for (TaggedText& text : texts) {
    Utterance estimate = estimateUtterance(text.spoken);
    if (estimate.words.empty()) {
      TaggedText alone{.tags = std::exchange(text.tags, {}), .script = std::move(text.script)};
      if (!alone.script.empty() || !addToLastWord(alone.tags))
        annotator_->performAlone(std::move(alone), character_->performer, now());
      if (text.forService == text.spoken) continue;
    }
    sentences.push_back({++lastSentence_, text.forService});
    queue_.push_back({.id = lastSentence_,
                      .annotator = annotator_,
                      .line = annotator_->read(std::move(text)),
                      .heard = std::move(estimate)});
  }
  return sentences;
}

std::vector<Sentence> SpeechStreamState::push(std::string_view text) {
  kWaitingLimit.check(queue_.size(), {}, "the stream");
  kTextSizeLimit.check(text.size(), {});
  turnOpen_ = true;
  std::vector<Sentence> sentences = enqueue(reader_.push(text));
  if (!sentences.empty()) updateHold();
  return sentences;
}

std::vector<Sentence> SpeechStreamState::finish() {
  turnOpen_ = false;
  std::vector<Sentence> sentences = enqueue(reader_.finish());
  if (run_ && queue_.size() == 1 && now() < run_->start + run_->utterance->duration)
    send(blockOfRun(false), run_->block, false);
  updateHold();
  return sentences;
}

void SpeechStreamState::changeTimings(std::uint64_t sentence,
                                      const std::function<void(Timings&, const WarningHandler&)>& change) {
  Queued* queued = find(sentence);
  if (queued == nullptr) return;
  const std::size_t known = queued->timings.size();
  kSentenceTimingLimit.check(known, {});
  change(queued->timings, options_.onWarning);
  if (queued->timings.size() == known) return;
  queued->heard = alignText(queued->line.spoken, queued->timings, true).utterance;
  if (run_ && queued == &queue_.front()) return start(sentence, now() - run_->origin);
  updateHold();
}

void SpeechStreamState::start(std::uint64_t sentence, Seconds position) {
  if (find(sentence) == nullptr) return;
  // A block that has ended cannot be revised, and a leap in the audio is a new beginning.
  constexpr Seconds kMostDrift = 0.25;
  const bool goesOn = run_ && queue_.front().id == sentence &&
                      now() < run_->start + run_->utterance->duration &&
                      std::abs(now() - run_->origin - position) < kMostDrift;
  if (goesOn) {
    run_->origin = now() - position;
    send(blockOfRun(false), run_->block, false);
  } else {
    stopRun();
    character_->performer.takeMouthUntil(now());
    interruptOtherLines(character_->performer, now());
    if (find(sentence) == nullptr) return;
    while (queue_.front().id < sentence) queue_.pop_front();
    beginRun(position);
  }
  updateHold();
}

void SpeechStreamState::pause() {
  if (!run_) return;
  paused_ = true;
  stopRun();
  updateHold();
}

void SpeechStreamState::resume() {
  if (paused_) start(queue_.front().id, queue_.front().position);
}

void SpeechStreamState::end(std::uint64_t ended) {
  if (ended != 0 && (find(ended) == nullptr || queue_.front().id != ended)) return;
  if (!run_ && !paused_) return;
  const std::uint64_t sentence = queue_.front().id;
  paused_ = false;
  stopRun();
  if (find(sentence) != nullptr) queue_.pop_front();
  updateHold();
}

std::string SpeechStreamState::interrupt() {
  std::string lastWord;
  if (run_ || paused_) {
    const Queued& sentence = queue_.front();
    const std::size_t begun = wordsBegun(sentence.heard, run_ ? now() - run_->origin : sentence.position);
    if (begun > 0) lastWord = sentence.heard.words[begun - 1].text;
  }
  queue_.clear();
  reader_.clear();
  run_.reset();
  hold_.reset();
  paused_ = turnOpen_ = false;
  character_->performer.interrupt(now());
  return lastWord;
}

std::vector<WordBehavior> SpeechStreamState::select(const Queued& sentence, GestureHistory& history) const {
  return sentence.annotator->select(sentence.line, sentence.heard.words, spacing(Onset::FromReady),
                                    sentence.id, history);
}

std::vector<WordBehavior> SpeechStreamState::behaviorsOf(const Queued& sentence,
                                                         std::size_t wordCount) const {
  GestureHistory history = history_;
  std::vector<WordBehavior> behaviors = sentence.behaviors ? *sentence.behaviors : select(sentence, history);
  std::erase_if(behaviors, [&](const WordBehavior& placed) {
    return placed.word < sentence.firstWord || placed.word >= sentence.firstWord + wordCount;
  });
  for (WordBehavior& placed : behaviors) placed.word -= sentence.firstWord;
  return behaviors;
}

void SpeechStreamState::beginRun(Seconds position) {
  if (hold_ && (hold_->sentence != queue_.front().id || now() >= hold_->usableUntil)) dropHold();
  if (queue_.empty()) return;
  Queued& sentence = queue_.front();
  if (!sentence.behaviors) sentence.behaviors = select(sentence, history_);
  // A word that a stall has cut in two belongs to the run before. One that a late report has, to this one.
  if (position != sentence.position) {
    const auto over = std::ranges::partition_point(sentence.heard.words,
                                                   [&](const Word& word) { return word.end <= position; });
    sentence.firstWord = static_cast<std::size_t>(over - sentence.heard.words.begin());
  }
  sentence.position = position;
  const std::optional<Hold> hold = std::exchange(hold_, std::nullopt);
  const bool handsUp = hold && (paused_ || now() > hold->halfRaised);
  paused_ = false;
  run_ = {hold ? hold->block : newBlock(sentence.id), now(), now() - position,
          handsUp ? Onset::FromReady : Onset::FromRest};
  character_->performer.attend(Attention::Idle, now());
  send(blockOfRun(false), run_->block, !hold);
}

Block SpeechStreamState::blockOfRun(bool stopping) {
  const Queued& sentence = queue_.front();
  const Seconds elapsed = now() - run_->start;
  run_->utterance = std::make_shared<const Utterance>(excerptOf(sentence.heard, sentence.firstWord,
                                                                run_->origin - run_->start, elapsed, stopping,
                                                                run_->utterance.get()));
  std::vector<WordBehavior> behaviors = behaviorsOf(sentence, run_->utterance->words.size());
  const Spacing strokes = spacing(run_->onset);
  if (turnOpen_ || queue_.size() > 1) holdLastGesture(behaviors, *run_->utterance, strokes);
  return sentence.annotator->withBeats(
      blockOf(sentence.line.spoken, run_->utterance, behaviors, strokes, run_->start - run_->block.start));
}

void SpeechStreamState::stopRun() {
  if (!run_) return;
  const bool speaking = now() < run_->start + run_->utterance->duration;
  std::optional<Block> block = speaking ? std::optional(blockOfRun(true)) : std::nullopt;
  const Run run = *std::exchange(run_, std::nullopt);
  Queued& sentence = queue_.front();
  sentence.position = now() - run.origin;
  sentence.firstWord = wordsBegun(sentence.heard, sentence.position);
  if (block) send(std::move(*block), run.block, false);
}

void SpeechStreamState::updateHold() {
  constexpr Seconds kWorthRaising = 0.9;
  const std::size_t place = run_ ? 1 : 0;
  if (queue_.size() <= place) return dropHold();
  const Queued& next = queue_[place];
  const std::vector<WordBehavior> behaviors = behaviorsOf(next, next.heard.words.size());
  const auto first = std::ranges::find_if(behaviors, &WordBehavior::gesture);
  if (first == behaviors.end()) return dropHold();
  const Word& word = next.heard.words[next.firstWord + first->word];
  if (word.start >= next.position + kWorthRaising) return dropHold();
  if (hold_ && hold_->sentence != next.id) {
    dropHold();
    return updateHold();
  }
  if (hold_ && (hold_->strikes || now() >= hold_->usableUntil)) return;

  const StrokeWindow window = spacing(Onset::Delayed).windowOf(*first->gesture(), word);
  const Seconds preparation = window.gesture ? window.gesture->sync[kReady] : 0;
  const bool isNew = !hold_;
  if (isNew) hold_ = {newBlock(next.id), next.id, now() + preparation / 2};
  const Seconds origin = hold_->block.start;
  const Seconds due = run_ ? std::max(run_->start + run_->utterance->duration, now()) : now();
  hold_->usableUntil = due + kLongestWait;
  Block block =
      holdBeforeStroke(*first, std::max(due - preparation, now()) - origin, hold_->usableUntil - origin);

  // An arm that is about to strike cannot get back to its ready pose and out again within a short stall. It
  // slows down instead, and holds the stroke for its word. After a longer stall it strikes anew.
  constexpr Seconds kImminent = 0.4;
  constexpr Seconds kSlowing = 0.2;
  const Seconds toStroke = window.best - next.position;
  if (paused_ && isNew && toStroke < kImminent) {
    hold_->strikes = true;
    hold_->usableUntil = now() + 2 * kSlowing;
    block = holdAfterStroke(*first, toStroke + kSlowing);
  }
  send(std::move(block), hold_->block, isNew);
}

void SpeechStreamState::dropHold() {
  const std::optional<Hold> hold = std::exchange(hold_, std::nullopt);
  if (hold && (hold->strikes || now() < hold->usableUntil)) send({}, hold->block, false);
}

SpeechStreamState::Sent SpeechStreamState::newBlock(std::uint64_t sentence) {
  return {fmt::format("sentence{}_{}", sentence, ++lastBlock_), now()};
}

void SpeechStreamState::send(Block block, const Sent& sent, bool isNew) {
  Performer& performer = character_->performer;
  block.id = sent.id;
  if (!isNew) return performer.revise(std::move(block), now());
  performer.expire(now());
  performer.perform(std::move(block), now());
}

}  // namespace gestura::impl
