#include "gesture/plan/phase_report.hpp"

namespace gestura::impl::inline gesture {
namespace {

void add(std::vector<ArmPhase>& phases, ArmPhase phase, Interval within) {
  phase.start = std::max(phase.start, within.start);
  phase.end = std::min(phase.end, within.end);
  if (phase.end - phase.start < 1e-6) return;
  if (!phases.empty() && phases.back().kind == phase.kind && phases.back().cue == phase.cue &&
      phases.back().end >= phase.start) {
    phases.back().end = phase.end;
  } else {
    phases.push_back(phase);
  }
}

void addOwnPhases(std::vector<ArmPhase>& phases, const Cue& cue, Interval within) {
  constexpr std::array kKinds{PhaseKind::Preparation, PhaseKind::Hold, PhaseKind::Stroke,
                              PhaseKind::Stroke,      PhaseKind::Hold, PhaseKind::Retraction};
  const SyncTimes& sync = cue.playback.sync();
  for (int point = kStart; point < kEnd; ++point)
    add(phases, {kKinds[point], sync[point], sync[point + 1], cue.id}, within);
}

/// One arm's part in a gesture, if it plays it to the end of its stroke.
std::optional<SyncTimes> timesOnArm(const ArmTimeline& timeline, const Cue& cue) {
  const Series<Segment>& segments = timeline.segments();
  SyncTimes sync = cue.playback.sync();
  const Seconds leave = cue.playback.earliestLeave();
  const std::size_t index =
      segments.partitionPoint([&](const Segment& segment) { return segment.end < leave; });
  if (index == segments.size()) return std::nullopt;
  const Segment& own = segments[index];
  if (own.cue.get() != &cue || own.arrive >= own.end) return std::nullopt;
  if (own.kind != Segment::Kind::Own) {
    sync[kStart] = own.leave;
    sync[kReady] = std::max(sync[kReady], own.arrive);
    sync[kStrokeStart] = std::max(sync[kStrokeStart], own.arrive);
  }
  if (own.end < sync[kEnd] && index + 1 < segments.size() && segments[index + 1].kind != Segment::Kind::Own) {
    const Segment& away = segments[index + 1];
    if (own.end <= sync[kRelax]) sync[kRelax] = std::min(away.leave, away.end);
    sync[kStrokeEnd] = std::min(sync[kStrokeEnd], own.end);
    sync[kEnd] = away.arrive;
  }
  return sync;
}

}  // namespace

PerSide<std::vector<ArmPhase>> armPhases(const Planner& planner) {
  PerSide<std::vector<ArmPhase>> arms;
  for (const Side side : kSides) {
    std::vector<ArmPhase>& phases = arms[side];
    const Series<Segment>& segments = planner.timeline(side).segments();
    for (std::size_t i = 0; i < segments.size(); ++i) {
      const Segment& segment = segments[i];
      const Interval span{segment.start, segment.end};
      if (segment.held) add(phases, {PhaseKind::Hold, segment.start, segment.leave, segment.held->id}, span);
      if (segment.cue) {
        const PhaseKind way =
            segment.kind == Segment::Kind::FromRest ? PhaseKind::Preparation : PhaseKind::Transition;
        add(phases, {way, segment.leave, segment.arrive, segment.cue->id}, span);
        addOwnPhases(phases, *segment.cue, {segment.arrive, segment.end});
      } else if (!phases.empty()) {
        add(phases, {PhaseKind::Retraction, segment.leave, segment.arrive, phases.back().cue}, span);
      }
    }
    for (std::size_t i = 0; segments.empty() && i < planner.playing().size(); ++i) {
      const Playing& playing = planner.playing()[i];
      const Playback& playback = playing.cue->playback;
      if (!playing.abandoned && playback.moves()[side])
        addOwnPhases(phases, *playing.cue, {playback.sync()[kStart], playback.sync()[kEnd]});
    }
  }
  return arms;
}

SyncTimes performedTimes(const Planner& planner, const Cue& cue) {
  const Timing& asked = cue.playback.timing();
  const std::optional<SyncTimes> left = timesOnArm(planner.timeline(kLeft), cue);
  const std::optional<SyncTimes> right = timesOnArm(planner.timeline(kRight), cue);
  SyncTimes sync = left.value_or(right.value_or(asked.sync));
  // A gesture has started when either arm has, and is ready or over when both are.
  for (int point = kStart; right && point <= kEnd; ++point) {
    sync[point] = point == kStart || point == kRelax ? std::min(sync[point], (*right)[point])
                                                     : std::max(sync[point], (*right)[point]);
  }
  sync[kStrokeEnd] = std::min(sync[kStrokeEnd], sync[kRelax]);
  if (asked.fixed[kStart] && asked.sync[kStart] <= sync[kReady]) sync[kStart] = asked.sync[kStart];
  if (asked.fixed[kEnd] && asked.sync[kEnd] >= sync[kRelax]) sync[kEnd] = asked.sync[kEnd];
  sync[kReady] = std::max(sync[kReady], sync[kStart]);
  return sync;
}

}  // namespace gestura::impl::inline gesture
