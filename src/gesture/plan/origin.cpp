#include "gesture/plan/origin.hpp"

namespace gestura::impl::inline gesture {
namespace {

/// The index of the last segment whose gesture is settled and still to come.
std::optional<std::size_t> lastSettled(const ArmTimeline& timeline, const Situation& situation) {
  const Series<Segment>& segments = timeline.segments();
  for (std::size_t i = segments.size(); i-- > 0;) {
    if (segments[i].end <= situation.now) break;
    const CuePtr& cue = segments[i].cue;
    if (cue && cue->playback.sync()[kStroke] < situation.settledUntil && isOpen(*cue, situation.now))
      return i;
  }
  return std::nullopt;
}

}  // namespace

Origin findOrigin(Side side, const Situation& situation, const Planner& planner, const Linker& linker) {
  const ArmTimeline& timeline = planner.timeline(side);
  if (const std::optional<std::size_t> index = lastSettled(timeline, situation)) {
    const CuePtr& cue = timeline.segments()[*index].cue;
    return {departureFrom(cue->playback, side, true), cue, *index};
  }

  const Seconds now = situation.now;
  Origin origin{.segment = timeline.firstOutlasting(now),
                .arm = movingAt([&](Seconds time) { return timeline.at(time, situation.base); }, now)};
  origin.departure = {now, linker.outline(origin.arm), now};
  const Segment* segment = timeline.segmentAt(now);
  if (segment == nullptr) return origin;

  const auto isAbandoned = [&](const CuePtr& cue) { return cue && !planner.has(cue); };
  const bool travels = now < segment->arrive;
  const bool retracting = !travels && now >= segment->cue->playback.sync()[kRelax];
  origin.adrift = isAbandoned(segment->cue) && !retracting;
  if (!origin.adrift && segment->cue && isOpen(*segment->cue, now)) {
    origin.heading = segment->cue;
    origin.stroking = !travels && now >= segment->cue->playback.sync()[kStrokeStart];
  }
  origin.departure.restsAt = origin.adrift || origin.heading
                                 ? now + linker.timeToRest(origin.departure.outline.pose, now)
                             : travels ? segment->arrive
                                       : segment->cue->playback.sync()[kEnd];

  if (!travels && !origin.heading && !origin.adrift && now < segment->cue->playback.sync()[kStrokeEnd])
    origin.finishing = segment->cue;

  if (travels && now < segment->leave) origin.held = segment->held;
  if (!travels && !origin.heading && !retracting) origin.held = segment->cue;
  constexpr float kStill = 0.35F;  // m/s. A hand that moves faster cannot be held where it is.
  if (glm::length(origin.departure.outline.velocity.wrist) > kStill || isAbandoned(origin.held))
    origin.held = nullptr;
  if (origin.held) origin.departure.after = &origin.held->playback;
  return origin;
}

}  // namespace gestura::impl::inline gesture
