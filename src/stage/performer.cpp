#include "stage/performer.hpp"

#include <fmt/core.h>

#include "body/avoidance.hpp"
#include "body/leg.hpp"
#include "stage/decision_log.hpp"
#include "stage/scheduler.hpp"

namespace gestura::impl {

Performer::Performer(std::shared_ptr<const Repertoire> repertoire, const CharacterSettings& settings,
                     Listeners listeners)
    : repertoire_(std::move(repertoire)),
      settings_(settings),
      listeners_(std::move(listeners)),
      state_{Casting(settings),
             BaseLayer(repertoire_->physique().body, repertoire_->firstPosture().name,
                       repertoire_->loop(*repertoire_->firstPosture().loop)),
             Planner(repertoire_->physique(), settings.plan)} {}

void Performer::poseAt(Seconds time, HumanPose& pose) const {
  const Physique& physique = repertoire_->physique();
  const Body& body = physique.body;

  state_.base.trunkAt(time, pose);
  if (TorsoOffset offset; state_.planner.torso(time, offset)) {
    const PerSide<BoneFrame> feet = footFrames(body, pose);
    addOffset(offset, body.legLength(), pose);
    plantFeet(body, feet, pose);
  }

  PerSide<ArmPose> arms{state_.planner.arm(kLeft, time, state_.base.armAt(kLeft, time)),
                        state_.planner.arm(kRight, time, state_.base.armAt(kRight, time))};
  const PerSide<SolvedArm> solved = keepHandsClear(physique, Trunk(body, pose), arms);
  for (const Side side : kSides) poseArm(side, arms[side], solved[side], pose);
}

void Performer::perform(Block block, Seconds now) {
  State next = state_;
  ++next.blocks;
  if (block.id.empty()) block.id = fmt::format("b{}", next.blocks);
  const int firstId = next.nextId;
  next.nextId += static_cast<int>(block.behaviors.size());

  Schedule schedule = scheduleBlock(
      block, {*repertoire_, settings_, next.casting, next.base,
              [&](const TimeRef& ref) { return earlierTime(ref); }, listeners_.warn, now, firstId});
  std::map<int, Outcome> changed;
  for (std::size_t i = 0; i < schedule.outcomes.size(); ++i)
    changed[firstId + static_cast<int>(i)] = std::move(schedule.outcomes[i]);
  std::map<int, std::vector<Outcome>> variants;
  for (std::size_t i = 0; i < schedule.requests.size(); ++i)
    variants[schedule.requests[i].id] = std::move(schedule.variants[i]);

  for (const Decision& decision : next.planner.plan(now, std::move(schedule.requests), next.base)) {
    Outcome& outcome = changed[decision.id] = decision.id >= firstId
                                                  ? variants[decision.id][std::max(decision.candidate, 0)]
                                                  : outcomes_.at(decision.id);
    if (decision.pruned.empty()) continue;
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
    const Timing& asked = cue->playback.timing();
    for (const SyncPoint point : {kReady, kStrokeStart, kRelax}) {
      if (cue->id < firstId || !asked.fixed[point] ||
          std::abs(performed->second[point] - asked.sync[point]) < 0.02)
        continue;
      warn(listeners_.warn, outcome.where,
           fmt::format("{}: released {} from {:.2f} s to {:.2f} s to make room for its neighbour", outcome.id,
                       kSyncNames[point], asked.sync[point], performed->second[point]));
    }
    outcome.sync = performed->second;
  }
  if (settings_.plan.gestureLog && listeners_.log)
    logDecisions(block.id, now, changed, next.planner, listeners_.log);

  state_ = std::move(next);
  for (auto& [id, outcome] : changed) outcomes_[id] = std::move(outcome);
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
  return plan;
}

}  // namespace gestura::impl
