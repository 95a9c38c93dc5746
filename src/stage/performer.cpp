#include "stage/performer.hpp"

#include <fmt/core.h>

#include <utility>

#include "speech/timing/estimate.hpp"
#include "speech/voice.hpp"
#include "stage/role.hpp"

namespace gestura::impl {
namespace {

/// How long a baked performance runs on for a behaviour.
Seconds shownUntil(const Outcome& outcome) {
  if (outcome.status != Status::Played)
    return outcome.cancelled || outcome.utterance ? 0 : outcome.sync[kStroke];
  if (!outcome.element.ends_with("Shift")) return outcome.sync[kEnd];
  return outcome.sync[kEnd] + (outcome.kind == Outcome::Kind::Posture ? 2 : 1);
}

bool isMute(const Behavior& behavior) {
  const auto* speech = std::get_if<SpeechBehavior>(&behavior.action);
  return speech != nullptr && !speech->utterance;
}

}  // namespace

Performer::Performer(const std::shared_ptr<const Repertoire>& repertoire, const CharacterSettings& settings,
                     Listeners listeners)
    : world_(new World{repertoire, Targets(repertoire->avatar().rig.placement()), settings}),
      listeners_(std::move(listeners)),
      agenda_(world_->setting, static_cast<bool>(listeners_.feedback)),
      demeanor_(settings.seed, settings.restraint) {
  for (const TargetKey& key : settings.targets) world_->targets.arriveAt(key.name, key.position, key.time);
  checkEmotion(repertoire->packs(), settings, listeners_.warn);
  std::vector<std::string> chosen{settings.defaultMap};
  for (const auto& entry : settings.moodMaps) chosen.push_back(entry.second);
  for (const std::string& map : chosen) {
    const bool known =
        std::ranges::any_of(repertoire->packs(), [&](const auto& pack) { return pack->hasMap(map); });
    if (!known && map != kDefaultMap)
      warn(listeners_.warn, {}, fmt::format("no pack has the gesture map \"{}\"; using the default", map));
  }
}

void giveVoice(Block& block, const Voice* voice) {
  for (Behavior& behavior : block.behaviors) {
    auto* speech = std::get_if<SpeechBehavior>(&behavior.action);
    if (speech == nullptr || speech->utterance) continue;
    speech->utterance = std::make_shared<const Utterance>(voice != nullptr ? voice->speak(speech->text)
                                                                           : estimateUtterance(speech->text));
  }
}

void Performer::warnAndLog(const Mail& mail) const {
  for (const std::string& warning : mail.warnings) warn(listeners_.warn, {}, warning);
  for (const std::string& line : mail.log) warn(listeners_.log, {}, line);
}

void Performer::giveFeedback(std::vector<Feedback> feedback) {
  std::ranges::move(feedback, std::back_inserter(outbox_));
  // What a handler sets off waits its turn behind what was due before.
  if (std::exchange(delivering_, true)) return;
  std::size_t given = 0;
  const auto finish = [&] {
    outbox_.erase(outbox_.begin(), outbox_.begin() + static_cast<std::ptrdiff_t>(given));
    delivering_ = false;
  };
  try {
    while (given < outbox_.size()) listeners_.feedback(Feedback(std::move(outbox_[given++])));
  } catch (...) {
    finish();
    throw;
  }
  finish();
}

template <typename Change>
std::vector<Feedback> Performer::transact(Seconds now, Change change) {
  advance(now);
  Agenda next = agenda_;
  Mail mail;
  change(next, mail);
  next.advance(now, mail);
  warnAndLog(mail);
  agenda_ = next.trimmed();
  return std::move(mail.feedback);
}

void Performer::perform(std::shared_ptr<const Block> block, Seconds now) {
  if (std::ranges::any_of(block->behaviors, isMute)) {
    Block voiced = *block;
    giveVoice(voiced, settings().voice.get());
    block = std::make_shared<const Block>(std::move(voiced));
  }
  giveFeedback(
      transact(now, [&](Agenda& agenda, Mail& mail) { agenda.receive(std::move(block), now, mail); }));
}

void Performer::revise(Block block, Seconds now) {
  giveVoice(block, settings().voice.get());
  giveFeedback(transact(now, [&](Agenda& agenda, Mail& mail) {
    agenda.revise(std::make_shared<const Block>(std::move(block)), now, mail);
  }));
}

std::string Performer::interrupt(Seconds now) {
  std::string lastWord;
  giveFeedback(transact(now, [&](Agenda& agenda, Mail& mail) { lastWord = agenda.interruptAll(now, mail); }));
  return lastWord;
}

void Performer::changeStyle(const StyleChange& change, Seconds now) {
  std::vector<Feedback> feedback =
      transact(now, [&](Agenda& agenda, Mail& mail) { agenda.changeStyle(change, now, mail); });
  world_->settings.style = applied(settings().style, change);
  giveFeedback(std::move(feedback));
}

void Performer::changeEmotion(std::string_view emotion, Seconds now) {
  CharacterSettings changed = settings();
  changed.emotion = emotion;
  checkEmotion(repertoire().packs(), changed, listeners_.warn);
  StyleChange bearing;
  bearing.shape[kTorso] = startingStyle(repertoire().packs(), changed)[kTorso].shape;
  std::vector<Feedback> feedback =
      transact(now, [&](Agenda& agenda, Mail& mail) { agenda.changeStyle(bearing, now, mail); });
  world_->settings.emotion = std::move(changed.emotion);
  giveFeedback(std::move(feedback));
}

void Performer::catchUp(Seconds now) {
  Mail mail;
  agenda_.advance(now, mail);
  giveFeedback(std::move(mail.feedback));
  warnAndLog(mail);
}

void Performer::expire(Seconds time) {
  advance(time);
  agenda_.expire(time);
}

Plan Performer::outline() const {
  const Score& score = agenda_.score();
  const Layers& layers = score.layers();
  Plan plan{.duration = std::max({layers.planner.end(), layers.base.end(), layers.overlays.end()}),
            .arms = armPhases(layers.planner)};
  for (std::size_t i = 0; i < score.records().size(); ++i) {
    Outcome outcome = score.records()[i].outcome();
    plan.duration = std::max(plan.duration, shownUntil(outcome));
    if (outcome.kind == Outcome::Kind::Other) {
      plan.others.push_back(std::move(outcome));
    } else {
      plan.outcomes.emplace_hint(plan.outcomes.end(), score.records()[i].id, std::move(outcome));
    }
  }
  return plan;
}

std::vector<Outcome> Performer::speeches(Seconds time) const {
  const Records& records = agenda_.score().records();
  std::vector<Outcome> found;
  for (std::size_t i = 0; i < records.size(); ++i) {
    const Record& record = records[i];
    if (record.sync[kEnd] > time && record.wasSeen() && record.as<SpeechBehavior>() != nullptr)
      found.push_back(record.outcome());
  }
  return found;
}

Plan Performer::plan() const {
  Plan plan = outline();
  for (auto& [id, outcome] : plan.outcomes) {
    if (outcome.status == Status::Played && outcome.kind != Outcome::Kind::Posture) measureWrists(outcome);
  }
  return plan;
}

}  // namespace gestura::impl
