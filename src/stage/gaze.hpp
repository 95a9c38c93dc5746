#pragma once

#include "behavior/block.hpp"
#include "body/ik/avoidance.hpp"
#include "body/ik/bearing.hpp"
#include "gesture/asset/torso.hpp"
#include "stage/lane.hpp"
#include "stage/targets.hpp"

namespace gestura::impl {

/// Turns the chest by `bearing`, with the joints down to `influence`, and lower ones once those are spent.
TorsoOffset torsoTurn(Vec2 bearing, Influence influence);

struct Gaze {
  std::optional<Focus> focus;  ///< Unset: straight ahead of the hips.
  std::optional<Influence> influence;
  Vec2 offset{0};
  bool headOnly = false;
  float headShare = 1;              ///< Of the way to the target; the eyes do the rest.
  std::optional<Focus> eyesStayOn;  ///< What the gaze before a `headOnly` one was looking at.
  bool letsGo = false;              ///< Returns to where the posture and gestures look by themselves.
};

/// Spreads the gazes of one moment over torso, head and eyes, in that order. It allocates nothing.
class Gazing {
 public:
  /// `glances` lie beneath `gazes`. `trunk` has not turned yet.
  Gazing(const Body& body, const Lane<Gaze>& glances, const Lane<Gaze>& gazes, const Targets& targets,
         Seconds time, const Trunk& trunk);

  /// Unset if the torso takes no part.
  std::optional<TorsoOffset> torso(const BoneFrame& chest) const;

  /// `chest` has turned by now. Returns the head's rotation in engine space.
  Quat turnHead(const BoneFrame& chest, HumanPose& pose) const;

  /// Without a gaze the eyes look along `ahead`, whatever the head has done since. `aside` is added last.
  void turnEyes(const BoneFrame& head, Quat ahead, Vec2 aside, HumanPose& pose) const;

 private:
  struct Active {
    const Gaze* gaze;
    const Envelope* envelope;
    Vec3 point;
  };
  static constexpr int kMostAtOnce = 8;

  std::span<const Active> active() const { return std::span(active_).first(count_); }

  const Body& body_;
  const Targets& targets_;
  Seconds time_;
  Vec3 eyes_;  ///< Midway between them, in the head's frame.

  Vec3 eyesInWorld_{0};
  std::array<Active, kMostAtOnce> active_;
  std::size_t count_ = 0;
};

}  // namespace gestura::impl
