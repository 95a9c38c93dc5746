#include "frame/performer.hpp"

#include <fmt/core.h>

#include <utility>

#include "audio/stretches.hpp"
#include "schedule/candidates/choose_speaker.hpp"
#include "schedule/candidates/pack_lookup.hpp"
#include "speech/timing/estimate.hpp"
#include "speech/voice.hpp"

namespace gestura::impl::inline frame {
namespace {

/// How long a baked performance runs on for a behaviour.
Seconds shownUntil(const Outcome& outcome) {
  if (outcome.status != Status::Played)
    return outcome.cancelled || outcome.utterance ? 0 : outcome.sync[kStroke];
  if (!outcome.element.ends_with("Shift")) return outcome.sync[kEnd];
  return outcome.sync[kEnd] + (outcome.kind == Outcome::Kind::Posture ? 2 : 1);
}

std::unique_ptr<Context> contextOf(const std::shared_ptr<const Repertoire>& repertoire,
                                   const CharacterSettings& settings) {
  auto context = std::make_unique<Context>(Context{repertoire, Targets(repertoire->avatar().rig.placement()),
                                                   settings, chooseSpeaker(repertoire->packs(), settings)});
  context->settings.plan = planSettingsOf(repertoire->packs(), settings);
  context->settings.dominantHand = dominantHandOf(context->speaker.get(), settings);
  return context;
}

bool isMute(const Behavior& behavior) {
  const auto* speech = std::get_if<SpeechBehavior>(&behavior.action);
  return speech != nullptr && !speech->utterance;
}

}  // namespace

Performer::Performer(const std::shared_ptr<const Repertoire>& repertoire, const CharacterSettings& settings,
                     Listeners listeners)
    : context_(contextOf(repertoire, settings)),
      demeanor_(settings.seed, settings.restraint),
      queue_(*context_, static_cast<bool>(listeners.feedback)),
      listeners_(std::move(listeners)) {
  useOwnBase();
  if (const Mask parts{.head = settings.mask.head, .lowerBody = settings.mask.lowerBody}; parts != Mask{}) {
    queue_.base().sources().masked = host().masked = std::make_shared<HostPose>(repertoire->avatar(), parts);
    readMasked(repertoire->avatar().rig.skeleton().restPose(), 0);
  }
  for (const TargetKey& key : std::exchange(context_->settings.targets, {}))
    context_->targets.arriveAt(key.name, key.position, key.time);
  if (!settings.lookAt.empty()) {
    // A target that is yet to be named stands straight ahead.
    const Vec3 ahead = repertoire->physique().body.joint[kLeftEye] * kY + 2.0F * kZ;
    if (!context_->targets.find(settings.lookAt))
      context_->targets.arriveAt(settings.lookAt, repertoire->avatar().rig.placement().toWorld(ahead), 0);
    context_->addressee = context_->targets.find(settings.lookAt);
  }
  demeanor_.attend(settings.attention.value_or(Attention::Idle), -1);
  if (!settings.emotion.empty()) demeanor_.feel(moodOf(settings).face, 0);
  checkEmotion(repertoire->packs(), settings, listeners_.warn);
  if (const Speaker* speaker = context_->speaker.get())
    checkPosture(repertoire->packs(), *speaker, listeners_.warn);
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

void Performer::warnAndLog(const Diagnostics& out) const {
  for (const std::string& warning : out.warnings) warn(listeners_.warn, {}, warning);
  for (const std::string& line : out.log) warn(listeners_.log, {}, line);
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
  BlockQueue next = queue_;
  Diagnostics out;
  change(next, out);
  next.advance(now, out);
  warnAndLog(out);
  queue_ = next.trimmed();
  ++revision_;
  return std::move(out.feedback);
}

void Performer::perform(std::shared_ptr<const Block> block, Seconds now) {
  if (std::ranges::any_of(block->behaviors, isMute)) {
    Block voiced = *block;
    giveVoice(voiced, settings().voice.get());
    block = std::make_shared<const Block>(std::move(voiced));
  }
  giveFeedback(
      transact(now, [&](BlockQueue& queue, Diagnostics& out) { queue.receive(std::move(block), now, out); }));
}

void Performer::revise(Block block, Seconds now) {
  giveVoice(block, settings().voice.get());
  giveFeedback(transact(now, [&](BlockQueue& queue, Diagnostics& out) {
    queue.revise(std::make_shared<const Block>(std::move(block)), now, out);
  }));
}

std::string Performer::interrupt(Seconds now) {
  std::string lastWord;
  giveFeedback(
      transact(now, [&](BlockQueue& queue, Diagnostics& out) { lastWord = queue.interruptAll(now, out); }));
  return lastWord;
}

void Performer::requeue(Seconds now) {
  giveFeedback(transact(now, [&](BlockQueue& queue, Diagnostics& out) { queue.requeue("voice", now, out); }));
}

void Performer::changeStyle(const StyleChange& change, Seconds now) {
  std::vector<Feedback> feedback =
      transact(now, [&](BlockQueue& queue, Diagnostics& out) { queue.changeStyle(change, now, out); });
  context_->settings.style = applied(*settings().style, change);
  giveFeedback(std::move(feedback));
}

void Performer::changeEmotion(std::string_view emotion, Seconds now) {
  CharacterSettings changed = settings();
  changed.emotion = emotion;
  checkEmotion(repertoire().packs(), changed, listeners_.warn);
  StyleChange bearing;
  bearing.shape[kTorso] = (*startingStyle(repertoire().packs(), changed))[kTorso].shape;
  std::vector<Feedback> feedback =
      transact(now, [&](BlockQueue& queue, Diagnostics& out) { queue.changeStyle(bearing, now, out); });
  demeanor_.feel(moodOf(changed).face, now);
  context_->settings.emotion = std::move(changed.emotion);
  giveFeedback(std::move(feedback));
}

void Performer::changeParts(const CharacterSettings& from, Seconds now) {
  advance(now);
  CharacterSettings& own = context_->settings;
  const auto before = std::tuple(own.busyHand, own.dominantHand, own.weights);
  std::tie(own.busyHand, own.dominantHand, own.weights) =
      std::tie(from.busyHand, from.dominantHand, from.weights);
  own.dominantHand = dominantHandOf(context_->speaker.get(), from);
  std::vector<Feedback> feedback;
  try {
    if (own.busyHand != std::get<0>(before))
      feedback = transact(
          now, [&](BlockQueue& queue, Diagnostics& out) { queue.replanUnstarted("busy hand", now, out); });
  } catch (...) {
    std::tie(own.busyHand, own.dominantHand, own.weights) = before;
    throw;
  }
  queue_.base().changeWeights(own.weightsInForce(), now);
  giveFeedback(std::move(feedback));
}

Performer::Host& Performer::host() {
  const Pose& nodes = repertoire().avatar().rig.tPose();
  if (!host_) host_ = std::make_unique<Host>(Host{.room = {nodes, nodes}});
  return *host_;
}

void Performer::useOwnBase() {
  std::shared_ptr<const HostAnimation>& base = queue_.base().sources().host = nullptr;
  if (const BaseClip* over = settings().over.get()) {
    host();
    base = over->fitted.get(repertoire().sharedAvatar(),
                            [&] { return HostClip(*over->performer, over->clip, repertoire().avatar()); });
  }
}

bool Performer::setBase(std::span<const Transform> nodes, Seconds now) {
  if (nodes.empty()) {
    useOwnBase();
    return true;
  }
  std::shared_ptr<HostPose>& given = host().given;
  if (!given) given = std::make_shared<HostPose>(repertoire().avatar());
  if (!given->set(nodes, now)) return false;
  if (tracks().base.host() != given.get()) queue_.base().sources().host = given;
  return true;
}

void Performer::catchUp(Seconds now) {
  Diagnostics out;
  queue_.advance(now, out);
  ++revision_;
  giveFeedback(std::move(out.feedback));
  warnAndLog(out);
}

void Performer::retire() {
  listeners_ = {};
  context_->settings.voice = nullptr;
  if (host_) host_->isShared = true;
}

void Performer::expire(Seconds time) {
  advance(time);
  queue_.expire(time);
  demeanor_.expire(time);
  if (context_->company) context_->company->faced.expire(time);
}

Company& Performer::company() {
  if (!context_->company) context_->company = std::make_unique<Company>();
  return *context_->company;
}

void Performer::noteVoice(Interval sound) {
  if (context_->partners() == nullptr) return;
  addSound(sound, kPhrasePause, company().streamed);
  ++revision_;
}

void Performer::stopVoice(Seconds now) {
  if (context_->partners() == nullptr) return;
  for (Interval& sound : company().streamed) sound = {std::min(sound.start, now), std::min(sound.end, now)};
  ++revision_;
}

Plan Performer::outline() const {
  const Schedule& schedule = queue_.schedule();
  const Tracks& tracks = schedule.tracks();
  Plan plan{.duration = std::max({tracks.planner.end(), tracks.base.end(), tracks.overlays.end()}),
            .arms = armPhases(tracks.planner)};
  for (std::size_t i = 0; i < schedule.records().size(); ++i) {
    Outcome outcome = schedule.records()[i].outcome();
    plan.duration = std::max(plan.duration, shownUntil(outcome));
    if (outcome.kind == Outcome::Kind::Other) {
      plan.others.push_back(std::move(outcome));
    } else {
      plan.outcomes.emplace_hint(plan.outcomes.end(), schedule.records()[i].id, std::move(outcome));
    }
  }
  return plan;
}

std::vector<Outcome> Performer::speeches(Seconds time) const {
  const Records& records = queue_.schedule().records();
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

}  // namespace gestura::impl::inline frame
