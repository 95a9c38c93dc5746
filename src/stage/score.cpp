#include "stage/score.hpp"

#include <fmt/core.h>

#include "stage/decision_log.hpp"
#include "stage/role.hpp"

namespace gestura::impl {
namespace {

void reportDisplaced(const Outcome& outcome, const Timing& asked, std::vector<Notice>& notices) {
  for (const SyncPoint point : {kReady, kStrokeStart, kRelax}) {
    if (outcome.automatic || !asked.fixed[point] || std::abs(outcome.sync[point] - asked.sync[point]) < 0.02)
      continue;
    notices.push_back(
        noticeOf(outcome, Trouble::ImpossibleToSchedule,
                 fmt::format("{}: released {} from {:.2f} s to {:.2f} s to make room for its neighbour",
                             outcome.id, kSyncNames[point], asked.sync[point], outcome.sync[point])));
  }
}

void checkLock(const Lock& lock, const std::map<int, Outcome>& outcomes) {
  for (const auto& [id, outcome] : outcomes) {
    const auto entry = lock.gestures.find(outcome.id);
    if (entry == lock.gestures.end() || !entry->second.played) continue;
    if (outcome.status != Status::Played) failLock(lock, outcome.id, outcome.where, outcome.reason);
    if (std::abs(outcome.sync[kStroke] - entry->second.stroke) < 1e-4) continue;
    failLock(lock, outcome.id, outcome.where,
             fmt::format("its stroke was at {:.3f} s and the script puts it at {:.3f} s",
                         entry->second.stroke, outcome.sync[kStroke]));
  }
}

}  // namespace

Score::Score(const Setting& setting)
    : setting_(&setting),
      casting_(setting.settings),
      layers_{
          BaseLayer(setting.repertoire.poser(), firstStance(setting.repertoire, setting.settings.restraint),
                    startingStyle(setting.repertoire.packs(), setting.settings)),
          Planner(setting.repertoire.physique(), setting.settings.plan)} {}

void Score::book(const Booking& booking, News& news) {
  commit(scheduleBlock(booking, *setting_, outcomes_, casting_, layers_), "block " + booking.block.id,
         booking.now, news);
}

void Score::withdraw(int id, Seconds now) {
  const auto outcome = outcomes_.extract(id);
  if (outcome && outcome.mapped().sync[kStart] >= now) layers_.base.phrasing().withdraw(id);
  layers_.stop(id, now);
}

void Score::interrupt(int id, Seconds now) {
  const auto found = outcomes_.find(id);
  if (found == outcomes_.end() || found->second.status != Status::Played || found->second.sync[kEnd] <= now)
    return;
  Outcome outcome = found->second;
  withdraw(id, now);
  outcome.cancelled = true;
  outcome.interrupted = outcome.sync[kStart] <= now;
  outcome.reason = fmt::format("interrupted at {:.2f} s", now);
  if (!outcome.interrupted || (outcome.kind == Outcome::Kind::Gesture && outcome.sync[kStroke] > now))
    outcome.status = Status::Pruned;
  if (outcome.interrupted) {
    for (Seconds& time : outcome.sync) time = std::min(time, now);
    std::erase_if(outcome.marks, [&](const NamedTime& mark) { return mark.time > now + 1e-6; });
  }
  outcomes_[id] = std::move(outcome);
}

void Score::settle(const std::string& cause, Seconds now, News& news) { commit({}, cause, now, news); }

void Score::refuse(int id, Outcome outcome, const std::string& reason) {
  if (outcome.status == Status::Played)
    std::tie(outcome.status, outcome.reason) = std::pair(Status::Failed, reason);
  outcomes_[id] = std::move(outcome);
}

void Score::handOver(std::span<const int> earlier, std::span<const int> later) {
  const auto playedGesture = [&](int id) {
    const auto found = outcomes_.find(id);
    return found != outcomes_.end() && layers_.planner.has(id) ? &found->second : nullptr;
  };
  for (const int laterId : later) {
    const Outcome* next = playedGesture(laterId);
    for (const int id : earlier) {
      Outcome* outcome = next != nullptr ? playedGesture(id) : nullptr;
      if (outcome == nullptr || next->sync[kStart] >= outcome->sync[kEnd]) continue;
      if (outcome->hand != Hands::Both && outcome->hand == mirrored(*next->hand)) continue;
      outcome->handsOver = true;
      outcome->sync[kEnd] = outcome->sync[kRelax];
    }
  }
}

void Score::returnToNeutral(Seconds now) {
  constexpr int kNobody = -1;
  const Envelope change{now, now + 1};
  const Stance& stance = layers_.base.stanceAt(now, true);
  const Stance neutral = firstStance(setting_->repertoire, setting_->settings.restraint);
  if (stance.name != neutral.name || stance.arms[kLeft] || stance.arms[kRight] || stance.lean != 0 ||
      stance.crouch != 0)
    layers_.base.addPosture(kNobody, neutral, change);
  Overlays& overlays = layers_.overlays;
  if (const Gaze* gaze = overlays.gazes.inForce(now, true); gaze != nullptr && !gaze->letsGo)
    overlays.gazes.add(kNobody, change, {.letsGo = true});
  if (overlays.faces.inForce(now, true) != nullptr) overlays.faces.add(kNobody, change, {});
}

void Score::changeStyle(const StyleChange& change, Seconds now, News& news) {
  constexpr Seconds kDialTime = 0.5;
  Phrasing& phrasing = layers_.base.phrasing();
  phrasing.add(change, now, now + kDialTime);
  Schedule schedule;
  for (const CuePtr& cue : layers_.planner.withdrawUnstarted(now)) {
    layers_.overlays.stop(cue->id, now);
    GestureRequest& request = schedule.offers.requests.emplace_back(
        GestureRequest{cue->id, cue->label, cue->priority, {}, cue->required});
    std::vector<Variant>& variants = schedule.offers.variants[cue->id];
    const Variant old{outcomes_.at(cue->id), recipes_.at(cue->id)};
    const Style style = styleOver(phrasing.at(old.outcome.sync[kStroke]), old.recipe.own);
    const std::shared_ptr<const FittedGesture> gesture =
        old.recipe.gesture(setting_->repertoire, style, setting_->settings.restraint);
    const Seconds earliest = std::max(now, old.recipe.notBefore);
    const Timing timing = old.recipe.timing(*gesture, setting_->limits(), earliest);
    if (timing.released.empty() && timing.shortfall == 0) {
      request.candidates.push_back(old.recipe.playback(gesture, timing, earliest));
      variants.emplace_back(old).outcome.style = style;
    }
    // It was possible as it stood, so no turn of a dial prunes it.
    request.candidates.push_back(cue->playback);
    variants.push_back(old);
  }
  commit(std::move(schedule), "new style", now, news);
}

void Score::decide(const Decision& decision, Schedule& schedule, Seconds now) {
  const auto variants = schedule.offers.variants.find(decision.id);
  const Variant* variant = variants == schedule.offers.variants.end()
                               ? nullptr
                               : &variants->second[std::max(decision.candidate, 0)];
  Outcome& outcome = schedule.outcomes[decision.id] =
      variant != nullptr ? variant->outcome : outcomes_.at(decision.id);
  if (decision.pruned.empty()) {
    if (variant != nullptr) recipes_[decision.id] = variant->recipe;
    return;
  }
  if (const auto& lock = setting_->settings.lock) failLock(*lock, outcome.id, outcome.where, decision.pruned);
  layers_.overlays.stop(decision.id, now);
  outcome.status = Status::Pruned;
  outcome.reason = decision.pruned;
  if (outcome.automatic) return;
  schedule.notices.push_back(noticeOf(outcome, Trouble::ImpossibleToSchedule,
                                      fmt::format("{} is pruned: {}", outcome.id, outcome.reason),
                                      outcome.required));
}

/// People look at what they point at as the arm sets out, and back at their listener soon after the stroke.
void Score::aim(const Cue& cue, const Recipe& recipe, const SyncTimes& sync, Seconds now) {
  const Seconds start = std::max(now, std::min(sync[kStart], sync[kStroke] - 0.8));
  const Seconds stroke = std::max(sync[kStroke], start + SpeedLimits::kShortestMove);
  const Seconds lookBack = std::max(stroke, std::min(sync[kRelax], stroke + 0.7));
  if (setting_->settings.restraint < 0.5F) {
    layers_.overlays.glances.add(cue.id, {start, std::min(stroke, start + 0.9), lookBack, lookBack + 0.8},
                                 {.focus = recipe.focus,
                                  .influence = recipe.aim ? Influence::Head : Influence::Whole,
                                  .headShare = 0.75F});
  }
  if (!recipe.aim) return;
  const Seconds relax = std::max(stroke, sync[kRelax]);
  layers_.overlays.aims.add(cue.id, {start, stroke, relax, relax + 1.1},
                            {*recipe.focus, cue.playback.shared()});
}

void Score::commit(Schedule schedule, const std::string& cause, Seconds now, News& news) {
  const CharacterSettings& settings = setting_->settings;
  for (const Decision& decision :
       layers_.planner.plan(now, std::move(schedule.offers.requests), layers_.base))
    decide(decision, schedule, now);

  std::map<int, Outcome>& changed = schedule.outcomes;
  const std::map<int, SyncTimes> times = performedTimes(layers_.planner, now);
  for (const CuePtr& cue : layers_.planner.cues()) {
    const auto performed = times.find(cue->id);
    if (performed == times.end() || !(changed.contains(cue->id) || outcomes_.contains(cue->id))) continue;
    const bool isNew = !outcomes_.contains(cue->id);
    Outcome& outcome =
        changed.contains(cue->id) ? changed[cue->id] : (changed[cue->id] = outcomes_.at(cue->id));
    const SyncTimes& sync = outcome.sync = performed->second;
    if (outcome.handsOver) outcome.sync[kEnd] = sync[kRelax];
    if (isNew) reportDisplaced(outcome, cue->playback.timing(), schedule.notices);

    const Recipe& recipe = recipes_.at(cue->id);
    if (!recipe.focus) continue;
    if (schedule.offers.variants.contains(cue->id)) aim(*cue, recipe, sync, now);
    // The arm may now hold longer, or leave sooner, for its next gesture.
    layers_.overlays.aims.edit(cue->id, [&](Envelope& envelope) {
      if (envelope.relax < now || envelope.cut <= now) return;
      const Seconds relax = std::max({now, envelope.ready, sync[kRelax]});
      envelope.end += relax - envelope.relax;
      envelope.relax = relax;
    });
  }
  if (settings.lock) checkLock(*settings.lock, changed);
  if (settings.plan.gestureLog)
    logDecisions(cause, now, changed, layers_.planner,
                 [&](const std::string& line) { news.log.push_back(line); });

  for (auto& [id, outcome] : changed) outcomes_[id] = std::move(outcome);
  std::ranges::move(schedule.notices, std::back_inserter(news.notices));
}

void Score::expire(Seconds time) {
  layers_.base.expire(time);
  layers_.planner.expire(time);
  layers_.overlays.expire(time);
  std::erase_if(recipes_, [&](const auto& entry) { return !layers_.planner.has(entry.first); });
}

}  // namespace gestura::impl
