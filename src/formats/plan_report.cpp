#include "formats/json.hpp"
#include "formats/reports.hpp"

namespace gestura::impl {
namespace {

/// To the microsecond, which hides binary fractions.
double rounded(Seconds time) { return std::round(time * 1e6) / 1e6 + 0.0; }

Json describe(const Manner& manner) {
  const auto& [effort, shape] = manner;
  Json dials{{"space", rounded(effort.space)},
             {"weight", rounded(effort.weight)},
             {"time", rounded(effort.time)},
             {"flow", rounded(effort.flow)},
             {"horizontal", rounded(shape.horizontal)},
             {"vertical", rounded(shape.vertical)},
             {"sagittal", rounded(shape.sagittal)},
             {"reach", rounded(shape.reach)}};
  for (std::size_t i = 0; i < kParameters.size(); ++i) {
    if (effort.overrides[i]) dials[std::string(kParameters[i].name)] = rounded(*effort.overrides[i]);
  }
  return dials;
}

Json describe(const Outcome& outcome) {
  constexpr std::array kStatusNames{"played", "pruned", "failed"};
  Json entry{{"id", outcome.id}};
  if (outcome.kind != Outcome::Kind::Posture) entry["lexeme"] = outcome.lexeme;
  if (!outcome.type.empty()) entry["type"] = outcome.type;
  if (outcome.hand) entry["hand"] = handsName(*outcome.hand);
  if (!outcome.animation.empty()) entry["animation"] = outcome.animation;
  if (!outcome.pack.empty()) {
    entry["pack"] = outcome.pack;
    entry["relaxations"] = outcome.relaxations;
    entry["mirrored"] = outcome.mirrored;
  }
  entry["status"] = kStatusNames[static_cast<int>(outcome.status)];
  if (outcome.status == Status::Played && outcome.kind != Outcome::Kind::Posture) {
    entry["peakWristSpeed"] = rounded(outcome.peakSpeed);
    entry["peakWristJerk"] = std::round(outcome.peakJerk * 100.0) / 100;
  }
  for (const BodyPart part : kBodyParts) {
    if (outcome.style[part] != Manner{})
      entry["manner"][std::array{"left", "right", "torso"}[part]] = describe(outcome.style[part]);
  }
  if (!outcome.reason.empty()) entry["reason"] = outcome.reason;
  for (const SyncPoint point : kSyncPoints)
    entry["sync"][std::string(kSyncNames[point])] = rounded(outcome.sync[point]);
  return entry;
}

}  // namespace

std::string planJson(const Plan& plan) {
  constexpr std::array kPhaseNames{"preparation", "hold", "stroke", "transition", "retraction"};
  Json report{{"version", 1},
              {"duration", rounded(plan.duration)},
              {"gestures", Json::array()},
              {"postures", Json::array()},
              {"words", Json::array()}};
  for (const auto& [id, outcome] : plan.outcomes) {
    report[outcome.kind == Outcome::Kind::Posture ? "postures" : "gestures"].push_back(describe(outcome));
  }
  for (const Side side : kSides) {
    Json phases = Json::array();
    for (const ArmPhase& phase : plan.arms[side]) {
      const auto owner = plan.outcomes.find(phase.cue);
      if (owner == plan.outcomes.end()) continue;
      phases.push_back({{"kind", kPhaseNames[static_cast<int>(phase.kind)]},
                        {"start", rounded(phase.start)},
                        {"end", rounded(phase.end)},
                        {"gesture", owner->second.id}});
    }
    report["arms"][side == kLeft ? "left" : "right"] = std::move(phases);
  }
  return jsonText(report, 1) + "\n";
}

}  // namespace gestura::impl
