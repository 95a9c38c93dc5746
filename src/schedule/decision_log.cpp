#include "schedule/decision_log.hpp"

#include <fmt/core.h>

#include <limits>

#include "core/text.hpp"

namespace gestura::impl::inline schedule {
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

std::string describe(Side side, const Segment& segment, const Records& records) {
  std::string line = fmt::format("{} arm, {:.2f} s: ", side == kLeft ? "left" : "right", segment.start);
  if (segment.held && segment.leave > segment.start) {
    line += fmt::format("holds {} for {:.2f} s, then ", labelIn(records, segment.held->id),
                        segment.leave - segment.start);
  }
  const Seconds duration = segment.arrive - segment.leave;
  line += fmt::format("{} {:.2f} m in {:.2f} s ({:.2f} m/s) to {}",
                      segment.kind == Segment::Kind::Sinking    ? "sinks part of the way and travels"
                      : segment.kind == Segment::Kind::FromRest ? "hurries"
                                                                : "travels",
                      segment.length, duration, segment.length / duration,
                      segment.cue ? labelIn(records, segment.cue->id) : "rest");
  const Seconds lost = segment.cue ? segment.arrive - segment.cue->playback.sync()[kStrokeStart] : 0;
  return lost > 0.005 ? line + fmt::format(", joining {:.2f} s into its stroke", lost) : line;
}

}  // namespace

void logDecisions(const std::string& cause, Seconds now, const std::set<int>& changed, const Records& records,
                  const Planner& planner, std::vector<std::string>& log) {
  log.push_back(fmt::format("{} at {:.2f} s", cause, now));
  Seconds since = changed.empty() ? now : std::numeric_limits<Seconds>::infinity();
  for (const int id : changed) {
    log.push_back("  " + describe(records.at(id).outcome()));
    since = std::min(since, records.at(id).sync[kStart]);
  }
  for (const Side side : kSides) {
    const Series<Segment>& segments = planner.timeline(side).segments();
    for (std::size_t i = planner.timeline(side).firstOutlasting(std::max(since, now)); i < segments.size();
         ++i) {
      const Segment& segment = segments[i];
      if (segment.kind != Segment::Kind::Own && segment.arrive > now)
        log.push_back("  " + describe(side, segment, records));
      if (!segment.cue || segment.end < segment.cue->playback.sync()[kEnd]) continue;
      const SyncTimes& sync = segment.cue->playback.sync();
      log.push_back(fmt::format("  {} arm, {:.2f} s: retracts from {} and rests at {:.2f} s",
                                side == kLeft ? "left" : "right", sync[kRelax],
                                labelIn(records, segment.cue->id), sync[kEnd]));
    }
  }
}

}  // namespace gestura::impl::inline schedule
