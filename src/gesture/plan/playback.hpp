#pragma once

#include <memory>

#include "gesture/plan/travel.hpp"
#include "gesture/plan/warp.hpp"

namespace gestura::impl::inline gesture {

/// What the body does beneath its gestures.
class BaseMotion {
 public:
  virtual ~BaseMotion() = default;
  virtual ArmPose armAt(Side side, Seconds time) const = 0;

  /// Sets all of `pose` but the arms.
  virtual void trunkAt(Seconds time, HumanPose& pose) const = 0;

  /// That trunk in the character's bearing, such as a crouch.
  virtual HumanPose standingAt(Seconds time) const = 0;

  /// The character's Effort and Shape.
  const Phrasing& phrasing() const { return phrasing_; }

 protected:
  explicit BaseMotion(Sparse<Style> style) : phrasing_(std::move(style)) {}

  Phrasing phrasing_;
};

/// One gesture laid out in time as if it were alone: from rest, through its stroke, and back to rest.
class Playback {
 public:
  /// Nothing moves before `earliest`, even if `timing` starts sooner.
  Playback(StyledGesture styled, const Timing& timing, const HoldNoise& noise, std::uint64_t noiseStream,
           Seconds earliest);

  const FittedGesture& gesture() const { return *styled_.gesture; }
  const StyledGesture& styled() const { return styled_; }
  const PerSide<bool>& moves() const { return styled_.moves; }
  const Timing& timing() const { return timing_; }
  const SyncTimes& sync() const { return timing_.sync; }
  /// When it begins to move.
  Seconds entry() const { return entry_; }
  /// When a gesture that is pressed for time may take its arms: at `strokeEnd`, or before, if the stroke's
  /// last part only lowers the hand.
  Seconds earliestLeave() const {
    return timing_.fixed[kStrokeEnd] ? sync()[kStrokeEnd]
                                     : std::lerp(sync()[kStroke], sync()[kStrokeEnd], gesture().raisedShare);
  }
  const Warp& warp() const { return warp_; }

  /// How a preparation or a retraction suits a base pose that the gesture was not made for.
  struct Detour {
    float straightness = 0;  ///< From 0 to 1: how far the gesture's own way gives place to a straight line.
    Vec3 shift{0};           ///< Of the wrist, half way along.

    bool operator==(const Detour&) const = default;
  };
  using Detours = PerSide<std::array<Detour, 2>>;
  void setDetours(const Detours& detours) { detours_ = detours; }

  /// From 0 to 1: how much of the way to the base pose's arm is done.
  float nearnessToRest(Seconds time) const {
    return time < warp_.preparation().end
               ? easeBetween(warp_.preparation().end, warp_.preparation().start, time)
               : easeBetween(warp_.retraction().start, warp_.retraction().end, time);
  }

  /// In its preparation or retraction. At any other time the base pose has no part in the arm.
  bool isNearRest(Seconds time) const {
    return time < warp_.preparation().end || time > warp_.retraction().start;
  }

  /// The frames that give `ofPose` times the arm at `moment`, plus `ofVelocity` times its velocity. Its
  /// timing is the planned style's, since a change in mid-move would jolt.
  FrameMix mixAt(Side side, Moment moment, float ofPose = 1, float ofVelocity = 0) const {
    const ArmWeights& weights = styled_.styling->planned.arms[side];
    if (!weights.isNeutral)
      moment = retimedArm(gesture().bases[side], weights, moment, warp_.paceAt(moment.time));
    return gesture().arms[side].mixAt(moment.time, ofPose, ofVelocity * moment.rate);
  }

  /// In the style that `base` has at that time.
  ArmPose arm(Side side, Seconds time, const BaseMotion& base) const;

  /// Before style displaces it. `rest` is the base pose's arm, which only counts near rest.
  ArmPose plainArm(Side side, Seconds time, const FrameMix& mix, const ArmPose* rest) const;

  /// In the style that was planned. It ignores base pose and noise, so it holds from ready to relax.
  Moving<ArmOutline> outline(Side side, Seconds time) const;
  Vec3 wrist(Side side, Seconds time) const;

  void addTorso(Seconds time, const Phrasing& phrasing, float weight, TorsoOffset& sum) const;

  /// Rises from 0 at the start to 1 at `peak`, and falls back during the retraction.
  float presence(Seconds time, SyncPoint peak) const;

  NoisyHold noiseDuring(Interval hold) const { return {noise_, noiseStream_, hold.start, hold.end}; }

 private:
  StyledGesture styled_;
  Warp warp_;
  Sparse<Detours> detours_;
  Seconds entry_;
  Timing timing_;
  HoldNoise noise_;
  std::uint64_t noiseStream_;
};

}  // namespace gestura::impl::inline gesture
