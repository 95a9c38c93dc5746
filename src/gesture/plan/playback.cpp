#include "gesture/plan/playback.hpp"

namespace gestura::impl {

Playback::Playback(std::shared_ptr<const FittedGesture> gesture, const Timing& timing, const HoldNoise& noise,
                   std::uint64_t noiseStream, Seconds earliest)
    : gesture_(std::move(gesture)),
      warp_(*gesture_, timing.sync),
      entry_(std::max(earliest, timing.sync[kStart])),
      timing_(timing),
      noise_(noise),
      noiseStream_(noiseStream) {}

void Playback::addNoise(ArmPose& pose, Side side, Seconds time) const {
  for (const Interval& hold : warp_.holds()) {
    if (hold.contains(time)) noiseDuring(hold).addTo(pose, side, time);
  }
}

GESTURA_HOT ArmPose Playback::raisedArm(Side side, Seconds time) const {
  ArmPose pose = gesture_->arms[side].at(warp_.at(time));
  addNoise(pose, side, time);
  return pose;
}

GESTURA_HOT ArmPose Playback::arm(Side side, Seconds time, const ArmPose& rest) const {
  if (!isNearRest(time)) return raisedArm(side, time);
  // Near either end, the difference between the posture and the gesture's own rest fades in.
  const Track<ArmPose>& track = gesture_->arms[side];
  const bool preparing = time < warp_.preparation().end;
  const ArmPose& ownRest = preparing ? track.frames.front() : track.frames.back();
  const float joined = preparing ? easeBetween(warp_.preparation().end, warp_.preparation().start, time)
                                 : easeBetween(warp_.retraction().start, warp_.retraction().end, time);
  const ArmPose own = track.at(warp_.at(time));
  ArmPose pose = weightedSum(Term{1.0F, own}, Term{joined, rest}, Term{-joined, ownRest});
  const float usual = glm::mix(glm::length(own.wrist), glm::length(rest.wrist), joined);
  pose.wrist = shortOfFullReach(pose.wrist + bowBetweenRests(ownRest.wrist, rest.wrist, joined), usual,
                                gesture_->reach[side]);
  addNoise(pose, side, time);
  return pose;
}

GESTURA_HOT TorsoOffset Playback::torso(Seconds time) const {
  TorsoOffset offset = gesture_->torso.at(warp_.at(time));
  if (entry_ > sync()[kStart] || time > warp_.retraction().start) {
    const float entered =
        entry_ > sync()[kStart] ? easeBetween(entry_, std::max(sync()[kStroke], entry_ + 0.5), time) : 1;
    const float returned = easeBetween(warp_.retraction().start, warp_.retraction().end, time);
    offset = weightedSum(Term{entered, offset}, Term{-entered * returned, gesture_->torso.frames.back()});
  }
  for (const Interval& hold : warp_.holds()) {
    if (hold.contains(time) && noise_.joints.any())
      noiseDuring({std::max(hold.start, entry_), hold.end}).addTo(offset, time);
  }
  return offset;
}

float Playback::presence(Seconds time, SyncPoint peak) const {
  return easeBetween(entry_, std::max(sync()[peak], entry_ + SpeedLimits::kShortestMove), time) *
         easeBetween(warp_.retraction().end, warp_.retraction().start, time);
}

}  // namespace gestura::impl
