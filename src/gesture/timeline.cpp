#include "gesture/timeline.hpp"

namespace gestura::impl {

ArmPose Transition::at(Side side, Seconds time, const ArmPose& rest) const {
  ArmPose pose = travel.at(time);
  if (fromRest || toRest) {
    const float weight = toRest ? travel.progress(time) : 1 - travel.progress(time);
    pose = weightedSum(Term{1.0F, pose}, Term{weight, rest},
                       Term{-weight, toRest ? travel.to.pose : travel.from.pose});
  }
  const float usual = std::lerp(glm::length((fromRest ? rest : travel.from.pose).wrist),
                                glm::length((toRest ? rest : travel.to.pose).wrist), travel.progress(time));
  pose.wrist = shortOfFullReach(pose.wrist, usual, reach);
  if (held) held->playback.noiseDuring({travel.begin, travel.leave}).addTo(pose, side, time);
  return pose;
}

const Segment* ArmTimeline::segmentAt(Seconds time) const {
  const auto found = std::ranges::upper_bound(segments_, time, {}, &Segment::end);
  return found != segments_.end() && found->start <= time ? &*found : nullptr;
}

ArmPose ArmTimeline::at(Seconds time, const ArmPose& rest) const {
  const Segment* segment = segmentAt(time);
  if (segment == nullptr) return rest;
  return segment->transition ? segment->transition->at(side_, time, rest)
                             : segment->cue->playback.arm(side_, time, rest);
}

void ArmTimeline::replaceFrom(Segment segment) {
  dropAfter(segment.start);
  segments_.push_back(std::move(segment));
}

void ArmTimeline::dropAfter(Seconds time) {
  while (!segments_.empty() && segments_.back().start >= time) segments_.pop_back();
  if (!segments_.empty()) segments_.back().end = std::min(segments_.back().end, time);
}

void ArmTimeline::dropBefore(Seconds time) {
  segments_.erase(segments_.begin(), std::ranges::lower_bound(segments_, time, {}, &Segment::end));
}

}  // namespace gestura::impl
