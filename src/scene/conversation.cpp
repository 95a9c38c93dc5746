#include "scene/conversation.hpp"

#include "body/ik/bearing.hpp"
#include "core/random.hpp"
#include "scene/reactions.hpp"
#include "speech/meaning/word_behaviors.hpp"

namespace gestura::impl::inline scene {
namespace {

/// How long after its end anything is still answered, or bears on the next turn.
constexpr Seconds kMemory = 3;

}  // namespace

std::optional<Partners::Address> Conversation::Watch::addressOf(const std::string& blockId,
                                                                const Block& block,
                                                                const Behavior& gesture) const {
  const Targets& targets = member.performer->context().targets;
  const auto* speech = std::get_if<SpeechBehavior>(&block.behaviors.front().action);
  if (speech == nullptr) {
    const std::vector<std::string> listeners = conversation.listenersOf(*this, blockId);
    const std::optional<Focus> focus = listeners.empty() ? std::nullopt : targets.find(listeners.front());
    return focus ? std::optional(Address{*focus, *focus}) : std::nullopt;
  }
  const Addressing& whom = conversation.addressingOf(member, blockId, *speech);
  const auto mention = std::ranges::find_if(whom.mentioned, [&](const Addressing::Person& person) {
    return gesture.id == kMentionPrefix + std::to_string(person.word);
  });
  const Word* word = wordOf(block, gesture);
  const bool names = mention != whom.mentioned.end();
  const std::string* addressee = whom.addresseeAt(names ? mention->time : word != nullptr ? word->start : 0);
  if (addressee == nullptr) return std::nullopt;
  const std::optional<Focus> facing = targets.find(*addressee);
  const std::optional<Focus> toward = names ? targets.find(mention->name) : facing;
  return toward && facing ? std::optional(Address{*toward, *facing}) : std::nullopt;
}

std::optional<Seconds> Conversation::Watch::timeOf(const TimeRef& ref) const {
  const Party& party = conversation.party_;
  for (const auto& other : party.members()) {
    if (other.get() == &member) continue;
    if (const std::optional<Seconds> time = other->performer->timeOf(ref))
      return *time + party.offsetOf(*other) - party.offsetOf(member);
  }
  return std::nullopt;
}

Conversation::~Conversation() {
  while (!watches_.empty()) leave(watches_.front().member);
}

Conversation::Watch& Conversation::watchOf(const Participant& member) {
  return *std::ranges::find(watches_, &member, [](const Watch& watch) { return &watch.member; });
}

void Conversation::join(const Participant& member) {
  member.performer->company().partners = &watches_.emplace_back(*this, member);
  // All that is under way is answered anew, with the newcomer among the listeners.
  for (Watch& watch : watches_) {
    watch.revision.reset();
    for (auto& [key, seen] : watch.seen) seen.span.end = -kNever;
    if (turns_.empty() || &watch.member == &member) faceSomebody(watch.member);
  }
  if (speaking() != nullptr)
    pending_.emplace(party_.now, Response{party_.now, &member, Attention::Following});
}

void Conversation::leave(const Participant& member) {
  for (const auto& [key, seen] : watchOf(member).seen) forget(seen.cause);
  std::erase_if(turns_, [&](const auto& entry) { return entry.second.speaker == &member; });
  std::erase_if(pending_, [&](const auto& entry) {
    const auto* turn = std::get_if<Response::Turn>(&entry.second.action);
    return entry.second.who == &member || (turn != nullptr && turn->name == member.name);
  });
  watches_.remove_if([&](const Watch& watch) { return &watch.member == &member; });
  Company& company = member.performer->company();
  company.partners = nullptr;
  company.streamed.clear();
  carryOut({0, &member, Response::Turn{}});
  carryOut({0, &member, Attention::Idle});
  for (Watch& watch : watches_) {
    for (auto* names : {&watch.to, &watch.line.second, &watch.lastTo}) std::erase(*names, member.name);
    const Performer& performer = *watch.member.performer;
    const Company::Faced* faced = performer.context().company->faced.inForce(*watch.member.clock);
    const std::optional<Focus> gone = performer.context().targets.find(member.name);
    if (faced == nullptr || !faced->focus || faced->focus->target != gone.value().target) continue;
    faceSomebody(watch.member);
    pending_.emplace(party_.now, Response{party_.now, &watch.member, Attention::Idle});
  }
}

/// Whoever speaks, or else stands most nearly in front of it.
void Conversation::faceSomebody(const Participant& member) {
  Response::Turn turn{"", 0.25F};
  float least = 2 * kPi;
  for (const Watch& other : watches_) {
    const float angle = std::abs(bearingOf(member.footing().toLocal(other.member.eyes)).x);
    if (&other.member != &member && angle < least - 1e-3F)
      std::tie(least, turn.name) = std::tie(angle, other.member.name);
  }
  if (const Participant* speaker = speaking(); speaker != nullptr && speaker != &member)
    turn.name = speaker->name;
  std::erase_if(pending_,
                [&](const auto& entry) { return entry.second.who == &member && entry.second.cause == 0; });
  pending_.emplace(party_.now, Response{party_.now, &member, std::move(turn)});
}

void Conversation::address(const Participant& member, std::vector<std::string> to, const std::string& block) {
  Watch& watch = watchOf(member);
  watch.analysed.reset();
  if (block.empty()) {
    watch.to = std::move(to);
  } else {
    watch.line = {block, std::move(to)};
  }
}

void Conversation::shorten(const Participant& member, Seconds time) {
  for (auto& [cause, turn] : turns_) {
    if (turn.speaker == &member && turn.heard.start < time) turn.heard.end = std::min(turn.heard.end, time);
  }
}

const SpeakingTurn* Conversation::lastTurn() const {
  const auto last =
      std::ranges::max_element(turns_, {}, [](const auto& entry) { return entry.second.heard.end; });
  return last == turns_.end() ? nullptr : &last->second;
}

const Participant* Conversation::speaking() const {
  const SpeakingTurn* latest = nullptr;
  for (const auto& [cause, turn] : turns_) {
    const Seconds end = turn.heard.end + (turn.isStreamed ? 0.25 : 0);
    if (turn.heard.start <= party_.now && party_.now < end &&
        (latest == nullptr || turn.heard.start > latest->heard.start))
      latest = &turn;
  }
  return latest != nullptr ? latest->speaker : nullptr;
}

std::vector<std::string> Conversation::listenersOf(const Watch& watch, const std::string& block) const {
  if (block == watch.line.first && !watch.line.second.empty()) return watch.line.second;
  if (!watch.to.empty()) return watch.to;
  const SpeakingTurn* last = lastTurn();
  if (last != nullptr && last->speaker != &watch.member) return {last->speaker->name};
  return last != nullptr && !watch.lastTo.empty() ? watch.lastTo
                                                  : party_.addressees(kEverybody, watch.member);
}

const Addressing& Conversation::addressingOf(const Participant& member, const std::string& block,
                                             const SpeechBehavior& speech) {
  Watch& watch = watchOf(member);
  if (watch.analysed == speech.utterance) return watch.addressing;
  watch.analysed = speech.utterance;
  watch.lastTo = listenersOf(watch, block);
  watch.addressing =
      impl::addressingOf(speech.text, speech.utterance->words, prosodyOf(speech.text, *speech.utterance),
                         watch.lastTo, party_.addressees(kEverybody, member), turnCount_);
  // Somebody who is called by name stays the addressee.
  const std::string* last = watch.addressing.addresseeAt(kNever);
  if (last != nullptr && std::ranges::count(watch.lastTo, *last) == 0) watch.lastTo = {*last};
  return watch.addressing;
}

void Conversation::update() {
  for (Watch& watch : watches_) {
    const std::uint32_t revision = watch.member.performer->revision();
    if (std::exchange(watch.revision, revision) != revision) observe(watch);
  }
  while (nextDue() <= party_.now) {
    const auto due = pending_.extract(pending_.begin());
    const Participant& who = *due.mapped().who;
    if (!keepsPast) who.performer->expire(*who.clock);
    carryOut(due.mapped());
  }
}

void Conversation::observe(Watch& watch) {
  const Seconds forgotten = *watch.member.clock - kMemory;
  for (auto& [key, seen] : watch.seen) seen.isPresent = false;
  const Records& records = watch.member.performer->records();
  for (std::size_t i = 0; i < records.size(); ++i) {
    if (records[i].sync[kEnd] > forgotten && records[i].wasSeen()) observeRecord(watch, records[i]);
  }
  std::vector<Interval>& streamed = watch.member.performer->company().streamed;
  std::erase_if(streamed, [&](Interval sound) { return sound.end < forgotten; });
  for (const Interval sound : streamed) observeStream(watch, sound);
  std::erase_if(watch.seen, [&](const auto& entry) {
    const Seen& seen = entry.second;
    // What is gone before its end was withdrawn, and what is gone after it has only been forgotten.
    if (!seen.isPresent && seen.span.end > *watch.member.clock) forget(seen.cause);
    return !seen.isPresent;
  });
  const SpeakingTurn* last = lastTurn();
  std::erase_if(turns_, [&](const auto& entry) {
    return entry.second.heard.end < party_.now - kMemory && &entry.second != last;
  });
}

const Conversation::Seen* Conversation::change(Watch& watch, std::int64_t key, Interval span,
                                               const void* content) {
  const auto [place, isNew] = watch.seen.try_emplace(key, Seen{lastCause_ + 1, span, content});
  Seen& seen = place->second;
  seen.isPresent = true;
  if (isNew) {
    ++lastCause_;
  } else if (seen.content == content && seen.span.start == span.start && seen.span.end == span.end) {
    return nullptr;
  }
  seen = {seen.cause, span, content, true, isNew};
  forget(seen.cause);
  return &seen;
}

void Conversation::forget(std::int64_t cause) {
  turns_.erase(cause);
  std::erase_if(pending_, [&](const auto& entry) { return entry.second.cause == cause; });
}

void Conversation::observeRecord(Watch& watch, const Record& record) {
  const auto* speech = record.as<SpeechBehavior>();
  const Interval span{record.sync[kStroke], record.sync[speech != nullptr ? kRelax : kStroke]};
  const Seen* seen = change(watch, record.id, span, speech != nullptr ? speech->utterance.get() : nullptr);
  if (seen == nullptr) return;
  const Participant& member = watch.member;
  const Seconds offset = party_.offsetOf(member);
  const std::string* addressee = nullptr;
  if (speech != nullptr) {
    SpeakingTurn turn{&member,
                      span.start + offset,
                      {},
                      prosodyOf(speech->text, *speech->utterance),
                      addressingOf(member, record.source->id, *speech),
                      scramble(record.id + 1)};
    if (turn.prosody.empty()) return;
    turn.heard = {turn.origin + turn.prosody.front().start, span.end + offset};
    if (onSpeech) onSpeech(turn, record);
    if (turn.heard.length() > 0) addTurn(std::move(turn), *seen);
    addressee = watch.addressing.addresseeAt(0);
  } else {
    for (const auto& [cause, turn] : turns_) {
      if (turn.speaker == &member && turn.origin <= span.start + offset)
        addressee = turn.addressing.addresseeAt(span.start + offset - turn.origin);
    }
  }
  if (!record.cancelled) post(reactionsTo(record, member, addressee, party_), *seen);
}

void Conversation::observeStream(Watch& watch, Interval sound) {
  constexpr Seconds kCough = 0.25;
  constexpr Seconds kThought = 1.2;
  if (sound.length() < kCough) return;
  const std::int64_t key = -1 - std::abs(std::llround(sound.start * 100));
  const Seen* seen = change(watch, key, sound, nullptr);
  if (seen == nullptr) return;
  const Seconds start = sound.start + party_.offsetOf(watch.member);
  const auto length = static_cast<float>(sound.length());
  SpeakingTurn turn{&watch.member,
                    start,
                    {start, start + sound.length()},
                    {{.end = length, .endsSentence = length > kThought}},
                    {},
                    scramble(key),
                    true};
  watch.lastTo = listenersOf(watch, "");
  if (!watch.lastTo.empty()) turn.addressing.addressed = {{0, watch.lastTo[turn.seed % watch.lastTo.size()]}};
  addTurn(std::move(turn), *seen);
}

void Conversation::addTurn(SpeakingTurn turn, const Seen& seen) {
  std::vector<const SpeakingTurn*> others;
  others.reserve(turns_.size());
  for (const auto& entry : turns_) others.push_back(&entry.second);
  std::vector<Response> responses = responsesTo(turn, others, party_);
  // It takes over from the turns that are over before it is: in where people look, and in its speaker's nods.
  std::erase_if(pending_, [&](const auto& entry) {
    const Response& old = entry.second;
    const auto earlier = turns_.find(old.cause);
    if (earlier == turns_.end() ? old.cause != 0 && !old.isLasting()
                                : earlier->second.heard.start > turn.heard.start)
      return false;
    const Seconds lasts = std::holds_alternative<Response::Glance>(old.action) ? 1.2 : 0.2;
    if (!old.isLasting())
      return old.who == turn.speaker && old.time > turn.heard.start - lasts && old.time < turn.heard.end;
    if (earlier != turns_.end() && earlier->second.heard.end > turn.heard.end && old.time > turn.heard.end)
      return false;
    return old.cause != 0 && std::ranges::any_of(responses, [&](const Response& fresh) {
             return fresh.who == old.who && fresh.action.index() == old.action.index() &&
                    fresh.time <= old.time;
           });
  });
  post(std::move(responses), seen);
  turnCount_ += seen.isNew ? 1 : 0;
  turns_.emplace(seen.cause, std::move(turn));
}

/// Of those that are too late for something new, the last of each lasting kind is made up for.
void Conversation::post(std::vector<Response> responses, const Seen& seen) {
  std::ranges::stable_sort(responses, {}, &Response::time);
  for (auto response = responses.begin(); response != responses.end(); ++response) {
    const auto replaces = [&](const Response& later) {
      return later.time <= party_.now && later.who == response->who &&
             later.action.index() == response->action.index();
    };
    if (response->time < party_.now &&
        (!seen.isNew || !response->isLasting() || std::any_of(response + 1, responses.end(), replaces)))
      continue;
    Response& posted = pending_.emplace(std::max(response->time, party_.now), *response)->second;
    posted.cause = seen.cause;
  }
}

}  // namespace gestura::impl::inline scene
