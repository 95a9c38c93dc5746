#include "scene/line_queue.hpp"

#include <fmt/core.h>

#include "body/ik/bearing.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "speech/meaning/word_behaviors.hpp"

namespace gestura::impl::inline scene {
namespace {

constexpr Limit kQueueLimit{10'000, "lines waiting in a scene", "play or interrupt them"};
constexpr Seconds kWordless = 1.8;  ///< How long a line of tags alone holds the floor.
constexpr Seconds kYielding = 0.3;  ///< How long somebody who is cut off talks on.

/// Null unless the block was made from a text, with all else tied to its words.
const SpeechBehavior* speechOf(const Block& block) {
  if (block.behaviors.empty()) return nullptr;
  return std::get_if<SpeechBehavior>(&block.behaviors.front().action);
}

bool pinsSpeech(const Equation& equation, const Block& block) {
  return equation.subject.behavior == block.behaviors.front().id && equation.subject.point == kStart &&
         equation.subject.mark.empty() && equation.reference.behavior.empty();
}

/// An open hand goes to somebody who is named, in place of the automatic gestures around the word.
void addMentions(const Addressing& addressing, const Participant& speaker, const Party& party, Block& block) {
  constexpr Seconds kAround = 0.8;
  constexpr Seconds kBetween = 6;
  const SpeechBehavior speech = *speechOf(block);
  const Name speechId = block.behaviors.front().id;
  Seconds last = -kNever;
  for (const Addressing::Person& person : addressing.mentioned) {
    if (!speech.beats || person.time < last + kBetween) continue;
    std::vector<Name> near;
    bool isTaken = false;
    for (const Behavior& behavior : block.behaviors) {
      const auto* gesture = std::get_if<GestureBehavior>(&behavior.action);
      const Word* word = gesture != nullptr ? wordOf(block, behavior) : nullptr;
      if (word == nullptr || std::abs(word->start - person.time) > kAround) continue;
      near.push_back(behavior.id);
      isTaken |= !gesture->automatic;
    }
    if (isTaken) continue;
    last = person.time;
    const auto isNear = [&](const Name& id) { return std::ranges::count(near, id) > 0; };
    std::erase_if(block.behaviors, [&](const Behavior& behavior) { return isNear(behavior.id); });
    std::erase_if(block.equations,
                  [&](const Equation& equation) { return isNear(equation.subject.behavior); });
    const auto sideOf = [&](const std::string& name) {
      const Participant* other = party.find(name);
      return other != nullptr ? bearingOf(speaker.footing().toLocal(other->eyes)).x : 0;
    };
    const std::string* addressee = addressing.addresseeAt(person.time);
    const bool isLeft =
        sideOf(person.name) > (addressee != nullptr ? kTurnToAddressee * sideOf(*addressee) : 0);
    const std::string id = kMentionPrefix + std::to_string(person.word);
    block.behaviors.push_back({.id = id,
                               .action = GestureBehavior{.lexeme = "OFFER",
                                                         .hand = isLeft ? Hands::Left : Hands::Right,
                                                         .slack = 0.3,
                                                         .automatic = true}});
    block.equations.push_back(
        {{.behavior = id, .point = kStroke}, {.behavior = speechId, .offset = person.time + 0.1}});
  }
}

}  // namespace

Seconds LineQueue::firstWordOf(const SceneLine& line) const {
  const SpeakingTurn* turn = conversation_.lastTurn();
  const Seconds heard = turn != nullptr ? turn->heard.end : -kNever;
  // A line that has been given out may have been stopped since.
  const bool isOwn =
      last_ && (!waiting_.empty() || !last_->utterance || std::abs(heard - last_->heard.end) < 0.5);
  const Seconds end = isOwn ? last_->heard.end : heard;
  const Seconds start = isOwn ? last_->heard.start : turn != nullptr ? turn->heard.start : -kNever;
  if (end == -kNever) return party_.now + std::max(line.pause.value_or(0), 0.0);
  if (line.pause && *line.pause < 0) return std::max(end + *line.pause, start + 0.2);
  const bool cuts =
      line.cutsIn || (isOwn && last_->breaksOff && !line.pause && last_->line.speaker != line.speaker);
  if (cuts && start <= party_.now && line.cutsIn) return party_.now;
  if (cuts) return end - (isOwn && last_->breaksOff ? 0.2 : std::min(0.3 * (end - start) + kYielding, 1.5));
  const Seconds silent = std::max(end, isOwn ? silentFrom_ : -kNever);
  if (line.pause) return std::max(silent, party_.now) + *line.pause;
  // An answer comes sooner than a new thought.
  return silent + (isOwn && last_->asks ? 0.25 : 0.4) + Random(count_).between(0, 0.25F);
}

Seconds LineQueue::nextStart(const SceneLine& line) const { return std::max(firstWordOf(line), party_.now); }

void LineQueue::cutOff(Seconds time) {
  if (last_ && last_->utterance && last_->heard.end > time) {
    // The word that has begun is finished.
    const std::vector<Word>& words = last_->utterance->words;
    const auto word = std::ranges::lower_bound(words, time - last_->origin, {}, &Word::end);
    const Seconds end = word == words.end() ? time : std::min(last_->origin + word->end, time + kYielding);
    cuts_.emplace(end, last_->line);
    last_->heard.end = end;
    mouths_[last_->line.speaker] = {end, true};
  }
  // So is speech that came straight to a character.
  for (const auto& member : party_.members()) {
    for (const Outcome& speech : member->performer->speeches(time - party_.offsetOf(*member))) {
      if (!last_ || speech.block != last_->line.block) cuts_.emplace(time, Cut{member.get(), speech.block});
    }
  }
}

Seconds LineQueue::add(SceneLine line, Seconds lead) {
  kQueueLimit.check(waiting_.size() + 1, {line.block.file}, "the line");
  const SpeechBehavior* speech = speechOf(line.block);
  const Prosody prosody = speech != nullptr ? prosodyOf(speech->text, *speech->utterance) : Prosody();
  const Interval words =
      prosody.empty() ? Interval{0, kWordless} : Interval{prosody.front().start, prosody.back().end};
  std::erase_if(line.block.equations, [&](const Equation& equation) {
    if (speech == nullptr || !pinsSpeech(equation, line.block)) return false;
    lead = std::max(lead, equation.reference.offset);
    return true;
  });
  const auto mouth = mouths_.find(line.speaker);
  const Busy busy = mouth != mouths_.end() ? mouth->second : Busy{-kNever, false};
  const Seconds origin = std::max({firstWordOf(line) - words.start, party_.now + lead, busy.until + 0.01});
  kTimeLimit.check(origin + words.end - party_.now, {line.block.file}, "the end of the line");
  if (line.cutsIn) cutOff(origin + words.start + kYielding);

  line.block.id = fmt::format("line{}", ++count_);
  line.block.character = line.speaker->name;
  silentFrom_ = last_ ? std::max(silentFrom_, last_->heard.end) : silentFrom_;
  last_ = {{line.speaker, line.block.id}, origin, {origin + words.start, origin + words.end}};
  if (speech != nullptr) {
    const std::string_view text = trimmed(speech->text);
    last_->utterance = speech->utterance;
    last_->asks = !prosody.empty() && prosody.back().isQuestion;
    last_->breaksOff = text.ends_with("--") || text.ends_with("—") || text.ends_with("–");
    mouths_[line.speaker] = {origin + speech->utterance->duration, false};
  }
  // Lines are given in their order, and none before its speaker's last has been cut off.
  const Seconds due =
      std::max({speech != nullptr ? origin - kLead : origin - 0.4, party_.now,
                busy.isCut ? busy.until : -kNever, waiting_.empty() ? -kNever : waiting_.back().due});
  waiting_.push_back({std::move(line), due, origin});
  return origin;
}

const std::string* LineQueue::moodOf(const Participant& member) const {
  const auto last = std::find_if(waiting_.rbegin(), waiting_.rend(), [&](const Waiting& waiting) {
    return waiting.line.speaker == &member && !waiting.line.mood.empty();
  });
  return last != waiting_.rend() ? &last->line.mood : nullptr;
}

Seconds LineQueue::nextDue() const {
  return std::min(waiting_.empty() ? kNever : waiting_.front().due,
                  cuts_.empty() ? kNever : cuts_.begin()->first);
}

Seconds LineQueue::end() const {
  const SpeakingTurn* turn = conversation_.lastTurn();
  const bool isOwn = last_ && (!waiting_.empty() || !last_->utterance);
  return std::max({party_.now, turn != nullptr ? turn->heard.end : 0,
                   isOwn ? std::max(last_->heard.end, silentFrom_) : 0});
}

void LineQueue::update() {
  while (nextDue() <= party_.now) {
    if (!cuts_.empty() && cuts_.begin()->first == nextDue()) {
      const Cut cut = cuts_.extract(cuts_.begin()).mapped();
      cut.speaker->performer->perform(Block{.interrupt = {cut.block}}, *cut.speaker->clock);
    } else {
      Waiting waiting = std::move(waiting_.front());
      waiting_.pop_front();
      give(std::move(waiting));
    }
    conversation_.update();
  }
}

void LineQueue::give(Waiting waiting) {
  SceneLine& line = waiting.line;
  const Participant& speaker = *line.speaker;
  const std::shared_ptr<Performer> performer =
      speaker.performer;  // Its feedback may take it out of the scene.
  const Seconds now = *speaker.clock;
  for (const auto& [time, cut] : cuts_) conversation_.shorten(*cut.speaker, time);
  conversation_.address(speaker, line.to, line.block.id);
  if (const SpeechBehavior* speech = speechOf(line.block)) {
    addMentions(conversation_.addressingOf(speaker, line.block.id, *speech), speaker, party_, line.block);
    line.block.equations.push_back({{.behavior = line.block.behaviors.front().id},
                                    {.offset = std::max(waiting.origin - party_.now, 0.0)}});
  }
  if (!conversation_.keepsPast) performer->expire(now);
  if (!line.mood.empty())
    performer->changeEmotion(sameIgnoringCase(line.mood, "neutral") ? "" : line.mood, now);
  performer->perform(std::move(line.block), now);
}

void LineQueue::clear(const Participant* member) {
  const auto isMeant = [&](const Participant* speaker) { return member == nullptr || speaker == member; };
  std::erase_if(waiting_, [&](const Waiting& waiting) { return isMeant(waiting.line.speaker); });
  std::erase_if(cuts_, [&](const auto& cut) { return isMeant(cut.second.speaker); });
  std::erase_if(mouths_, [&](const auto& mouth) { return isMeant(mouth.first); });
  if (member == nullptr) silentFrom_ = -kNever;
  if (!last_ || !isMeant(last_->line.speaker)) return;
  last_.reset();
  if (!waiting_.empty()) last_ = {{}, silentFrom_, {silentFrom_, silentFrom_}};
}

}  // namespace gestura::impl::inline scene
