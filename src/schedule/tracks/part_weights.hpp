#pragma once

#include "body/rig/bone.hpp"
#include "core/linear.hpp"

namespace gestura::impl::inline schedule {

/// How much of its behaviours each part of a character shows, from 0 to 1. The rest is the base pose.
struct PartWeights {
  using IsLinear = void;

  float mouth = 1;
  float face = 1;
  float eyes = 1;
  float head = 1;
  float spine = 1;
  float leftArm = 1;
  float rightArm = 1;
  float lowerBody = 1;
  float hostedLowerBody = 0;  ///< In its place, over a host's animation, whose legs are busy.

  float arm(Side side) const { return side == kLeft ? leftArm : rightArm; }

  /// Of any bone but the arms'.
  float of(Bone bone) const {
    if (bone == kHips || asLeft(bone) > kLeftEye) return lowerBody;
    return bone <= kUpperChest ? spine : bone <= kHead ? head : bone == kJaw ? mouth : eyes;
  }

  bool operator==(const PartWeights&) const = default;
};

/// Part weights in time. They follow each change without a jump in speed, however often one comes.
class WeightTrack {
 public:
  explicit WeightTrack(const PartWeights& weights) : goal_(weights) {}

  PartWeights at(Seconds time) const {
    if (time >= start_ + kChange) return goal_;
    const float u = saturate(static_cast<float>((time - start_) / kChange));
    const float along = u * u * (3 - 2 * u);
    auto channels = std::bit_cast<Channels<PartWeights>>(
        weightedSum(Term{1 - along, from_}, Term{along, goal_}, Term{u * (1 - u) * (1 - u), slope_}));
    for (float& weight : channels) weight = saturate(weight);
    return std::bit_cast<PartWeights>(channels);
  }

  /// Before the first frame there is nothing to change from.
  void change(const PartWeights& goal, Seconds now) {
    if (goal == goal_) return;
    const float u = saturate(static_cast<float>((now - start_) / kChange));
    const PartWeights slope = weightedSum(Term{6 * u * (1 - u), goal_}, Term{-6 * u * (1 - u), from_},
                                          Term{(1 - u) * (1 - 3 * u), slope_});
    from_ = at(now);
    slope_ = slope;
    goal_ = goal;
    if (now > 0) start_ = now;
  }

 private:
  static constexpr Seconds kChange = 0.5;

  Seconds start_ = -1e9;
  PartWeights goal_;
  PartWeights from_;
  PartWeights slope_;  ///< The change in kChange, at the speed that it had at the start.
};

}  // namespace gestura::impl::inline schedule
