#include "gesture/playback.hpp"

namespace gestura::impl {

Playback::Playback(std::shared_ptr<const FittedGesture> gesture, const Timing& timing, const HoldNoise& noise,
                   std::uint64_t noiseStream, Seconds earliest)
    : gesture_(std::move(gesture)),
      timing_(timing),
      warp_(*gesture_, timing.sync),
      noise_(noise),
      noiseStream_(noiseStream),
      entry_(std::max(earliest, timing.sync[kStart])) {}

ArmPose Playback::arm(Side side, Seconds time, const ArmPose& rest) const {
  ArmPose pose = gesture_->arms[side].at(warp_.at(time));
  // Near either end, the difference between the posture and the gesture's own rest fades in.
  const bool preparing = time < warp_.preparation().end;
  if (preparing || time > warp_.retraction().start) {
    const std::vector<ArmPose>& frames = gesture_->arms[side].frames;
    const float joined = preparing ? easeBetween(warp_.preparation().end, warp_.preparation().start, time)
                                   : easeBetween(warp_.retraction().start, warp_.retraction().end, time);
    const float usual = std::lerp(glm::length(pose.wrist), glm::length(rest.wrist), joined);
    pose = weightedSum(Term{1.0F, pose}, Term{joined, rest},
                       Term{-joined, preparing ? frames.front() : frames.back()});
    pose.wrist += bowBetweenRests((preparing ? frames.front() : frames.back()).wrist, rest.wrist, joined);
    pose.wrist = shortOfFullReach(pose.wrist, usual, gesture_->reach[side]);
  }
  for (const Interval& hold : warp_.holds()) noiseDuring(hold).addTo(pose, side, time);
  return pose;
}

TorsoOffset Playback::torso(Seconds time) const {
  const float entered =
      entry_ > sync()[kStart] ? easeBetween(entry_, std::max(sync()[kStroke], entry_ + 0.5), time) : 1;
  const float returned = easeBetween(warp_.retraction().start, warp_.retraction().end, time);
  TorsoOffset offset = weightedSum(Term{entered, gesture_->torso.at(warp_.at(time))},
                                   Term{-entered * returned, gesture_->torso.frames.back()});
  for (const Interval& hold : warp_.holds()) {
    noiseDuring({std::max(hold.start, entry_), hold.end}).addTo(offset, time);
  }
  return offset;
}

float Playback::presence(Seconds time, SyncPoint peak) const {
  return easeBetween(entry_, std::max(sync()[peak], entry_ + SpeedLimits::kShortestMove), time) *
         easeBetween(warp_.retraction().end, warp_.retraction().start, time);
}

}  // namespace gestura::impl
