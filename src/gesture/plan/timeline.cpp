#include "gesture/plan/timeline.hpp"

namespace gestura::impl {
namespace {

/// Four poses, and how much of each.
struct Mix {
  std::array<const ArmPose*, 4> poses;
  std::array<float, 4> weights{};

  Term<ArmPose> operator[](std::size_t i) const { return {weights[i], *poses[i]}; }
};

/// `ofPose` times the pose at `end`, plus `ofVelocity` times its velocity. On a gesture, both follow from the
/// Catmull-Rom spline through its frames.
Mix mixOf(const TravelEnd& end, const CuePtr& cue, Side side, float ofPose, float ofVelocity) {
  if (const Moving<ArmPose>* own = end.own.get())
    return {{&own->pose, &own->velocity, &own->pose, &own->pose}, {ofPose, ofVelocity}};
  const std::vector<ArmPose>& frames = cue->playback.gesture().arms[side].frames;
  const int last = static_cast<int>(frames.size()) - 1;
  const int i = std::min(static_cast<int>(end.frame), last - 1);
  const float u = end.frame - static_cast<float>(i);
  const float v = 1 - u;
  const float slope = ofVelocity * end.framesPerSecond;
  return {{&frames[i > 0 ? i - 1 : 1], &frames[i], &frames[i + 1], &frames[i + 2 <= last ? i + 2 : last - 1]},
          {-0.5F * v * (ofPose * u * v + slope * (v - 2 * u)),
           ofPose * (1 + u * u * (1.5F * u - 2.5F)) + slope * u * (4.5F * u - 5),
           ofPose * (1 + v * v * (1.5F * v - 2.5F)) - slope * v * (4.5F * v - 5),
           -0.5F * u * (ofPose * u * v + slope * (2 * v - u))}};
}

}  // namespace

GESTURA_HOT ArmPose Segment::travelled(Side side, const TravelWeights& weights, const ArmPose& rest) const {
  const float sunk = kind == Kind::Sinking ? kSinkDepth * weights.detour : 0;
  const auto leaving = [&] {
    return mixOf(from, held, side, 1 - weights.along - sunk / 2, weights.fromVelocity);
  };
  const auto arriving = [&] { return mixOf(to, cue, side, weights.along - sunk / 2, weights.toVelocity); };
  ArmPose pose = [&] {
    if (kind == Kind::FromRest || kind == Kind::ToRest) {
      const Mix a = kind == Kind::ToRest ? leaving() : arriving();
      return weightedSum(a[0], a[1], a[2], a[3],
                         Term{kind == Kind::ToRest ? weights.along : 1 - weights.along, rest});
    }
    const Mix a = leaving();
    const Mix b = arriving();
    return weightedSum(a[0], a[1], a[2], a[3], b[0], b[1], b[2], b[3], Term{sunk, rest});
  }();
  pose.wrist += detour * weights.detour - rest.wrist * sunk;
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

void ArmTimeline::prefetch(Fetch round, Seconds time) const {
  if (round == Fetch::Lists) return segments_.prefetch(sought_, sought_ + 1);
  if (sought_ == segments_.size() || segments_[sought_].start > time) return;
  const Segment& segment = segments_[sought_];
  const auto fetchEnd = [&](const TravelEnd& end, const CuePtr& cue) {
    if (round == Fetch::Cues && end.own) impl::prefetch(*end.own);
    if (round == Fetch::Cues && cue) impl::prefetch(*cue);
    if (round == Fetch::Frames && cue && !end.own) cue->playback.gesture().arms[side_].prefetch(end.frame);
  };
  if (time < segment.arrive) {
    fetchEnd(segment.from, segment.held);
    fetchEnd(segment.to, segment.cue);
  } else if (segment.cue && round == Fetch::Frames) {
    const Track<ArmPose>& track = segment.cue->playback.gesture().arms[side_];
    track.prefetch(segment.cue->playback.warp().at(time) * track.fps);
  }
}

const Segment* ArmTimeline::segmentAt(Seconds time) const {
  const std::size_t found = firstOutlasting(time);
  return found < segments_.size() && segments_[found].start <= time ? &segments_[found] : nullptr;
}

ArmPose ArmTimeline::at(Seconds time, const BaseMotion& base) const {
  const Segment* segment = segmentAt(time);
  if (segment == nullptr) return base.armAt(side_, time);
  if (time >= segment->arrive) {
    const Playback& playback = segment->cue->playback;
    return playback.isNearRest(time) ? playback.arm(side_, time, base.armAt(side_, time))
                                     : playback.raisedArm(side_, time);
  }

  using enum Segment::Kind;
  const TravelWeights weights = segment->times().weightsAt(time);
  const ArmPose rest = segment->kind == Direct ? ArmPose{} : base.armAt(side_, time);
  ArmPose pose = segment->travelled(side_, weights, rest);
  const float from = segment->kind == FromRest ? glm::length(rest.wrist) : segment->from.distance;
  const float to = segment->kind == ToRest ? glm::length(rest.wrist) : segment->to.distance;
  pose.wrist = shortOfFullReach(pose.wrist, from + (to - from) * weights.along, reach_);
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

}  // namespace gestura::impl
