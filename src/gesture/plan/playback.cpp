#include "gesture/plan/playback.hpp"

namespace gestura::impl::inline gesture {

Playback::Playback(StyledGesture styled, const Timing& timing, const HoldNoise& noise,
                   std::uint64_t noiseStream, Seconds earliest)
    : styled_(std::move(styled)),
      warp_(gesture(), styled_.tempo, timing.sync),
      entry_(std::max(earliest, timing.sync[kStart])),
      timing_(timing),
      noise_(noise),
      noiseStream_(noiseStream) {}

ArmPose Playback::plainArm(Side side, Seconds time, const FrameMix& mix, const ArmPose* rest) const {
  const Track<ArmPose>& track = gesture().arms[side];
  ArmPose pose = track.at(mix);
  if (isNearRest(time)) {
    // Near either end, the difference between the base pose and the gesture's own rest fades in.
    const bool preparing = time < warp_.preparation().end;
    const ArmPose& ownRest = preparing ? track.frames.front() : track.frames.back();
    const ArmPose& raised = gesture().frameAt(side, preparing ? kReady : kRelax);
    const float joined = nearnessToRest(time);
    const Detour& detour = (*detours_)[side][preparing ? 0 : 1];
    const float own = 1 - detour.straightness * ease(2 * joined);
    const float usual = glm::mix(glm::length(pose.wrist), glm::length(rest->wrist), joined);
    pose = weightedSum(Term{own, pose}, Term{(1 - own) * (1 - joined), raised}, Term{joined, *rest},
                       Term{-joined * own, ownRest});
    pose.wrist = shortOfFullReach(pose.wrist + detour.shift * (4 * joined * (1 - joined)), usual,
                                  gesture().reach[side]);
  }
  for (const Interval& hold : warp_.holds()) {
    if (hold.contains(time)) noiseDuring(hold).addTo(pose, side, time);
  }
  return pose;
}

GESTURA_HOT ArmPose Playback::arm(Side side, Seconds time, const BaseMotion& base) const {
  StackSlot<StyleWeights> room;
  const ArmWeights& weights = styled_.styling->at(base.phrasing(), time, room).arms[side];
  const FrameMix mix = mixAt(side, warp_.at(time));
  const auto nearRest = [&] {
    const ArmPose rest = base.armAt(side, time);
    return plainArm(side, time, mix, &rest);
  };
  ArmPose pose = isNearRest(time) ? nearRest() : plainArm(side, time, mix, nullptr);
  if (styled_.displaces(weights))
    addOffset(styled_.offsetAt(side, weights, mix), gesture().reach[side], pose);
  return pose;
}

GESTURA_HOT Moving<ArmOutline> Playback::outline(Side side, Seconds time) const {
  const ArmWeights& weights = styled_.styling->planned.arms[side];
  const auto outlineOf = [&](const FrameMix& mix) {
    ArmOutline outline = gesture().outlines[side].at(mix);
    if (!styled_.displaces(weights)) return outline;
    const ArmOffset offset = styled_.offsetAt(side, weights, mix);
    return ArmOutline{outline.wrist + offset.wrist,
                      outline.angles + Vec4(offset.swivel, offset.twist, offset.extension, 0)};
  };
  const Moment moment = warp_.at(time);
  return {outlineOf(mixAt(side, moment)), outlineOf(mixAt(side, moment, 0, 1))};
}

Vec3 Playback::wrist(Side side, Seconds time) const {
  const ArmWeights& weights = styled_.styling->planned.arms[side];
  const FrameMix mix = mixAt(side, warp_.at(time));
  const Vec3 plain = gesture().outlines[side].at(mix).wrist;
  return styled_.displaces(weights) ? plain + styled_.offsetAt(side, weights, mix).wrist : plain;
}

GESTURA_HOT void Playback::addTorso(Seconds time, const Phrasing& phrasing, float weight,
                                    TorsoOffset& sum) const {
  StackSlot<StyleWeights> room;
  const StyleWeights& weights = styled_.styling->at(phrasing, time, room);
  for (const Interval& hold : warp_.holds()) {
    if (hold.contains(time)) noiseDuring({std::max(hold.start, entry_), hold.end}).addTo(sum, time, weight);
  }
  if (entry_ > sync()[kStart]) weight *= easeBetween(entry_, std::max(sync()[kStroke], entry_ + 0.5), time);
  const Track<TorsoOffset>& track = gesture().torso;
  const FrameMix mix = track.mixAt(warp_.at(time).time, weight);
  track.addTo(sum, mix, weights.ownTorso);
  if (time > warp_.retraction().start) {
    const float returned = easeBetween(warp_.retraction().start, warp_.retraction().end, time);
    addTo(sum, Term{-weight * returned * weights.ownTorso, track.frames.back()});
  }
  if (weights.movesTorso) styleTorso(gesture().torsoBases.at(mix), weights, moves(), sum);
}

float Playback::presence(Seconds time, SyncPoint peak) const {
  return easeBetween(entry_, std::max(sync()[peak], entry_ + SpeedLimits::kShortestMove), time) *
         easeBetween(warp_.retraction().end, warp_.retraction().start, time);
}

}  // namespace gestura::impl::inline gesture
