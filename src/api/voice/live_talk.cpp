#include "api/voice/live_talk.hpp"

#include "audio/accents.hpp"
#include "core/random.hpp"
#include "schedule/behaviors/speech_part.hpp"
#include "schedule/candidates/choose_speaker.hpp"

namespace gestura::impl {
namespace {

Phrase shifted(Phrase phrase, Seconds by) {
  phrase.start += static_cast<float>(by);
  phrase.end += static_cast<float>(by);
  for (Accent& accent : phrase.accents) accent.time += static_cast<float>(by);
  return phrase;
}

}  // namespace

template <typename Change>
void LiveTalk::plan(const HeardTurn& turn, Seconds now, Change change) {
  Run& run = runs_.back();
  for (const std::unique_ptr<PartPlanner>& part : run.parts) {
    part->keepBefore(static_cast<float>(now - run.origin));
    change(*part, turn.origin - run.origin);
  }
  run.hasChanged = true;
}

void LiveTalk::begin(Phrase phrase, const HeardTurn& turn, Performer& performer, Seconds now) {
  constexpr Seconds kLongestRun = 30;
  constexpr Seconds kUsualPhrase = 2;
  const Seconds time = std::max(turn.origin + phrase.start, now);
  const Seconds age = runs_.empty() ? 0 : time - runs_.back().origin;
  if (runs_.empty() || time > runs_.back().relax || age > (phrase.opensSentence ? 1 : 2) * kLongestRun) {
    if (!runs_.empty()) {
      runs_.back().relax = std::min(runs_.back().relax, time);
      publish(performer, now);
      runs_.back().parts.clear();
    }
    std::erase_if(runs_, [&](const Run& run) { return run.relax < now; });
    const int id = performer.newTrackId();
    const Delivery delivery = deliveryOf(performer.context(), performer.base(),
                                         moodOf(performer.settings()).style, time, scramble(-id), beats_);
    runs_.push_back({id, time, time + 1, partPlanners(delivery, performer.context().physique())});
    Talk still;
    for (const std::unique_ptr<PartPlanner>& part : runs_.back().parts) part->copyTo(still);
    performer.base().speaker().add(id, std::move(still), time, 1, now);
  }
  open_ = phrase.start;
  phrase.key = scramble(++phrases_);
  if (!turn.isOver && phrase.end > turn.end() - kPhrasePause)
    phrase.end = std::max(phrase.end, phrase.start + static_cast<float>(kUsualPhrase));
  const Seconds turnEnd = turn.end() + (turn.isOver ? 0 : 2 * kUsualPhrase);
  performer.base().speaker().touches().keepClear(now, turn.origin + phrase.end + kUsualPhrase);
  plan(turn, now, [&](PartPlanner& part, Seconds by) {
    part.begin(shifted(phrase, by), static_cast<float>(turnEnd + by));
  });
  isResting_ = false;
}

void LiveTalk::end(Seconds position, bool isQuestion, const HeardTurn& turn, Seconds now) {
  const Phrase phrase{
      .start = static_cast<float>(*open_), .end = static_cast<float>(position), .isQuestion = isQuestion};
  plan(turn, now, [&](PartPlanner& part, Seconds by) { part.end(shifted(phrase, by)); });
  open_.reset();
  lastEnd_ = position;
}

void LiveTalk::publish(Performer& performer, Seconds now) {
  Run& run = runs_.back();
  std::optional<Talk> talk;
  if (std::exchange(run.hasChanged, false)) {
    talk.emplace();
    for (const std::unique_ptr<PartPlanner>& part : run.parts) part->copyTo(*talk);
  }
  performer.base().speaker().revise(run.id, std::move(talk), run.relax, now);
}

void LiveTalk::follow(const HeardTurn& turn, Performer& performer, Seconds now) {
  constexpr Seconds kLinger = 1.3;  // After the last sound, before the talk fades.
  const std::size_t first = turn.indexAt(needsFrom());
  done_ = turn.end() - 1;
  if (!performer.context().speaker || performer.settings().restraint >= 1) return;
  const Seconds playing = now - turn.origin;
  // What there is still time for waits to hear whether a stronger accent follows.
  const auto isDue = [&](Seconds position) {
    return turn.isOver || position < turn.end() - (position < playing + 0.7 ? 0.08 : kClosestAccents + 0.15);
  };
  if (!runs_.empty() && now > runs_.back().relax) {
    runs_.clear();
    open_.reset();
    isResting_ = true;
  }
  for (const Phrase& heard : hearProsody(std::span(turn.frames).subspan(first))) {
    const Phrase phrase = shifted(heard, turn.positionOf(first));
    if (phrase.end < std::max(lastEnd_ + 0.1, playing - 0.5) || !isDue(phrase.start)) continue;
    if (open_ && phrase.start > std::max(*open_ + 0.8, lastAccent_)) end(phrase.start, false, turn, now);
    if (!open_) {
      Phrase rest = phrase;
      rest.start = static_cast<float>(std::max({Seconds{phrase.start}, lastEnd_, playing - 0.5}));
      begin(std::move(rest), turn, performer, now);
    }
    for (const Accent& accent : phrase.accents) {
      if (accent.time < std::max(lastAccent_ + kClosestAccents, playing - 0.3) || !isDue(accent.time))
        continue;
      lastAccent_ = accent.time;
      plan(turn, now, [&](PartPlanner& part, Seconds by) {
        part.mark({static_cast<float>(accent.time + by), accent.strength});
      });
    }
    runs_.back().relax = std::max(runs_.back().relax, turn.origin + phrase.end + kLinger);
    if (turn.isOver || phrase.end < turn.end() - kPhrasePause - 0.1)
      end(phrase.end, phrase.isQuestion, turn, now);
  }
  if (runs_.empty()) return;
  if (!open_ && !isResting_ && (turn.isOver || turn.end() > lastEnd_ + 0.9)) {
    plan(turn, now,
         [&](PartPlanner& part, Seconds by) { part.fallSilent(static_cast<float>(lastEnd_ + by)); });
    isResting_ = true;
  }
  publish(performer, now);
}

void LiveTalk::stop(Performer& performer, Seconds now) {
  for (const Run& run : runs_) {
    if (now < run.relax) performer.base().speaker().stop(run.id, now);
  }
  runs_.clear();
}

}  // namespace gestura::impl
