#pragma once

#include <memory>

#include "body/rig/avatar.hpp"
#include "body/rig/mask.hpp"
#include "core/shared_cache.hpp"
#include "schedule/tracks/pose_source.hpp"

namespace gestura::impl::inline schedule {

/// One pose of the host's, on the rig's nodes and as the engine sees it.
struct HostFrame {
  Pose nodes;
  HumanPose human;
  PerSide<ArmPose> arms;

  /// Sets the rest from `nodes`. `room` takes their world matrices. Allocates nothing.
  void read(const Avatar& avatar, std::span<Mat4> room, bool withArms = true);
};

/// The host's own animation, in place of the character's first posture.
class HostAnimation : public PoseSource {
 public:
  void overlayTrunk(Seconds time, HumanPose& pose) const override;
  void overlayArm(Side side, Seconds time, ArmPose& arm) const override;

  /// Every node, and the pose that they stand for.
  void poseAt(Seconds time, std::span<Transform> nodes, HumanPose& human) const;

  virtual bool isSeated() const = 0;

 protected:
  struct Span {
    const HostFrame& from;
    const HostFrame& to;
    float amount;
    Vec3 travel{0};  ///< Of the hips, in the rounds of a loop so far.
  };

  virtual Span spanAt(Seconds time) const = 0;
};

/// A pose that the host gives anew for each frame.
class HostPose final : public HostAnimation {
 public:
  /// With `parts`, it gives only those, and they replace whatever else would move them. `avatar` outlives it.
  explicit HostPose(const Avatar& avatar, const Mask& parts = {});

  /// False, changing nothing, if a node that counts is not a finite transform. Allocates nothing.
  bool set(std::span<const Transform> nodes, Seconds now);

  void overlayTrunk(Seconds time, HumanPose& pose) const override;
  void overlayArm(Side side, Seconds time, ArmPose& arm) const override;
  bool isSeated() const override;

 private:
  Span spanAt(Seconds /*time*/) const override { return {frame_, frame_, 0}; }

  const Avatar* avatar_;
  Mask parts_;
  std::vector<bool> counts_;  ///< By node.
  HostFrame frame_;
  std::vector<Mat4> world_;
  Seconds time_ = -1e9;
  Seconds timeBefore_ = -1e9;
  PerSide<ArmPose> armsBefore_;
};

/// A clip on any rig, looped from time 0. One that travels keeps going.
class HostClip final : public HostAnimation {
 public:
  HostClip(const Avatar& performer, const Clip& clip, const Avatar& avatar);

  bool isSeated() const override;

 private:
  Span spanAt(Seconds time) const override;

  std::vector<HostFrame> frames_;  ///< The last repeats the first.
  double fps_;
  Vec3 travel_{0};
};

/// A clip that is to be a HostClip, on whichever avatars need it.
struct BaseClip {
  std::shared_ptr<const Avatar> performer;
  Clip clip;
  mutable SharedCache<std::shared_ptr<const Avatar>, HostClip> fitted;
};

}  // namespace gestura::impl::inline schedule
