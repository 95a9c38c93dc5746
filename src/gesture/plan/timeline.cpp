#include "gesture/plan/timeline.hpp"

namespace gestura::impl::inline gesture {

GESTURA_HOT ArmPose Segment::travelled(Side side, Seconds time, const ArmPose* rest, const Phrasing* phrasing,
                                       float reach) const {
  const TravelWeights weights = times().weightsAt(time);
  const float sunk = kind == Kind::Sinking ? kSinkDepth * weights.detour : 0;
  const float ofRest = kind == Kind::FromRest ? 1 - weights.along
                       : kind == Kind::ToRest ? weights.along
                                              : sunk;
  static const ArmPose kNone;
  ArmPose pose = weightedSum(Term{ofRest, kind == Kind::Direct ? kNone : *rest});
  ArmOffset offset;
  bool isStyled = false;
  const auto add = [&](const TravelEnd& end, const CuePtr& owner, float ofPose, float ofVelocity) {
    if (end.own) addTo(pose, Term{ofPose, end.own->pose}, Term{ofVelocity, end.own->velocity});
    if (end.moment.time < 0 || (ofPose == 0 && ofVelocity == 0)) return;
    const Playback& playback = owner->playback;
    const Styling& styling = *playback.styled().styling;
    StackSlot<StyleWeights> room;
    const ArmWeights& style =
        (phrasing != nullptr ? styling.at(*phrasing, time, room) : styling.planned).arms[side];
    const FrameMix mix = playback.mixAt(side, end.moment, ofPose, ofVelocity);
    playback.gesture().arms[side].addTo(pose, mix);
    if (!playback.styled().displaces(style)) return;
    addTo(offset, Term{1.0F, playback.styled().offsetAt(side, style, mix)});
    isStyled = true;
  };
  add(from, held, 1 - weights.along - sunk / 2, weights.fromVelocity);
  add(to, cue, weights.along - sunk / 2, weights.toVelocity);
  pose.wrist += detour * weights.detour;
  if (kind == Kind::Sinking) pose.wrist -= rest->wrist * sunk;

  const float first = kind == Kind::FromRest ? glm::length(rest->wrist) : from.distance;
  const float last = kind == Kind::ToRest ? glm::length(rest->wrist) : to.distance;
  pose.wrist = shortOfFullReach(pose.wrist, first + (last - first) * weights.along, reach);
  if (isStyled) addOffset(offset, reach, pose);
  return pose;
}

std::size_t ArmTimeline::firstOutlasting(Seconds time) const {
  if ((sought_ == 0 || time >= soughtFrom_) && (sought_ == segments_.size() || segments_[sought_].end > time))
    return sought_;
  return segments_.partitionPoint([&](const Segment& segment) { return segment.end <= time; });
}

void ArmTimeline::seek(Seconds time) {
  const auto found = static_cast<std::uint32_t>(firstOutlasting(time));
  if (found == sought_) return;
  sought_ = found;
  soughtFrom_ = time;
}

const Segment* ArmTimeline::segmentAt(Seconds time) const {
  const std::size_t found = firstOutlasting(time);
  return found < segments_.size() && segments_[found].start <= time ? &segments_[found] : nullptr;
}

ArmPose ArmTimeline::at(Seconds time, const BaseMotion& base) const {
  const Segment* segment = segmentAt(time);
  if (segment == nullptr) return base.armAt(side_, time);
  if (time >= segment->arrive) return segment->cue->playback.arm(side_, time, base);

  const auto overRest = [&] {
    const ArmPose rest = base.armAt(side_, time);
    return segment->travelled(side_, time, &rest, &base.phrasing(), reach_);
  };
  ArmPose pose = segment->kind == Segment::Kind::Direct
                     ? segment->travelled(side_, time, nullptr, &base.phrasing(), reach_)
                     : overRest();
  if (segment->held && time < segment->leave)
    segment->held->playback.noiseDuring({segment->start, segment->leave}).addTo(pose, side_, time);
  return pose;
}

void ArmTimeline::replaceFrom(Segment segment) {
  dropAfter(segment.start);
  segments_.push(std::move(segment));
}

void ArmTimeline::endWith(std::size_t index, Seconds end) {
  rewind();
  while (segments_.size() > index + 1) segments_.pop();
  segments_.edit(index).end = end;
}

void ArmTimeline::dropAfter(Seconds time) {
  rewind();
  while (!segments_.empty() && segments_.back().start >= time) segments_.pop();
  if (!segments_.empty() && segments_.back().end > time) segments_.edit(segments_.size() - 1).end = time;
}

void ArmTimeline::dropBefore(Seconds time) {
  rewind();
  segments_.dropFront(segments_.partitionPoint([&](const Segment& segment) { return segment.end < time; }));
}

}  // namespace gestura::impl::inline gesture
