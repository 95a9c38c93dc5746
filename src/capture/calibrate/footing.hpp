#pragma once

#include "capture/solve/cues.hpp"

namespace gestura::impl::inline capture {

/// Where a foot is, and how firmly each end is planted, from 0 to 1.
struct Foot {
  Vec3 ankle{0};
  Vec3 toes{0};
  float ankleHeld = 0;
  float toesHeld = 0;
};

struct Footing {
  Vec3 root{0};  ///< Between the hip joints.
  PerSide<Foot> feet;
};

/// Follows the root and the feet from frame to frame, without delaying them. Feet that are out of sight stay
/// on the floor under the body. If the device's positions follow the hips, the lower foot carries the root.
class FootingTracker {
 public:
  explicit FootingTracker(bool hipCentred) : hipCentred_(hipCentred) {}

  Footing next(const Cues& cues, const Body& body, float seconds);

 private:
  Vec3 rootFromFeet(const Cues& cues, const Body& body, const PerSide<Foot>& feet);
  Vec3 unseenAnkle(const Body& body, Side side, Vec3 root, Vec3 leftward, float seconds);

  bool hipCentred_;
  std::optional<Footing> last_;
  PerSide<Foot> lastFromRoot_;
  PerSide<Vec3> stand_{};  ///< Where each foot stands, or is stepping to, while it is out of sight.
};

/// The level direction of the hips' left.
Vec3 hipsLeftward(const Cues& cues);

/// How far from where it stands a foot may seem to wander, given its jitter in metres.
inline float footLeeway(float jitter) { return std::min(0.02F + 2.5F * jitter, 0.07F); }

/// A foot is taken to be on the floor up to this height: no tracker knows the floor better.
inline constexpr float kFloorDoubt = 0.12F;

/// The ankle and rotation that suit the foot, with planted ends on the floor and nothing beneath it.
BoneFrame standFoot(const Setup& setup, Side side, const Foot& foot, Vec3 leftward);

}  // namespace gestura::impl::inline capture
