#include "gesture/phase_report.hpp"

namespace gestura::impl {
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

/// One arm's part in a gesture.
SyncTimes timesOnArm(const std::vector<Segment>& segments, std::size_t index) {
  const Segment& own = segments[index];
  SyncTimes sync = own.cue->playback.sync();
  if (index > 0 && segments[index - 1].transition && segments[index - 1].cue == own.cue) {
    sync[kStart] = segments[index - 1].transition->travel.leave;
    sync[kReady] = std::max(sync[kReady], own.start);
    sync[kStrokeStart] = std::max(sync[kStrokeStart], own.start);
  }
  if (own.end < sync[kEnd] && own.end >= sync[kStrokeEnd] && index + 1 < segments.size() &&
      segments[index + 1].transition) {
    const Travel<ArmPose>& away = segments[index + 1].transition->travel;
    if (own.end <= sync[kRelax]) sync[kRelax] = std::min(away.leave, segments[index + 1].end);
    sync[kEnd] = away.arrive;
  }
  return sync;
}

}  // namespace

PerSide<std::vector<ArmPhase>> armPhases(const Planner& planner) {
  PerSide<std::vector<ArmPhase>> arms;
  for (const Side side : kSides) {
    std::vector<ArmPhase>& phases = arms[side];
    const std::vector<Segment>& segments = planner.timeline(side).segments();
    for (const Segment& segment : segments) {
      const Interval span{segment.start, segment.end};
      if (!segment.transition) {
        addOwnPhases(phases, *segment.cue, span);
        continue;
      }
      const Transition& transition = *segment.transition;
      const Travel<ArmPose>& travel = transition.travel;
      if (transition.held)
        add(phases, {PhaseKind::Hold, travel.begin, travel.leave, transition.held->id}, span);
      if (segment.cue) {
        add(phases,
            {transition.fromRest ? PhaseKind::Preparation : PhaseKind::Transition, travel.leave,
             travel.arrive, segment.cue->id},
            span);
      } else if (!phases.empty()) {
        add(phases, {PhaseKind::Retraction, travel.leave, travel.arrive, phases.back().cue}, span);
      }
    }
    if (!segments.empty()) continue;
    for (const CuePtr& cue : planner.cues()) {
      const SyncTimes& sync = cue->playback.sync();
      if (cue->playback.gesture().moves[side]) addOwnPhases(phases, *cue, {sync[kStart], sync[kEnd]});
    }
  }
  return arms;
}

std::map<int, SyncTimes> performedTimes(const Planner& planner, Seconds since) {
  std::map<int, SyncTimes> times;
  for (const Side side : kSides) {
    const std::vector<Segment>& segments = planner.timeline(side).segments();
    for (std::size_t i = 0; i < segments.size(); ++i) {
      if (segments[i].transition || segments[i].end < segments[i].cue->playback.sync()[kStrokeEnd]) continue;
      const SyncTimes arm = timesOnArm(segments, i);
      // A gesture has started when either arm has, and is ready or over when both are.
      SyncTimes& both = times.try_emplace(segments[i].cue->id, arm).first->second;
      for (const SyncPoint point : kSyncPoints) {
        both[point] = point == kStart || point == kRelax ? std::min(both[point], arm[point])
                                                         : std::max(both[point], arm[point]);
      }
    }
  }
  for (const CuePtr& cue : planner.cues()) {
    const Timing& asked = cue->playback.timing();
    SyncTimes& sync = times.try_emplace(cue->id, asked.sync).first->second;
    if (asked.fixed[kStart] && asked.sync[kStart] <= sync[kReady]) sync[kStart] = asked.sync[kStart];
    if (asked.fixed[kEnd] && asked.sync[kEnd] >= sync[kRelax]) sync[kEnd] = asked.sync[kEnd];
    sync[kReady] = std::max(sync[kReady], sync[kStart]);
  }
  std::erase_if(times, [&](const auto& entry) { return entry.second[kEnd] < since; });
  return times;
}

}  // namespace gestura::impl
