#include "api/conversation.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/limits.hpp"
#include "speech/timing/estimate.hpp"
#include "speech/timing/excerpt.hpp"

namespace gestura::impl {
namespace {

constexpr Seconds kPoisedStroke = 0.15;  ///< The least time to a stroke from its ready pose.
constexpr Seconds kRaising = 0.55;
constexpr Seconds kPatience = 2.5;  ///< How long raised hands wait for audio.

/// Keeps the hands up after a sentence's last gesture, for the next sentence to take over.
void holdOver(std::vector<Accent>& accents, const Utterance& utterance) {
  constexpr Seconds kIntoNextSentence = 0.7;
  constexpr Seconds kLongestHold = 2.4;
  const auto last = std::find_if(accents.rbegin(), accents.rend(), std::mem_fn(&Accent::gesture));
  if (last == accents.rend()) return;
  const Seconds needed =
      utterance.duration + kIntoNextSentence - utterance.words[last->word].start - last->footprint.tail;
  Seconds& hold = std::get<GestureBehavior>(last->behavior.action).postStrokeHold;
  if (needed <= kLongestHold) hold = std::max(hold, needed);
}

}  // namespace

Conversation::Conversation(std::shared_ptr<CharacterState> character, const SpeechOptions& options)
    : character_(std::move(character)), options_(options) {
  updateWriter();
}

void Conversation::updateWriter() {
  const Performer& performer = character_->performer;
  if (writer_ && writer_->packs() == performer.repertoire().packs()) return;
  writer_ =
      std::make_shared<const Scriptwriter>(performer.repertoire().packs(), performer.settings(), options_);
}

Conversation::Queued* Conversation::find(std::uint64_t sentence) {
  if (sentence == 0 || sentence > lastSentence_)
    throw Error(fmt::format("there is no sentence {}; use an id that push() or finish() returned", sentence));
  return queue_.empty() || sentence < queue_.front().id ? nullptr : &queue_[sentence - queue_.front().id];
}

void Conversation::enqueue(std::string_view text, std::vector<Sentence>& sentences) {
  updateWriter();
  Line line =
      writer_->read(text, {}, queue_.empty() || queue_.back().accents ? nullptr : &queue_.back().line);
  Utterance estimate = estimateUtterance(line.spoken);
  if (estimate.words.empty() && line.forService == line.spoken) return;
  sentences.push_back({++lastSentence_, line.forService});
  queue_.push_back(
      {.id = lastSentence_, .writer = writer_, .line = std::move(line), .heard = std::move(estimate)});
}

std::vector<Sentence> Conversation::push(std::string_view text) {
  kWaitingLimit.check(queue_.size(), {}, "the stream");
  kTextSizeLimit.check(text.size(), {});
  turnOpen_ = true;
  std::vector<Sentence> sentences;
  for (const std::string& sentence : splitter_.push(text)) enqueue(sentence, sentences);
  if (!sentences.empty()) updatePoise();
  return sentences;
}

std::vector<Sentence> Conversation::finish() {
  turnOpen_ = false;
  std::vector<Sentence> sentences;
  enqueue(splitter_.finish(), sentences);
  if (run_ && queue_.size() == 1 && now() < run_->start + run_->utterance->duration)
    send(blockOfRun(false), run_->block, false);
  updatePoise();
  return sentences;
}

void Conversation::changeTimings(std::uint64_t sentence,
                                 const std::function<void(Timings&, const WarningHandler&)>& change) {
  Queued* queued = find(sentence);
  if (queued == nullptr) return;
  const std::size_t known = queued->timings.size();
  kSentenceTimingLimit.check(known, {});
  change(queued->timings, options_.onWarning);
  if (queued->timings.size() == known) return;
  queued->heard = alignText(queued->line.spoken, queued->timings, true).utterance;
  if (run_ && queued == &queue_.front()) return start(sentence, now() - run_->origin);
  updatePoise();
}

void Conversation::start(std::uint64_t sentence, Seconds position) {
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
    if (find(sentence) == nullptr) return;
    while (queue_.front().id < sentence) queue_.pop_front();
    beginRun(position);
  }
  updatePoise();
}

void Conversation::pause() {
  if (!run_) return;
  paused_ = true;
  stopRun();
  updatePoise();
}

void Conversation::resume() {
  if (paused_) start(queue_.front().id, queue_.front().position);
}

void Conversation::end() {
  if (!run_ && !paused_) return;
  const std::uint64_t sentence = queue_.front().id;
  paused_ = false;
  stopRun();
  if (find(sentence) != nullptr) queue_.pop_front();
  updatePoise();
}

std::string Conversation::interrupt() {
  std::string lastWord;
  if (run_ || paused_) {
    const Queued& sentence = queue_.front();
    const std::size_t begun = wordsBegun(sentence.heard, run_ ? now() - run_->origin : sentence.position);
    if (begun > 0) lastWord = sentence.heard.words[begun - 1].text;
  }
  queue_.clear();
  splitter_.finish();
  run_.reset();
  poise_.reset();
  paused_ = turnOpen_ = false;
  character_->performer.interrupt(now());
  return lastWord;
}

std::vector<Accent> Conversation::accentsOf(const Queued& sentence, std::size_t wordCount) const {
  Momentum momentum = momentum_;
  std::vector<Accent> accents = sentence.accents
                                    ? *sentence.accents
                                    : sentence.writer->direct(sentence.line, sentence.heard.words,
                                                              kPoisedStroke, sentence.id, momentum);
  std::erase_if(accents, [&](const Accent& accent) {
    return accent.word < sentence.firstWord || accent.word >= sentence.firstWord + wordCount;
  });
  for (Accent& accent : accents) accent.word -= sentence.firstWord;
  return accents;
}

void Conversation::beginRun(Seconds position) {
  if (poise_ && (poise_->sentence != queue_.front().id || now() >= poise_->usableUntil)) dropPoise();
  if (queue_.empty()) return;
  Queued& sentence = queue_.front();
  if (!sentence.accents)
    sentence.accents =
        sentence.writer->direct(sentence.line, sentence.heard.words, kPoisedStroke, sentence.id, momentum_);
  // A word that a stall has cut in two belongs to the run before. One that a late report has, to this one.
  if (position != sentence.position) {
    const auto over = std::ranges::partition_point(sentence.heard.words,
                                                   [&](const Word& word) { return word.end <= position; });
    sentence.firstWord = static_cast<std::size_t>(over - sentence.heard.words.begin());
  }
  sentence.position = position;
  const std::optional<Poise> poise = std::exchange(poise_, std::nullopt);
  const bool handsUp = poise && (paused_ || now() - poise->block.start > kRaising / 2);
  paused_ = false;
  run_ = {poise ? poise->block : newBlock(sentence.id), now(), now() - position,
          handsUp ? kPoisedStroke : kQuickestStroke};
  character_->performer.attend(Attention::Idle, now());
  send(blockOfRun(false), run_->block, !poise);
}

Block Conversation::blockOfRun(bool stopping) {
  const Queued& sentence = queue_.front();
  const Seconds elapsed = now() - run_->start;
  run_->utterance = std::make_shared<const Utterance>(
      excerptOf(sentence.heard, {sentence.firstWord, run_->origin - run_->start, elapsed, stopping},
                run_->utterance.get()));
  std::vector<Accent> accents = accentsOf(sentence, run_->utterance->words.size());
  if (turnOpen_ || queue_.size() > 1) holdOver(accents, *run_->utterance);
  return blockOf(sentence.line.spoken, run_->utterance, accents,
                 {run_->start - run_->block.start, run_->notBefore});
}

void Conversation::stopRun() {
  if (!run_) return;
  const bool speaking = now() < run_->start + run_->utterance->duration;
  std::optional<Block> block = speaking ? std::optional(blockOfRun(true)) : std::nullopt;
  const Run run = *std::exchange(run_, std::nullopt);
  Queued& sentence = queue_.front();
  sentence.position = now() - run.origin;
  sentence.firstWord = wordsBegun(sentence.heard, sentence.position);
  if (block) send(std::move(*block), run.block, false);
}

void Conversation::updatePoise() {
  constexpr Seconds kWorthRaising = 0.9;
  const std::size_t place = run_ ? 1 : 0;
  if (queue_.size() <= place) return dropPoise();
  const Queued& next = queue_[place];
  const std::vector<Accent> accents = accentsOf(next, next.heard.words.size());
  const auto first = std::ranges::find_if(accents, &Accent::gesture);
  const bool soon = first != accents.end() &&
                    next.heard.words[next.firstWord + first->word].start < next.position + kWorthRaising;
  if (!soon) return dropPoise();
  if (poise_ && poise_->sentence != next.id) {
    dropPoise();
    return updatePoise();
  }
  if (poise_ && (poise_->strikes || now() >= poise_->usableUntil)) return;

  const bool isNew = !poise_;
  if (isNew) poise_ = {newBlock(next.id), next.id};
  const Seconds origin = poise_->block.start;
  const Seconds due = run_ ? std::max(run_->start + run_->utterance->duration, now()) : now();
  poise_->usableUntil = due + kPatience;
  Block block =
      poiseOf(poise_->block.id, *first, std::max(due - origin, kRaising), poise_->usableUntil - origin);

  // An arm that is about to strike cannot get back to its ready pose and out again within a short stall. It
  // slows down instead, and holds the stroke for its word. After a longer stall it strikes anew.
  constexpr Seconds kImminent = 0.4;
  constexpr Seconds kSlowing = 0.2;
  const Seconds toStroke = slotOn(next.heard.words[next.firstWord + first->word], {}, 0).best - next.position;
  if (paused_ && isNew && toStroke < kImminent) {
    poise_->strikes = true;
    poise_->usableUntil = now() + 2 * kSlowing;
    block = lingeringStroke(*first, toStroke + kSlowing);
  }
  send(std::move(block), poise_->block, isNew);
}

void Conversation::dropPoise() {
  if (const std::optional<Poise> poise = std::exchange(poise_, std::nullopt)) send({}, poise->block, false);
}

Conversation::Sent Conversation::newBlock(std::uint64_t sentence) {
  return {fmt::format("sentence{}_{}", sentence, ++lastBlock_), now()};
}

void Conversation::send(Block block, const Sent& sent, bool isNew) {
  Performer& performer = character_->performer;
  block.id = sent.id;
  if (!isNew) return performer.revise(std::move(block), now());
  performer.expire(now());
  performer.perform(std::move(block), now());
}

}  // namespace gestura::impl
