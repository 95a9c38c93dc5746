#include "stage/decision_log.hpp"

#include <fmt/core.h>

#include "core/text.hpp"

namespace gestura::impl {
namespace {

std::string describe(const Outcome& outcome) {
  const std::string name = std::string(trimmed(outcome.id + " " + outcome.lexeme + " " + outcome.type));
  if (outcome.status != Status::Played) {
    return fmt::format("{}: {}, {}", name, outcome.status == Status::Pruned ? "pruned" : "failed",
                       outcome.reason);
  }
  if (outcome.kind == Outcome::Kind::Other)
    return fmt::format("{}: {} from {:.2f} s to {:.2f} s", name, outcome.element, outcome.sync[kStart],
                       outcome.sync[kEnd]);
  std::string line = fmt::format("{}: plays \"{}\" from {}", name, outcome.animation, outcome.pack);
  if (outcome.hand) line += fmt::format(" with {}", handsName(*outcome.hand));
  if (!outcome.relaxations.empty()) line += fmt::format(" ({})", joined(outcome.relaxations));
  return line + fmt::format(", stroke at {:.2f} s", outcome.sync[kStroke]);
}

std::string describe(Side side, const Segment& segment) {
  const Transition& transition = *segment.transition;
  const Travel<ArmPose>& travel = transition.travel;
  std::string line = fmt::format("{} arm, {:.2f} s: ", side == kLeft ? "left" : "right", travel.begin);
  if (transition.held && travel.leave > travel.begin) {
    line += fmt::format("holds {} for {:.2f} s, then ", transition.held->label, travel.leave - travel.begin);
  }
  const float distance = glm::distance(travel.from.pose.wrist, travel.to.pose.wrist);
  const Seconds duration = travel.arrive - travel.leave;
  line += fmt::format("{} {:.2f} m in {:.2f} s ({:.2f} m/s) to {}",
                      transition.sinks      ? "sinks part of the way and travels"
                      : transition.fromRest ? "hurries"
                                            : "travels",
                      distance, duration, distance / duration, segment.cue ? segment.cue->label : "rest");
  const Seconds lost = segment.cue ? travel.arrive - segment.cue->playback.sync()[kStrokeStart] : 0;
  return lost > 0.005 ? line + fmt::format(", joining {:.2f} s into its stroke", lost) : line;
}

}  // namespace

void logDecisions(const std::string& cause, Seconds now, const std::map<int, Outcome>& outcomes,
                  const Planner& planner, const WarningHandler& log) {
  log(fmt::format("{} at {:.2f} s", cause, now));
  for (const auto& [id, outcome] : outcomes) log("  " + describe(outcome));
  for (const Side side : kSides) {
    for (const Segment& segment : planner.timeline(side).segments()) {
      if (segment.end <= now) continue;
      if (segment.transition) {
        log("  " + describe(side, segment));
      } else if (const SyncTimes& sync = segment.cue->playback.sync(); segment.end >= sync[kEnd]) {
        log(fmt::format("  {} arm, {:.2f} s: retracts from {} and rests at {:.2f} s",
                        side == kLeft ? "left" : "right", sync[kRelax], segment.cue->label, sync[kEnd]));
      }
    }
  }
}

}  // namespace gestura::impl
