#include "stage/performer.hpp"

#include <fmt/core.h>

#include <utility>

#include "stage/decision_log.hpp"
#include "stage/role.hpp"

namespace gestura::impl {
namespace {

void warnOfDisplaced(const Outcome& outcome, const Timing& asked, const WarningHandler& warnings) {
  for (const SyncPoint point : {kReady, kStrokeStart, kRelax}) {
    if (!asked.fixed[point] || std::abs(outcome.sync[point] - asked.sync[point]) < 0.02) continue;
    warn(warnings, outcome.where,
         fmt::format("{}: released {} from {:.2f} s to {:.2f} s to make room for its neighbour", outcome.id,
                     kSyncNames[point], asked.sync[point], outcome.sync[point]));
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

Performer::Performer(std::shared_ptr<const Repertoire> repertoire, const CharacterSettings& settings,
                     Listeners listeners)
    : repertoire_(std::move(repertoire)),
      settings_(settings),
      listeners_(std::move(listeners)),
      state_{Casting(settings),
             BaseLayer(repertoire_->physique().body, repertoire_->firstPosture().name,
                       repertoire_->idle(*repertoire_->firstPosture().loop, settings.restraint),
                       startingStyle(repertoire_->packs(), settings)),
             Planner(repertoire_->physique(), settings.plan)} {
  std::vector<std::string> chosen{settings.defaultMap};
  for (const auto& entry : settings.moodMaps) chosen.push_back(entry.second);
  for (const std::string& map : chosen) {
    const bool known =
        std::ranges::any_of(repertoire_->packs(), [&](const auto& pack) { return pack->hasMap(map); });
    if (!known && map != kDefaultMap)
      warn(listeners_.warn, {}, fmt::format("no pack has the gesture map \"{}\"; using the default", map));
  }
}

void Performer::perform(Block block, Seconds now) {
  State next = state_;
  ++next.blocks;
  if (block.id.empty()) block.id = fmt::format("b{}", next.blocks);
  if (settings_.lock) pinLockedStrokes(*settings_.lock, now, block);
  const int firstId = std::exchange(next.nextId, next.nextId + static_cast<int>(block.behaviors.size()));
  Schedule schedule = scheduleBlock(
      block, {*repertoire_, settings_, next.casting, next.base,
              [&](const TimeRef& ref) { return earlierTime(ref); }, listeners_.warn, now, firstId});
  commit(std::move(next), std::move(schedule), "block " + block.id, now);
}

void Performer::changeStyle(const StyleChange& change, Seconds now) {
  constexpr Seconds kDialTime = 0.5;
  State next = state_;
  next.base.phrasing().add(change, now, now + kDialTime);
  const SpeedLimits limits(settings_.plan.gestureSpeedThreshold, repertoire_->physique().size());
  Schedule schedule;
  for (const CuePtr& cue : next.planner.withdrawUnstarted(now)) {
    GestureRequest& request =
        schedule.requests.emplace_back(GestureRequest{cue->id, cue->label, cue->priority});
    const Variant old{outcomes_.at(cue->id), recipes_.at(cue->id)};
    const Style style = old.recipe.styleOver(next.base.phrasing().at(old.outcome.sync[kStroke]));
    const std::shared_ptr<const FittedGesture> gesture =
        repertoire_->styled(*old.recipe.plain, style, settings_.restraint);
    const Timing timing = old.recipe.timing(*gesture, repertoire_->physique().body, limits, now);
    if (timing.released.empty() && timing.shortfall == 0) {
      request.candidates.push_back(old.recipe.playback(gesture, timing, now));
      schedule.variants[cue->id].emplace_back(old).outcome.style = style;
    }
    // It was possible as it stood, so no turn of a dial prunes it.
    request.candidates.push_back(cue->playback);
    schedule.variants[cue->id].push_back(old);
  }
  commit(std::move(next), std::move(schedule), "new style", now);
}

void Performer::commit(State next, Schedule schedule, const std::string& cause, Seconds now) {
  std::map<int, Outcome>& changed = schedule.outcomes;
  std::map<int, Recipe> recipes;
  for (const Decision& decision : next.planner.plan(now, std::move(schedule.requests), next.base)) {
    const auto variants = schedule.variants.find(decision.id);
    const Variant* variant =
        variants == schedule.variants.end() ? nullptr : &variants->second[std::max(decision.candidate, 0)];
    Outcome& outcome = changed[decision.id] =
        variant != nullptr ? variant->outcome : outcomes_.at(decision.id);
    if (decision.pruned.empty()) {
      if (variant != nullptr) recipes[decision.id] = variant->recipe;
      continue;
    }
    if (settings_.lock) failLock(*settings_.lock, outcome.id, outcome.where, decision.pruned);
    outcome.status = Status::Pruned;
    outcome.reason = decision.pruned;
    warn(listeners_.warn, outcome.where, fmt::format("{} is pruned: {}", outcome.id, outcome.reason));
  }

  const std::map<int, SyncTimes> times = performedTimes(next.planner, now);
  for (const CuePtr& cue : next.planner.cues()) {
    const auto performed = times.find(cue->id);
    if (performed == times.end()) continue;
    Outcome& outcome =
        changed.contains(cue->id) ? changed[cue->id] : (changed[cue->id] = outcomes_.at(cue->id));
    outcome.sync = performed->second;
    if (cue->id >= state_.nextId) warnOfDisplaced(outcome, cue->playback.timing(), listeners_.warn);
  }
  if (settings_.lock) checkLock(*settings_.lock, changed);
  if (settings_.plan.gestureLog && listeners_.log)
    logDecisions(cause, now, changed, next.planner, listeners_.log);

  state_ = std::move(next);
  for (auto& [id, outcome] : changed) outcomes_[id] = std::move(outcome);
  for (const auto& [id, recipe] : recipes) recipes_[id] = recipe;
}

std::optional<Seconds> Performer::earlierTime(const TimeRef& ref) const {
  const std::string id = ref.block + ":" + ref.behavior;
  for (auto entry = outcomes_.rbegin(); entry != outcomes_.rend(); ++entry) {
    if (entry->second.id == id) return entry->second.sync[ref.point];
  }
  return std::nullopt;
}

void Performer::expire(Seconds time) {
  state_.base.expire(time);
  state_.planner.expire(time);
  std::erase_if(recipes_, [&](const auto& entry) { return !state_.planner.has(entry.first); });
  std::erase_if(outcomes_, [&](const auto& entry) {
    return entry.second.sync[kEnd] < time && !state_.planner.has(entry.first);
  });
}

Plan Performer::plan() const {
  Plan plan{state_.planner.end(), outcomes_, armPhases(state_.planner)};
  for (const auto& [id, outcome] : outcomes_) {
    constexpr Seconds kPostureShown = 2;
    const Seconds end =
        outcome.status != Status::Played
            ? outcome.sync[kStroke]
            : outcome.sync[kEnd] + (outcome.kind == Outcome::Kind::Posture ? kPostureShown : 0);
    plan.duration = std::max(plan.duration, end);
  }
  for (auto& [id, outcome] : plan.outcomes) {
    if (outcome.status == Status::Played && outcome.kind != Outcome::Kind::Posture) measureWrists(outcome);
  }
  return plan;
}

}  // namespace gestura::impl
