#pragma once

#include "capture/live_solver.hpp"
#include "schedule/tracks/pose_source.hpp"

namespace gestura::impl::inline schedule {

/// What of a character a tracker drives.
struct DrivenParts {
  PerSide<bool> arms{true, true};
  bool head = true;
  bool torso = true;
  bool legs = true;     ///< With the hips' place and heading.
  bool fingers = true;  ///< Of the arms that it drives.
  bool face = true;
};

/// Tracked poses on a character's clock. Each is shown a frame and a half of the tracker after it was taken,
/// so that there is always a next one to move towards. `body` outlives it.
class CaptureFeed : public PoseSource {
 public:
  CaptureFeed(const Body& body, const DrivenParts& parts, float fps)
      : body_(&body), parts_(parts), step_(1 / fps) {}

  /// `taken` is on the tracker's clock and `now` on the character's. Allocates nothing.
  void push(const LivePose& pose, Seconds taken, Seconds now);

  /// Whether frames are still coming.
  bool isTracking(Seconds time) const;

  /// From 0 to 1: how much of it shows.
  float weightAt(Seconds time) const;

  PartWeights untrackedAt(Seconds time) const override;
  void overlayTrunk(Seconds time, HumanPose& pose) const override;
  void overlayArm(Side side, Seconds time, ArmPose& arm) const override;
  Face faceAt(Seconds time) const override;

 private:
  struct Key {
    Seconds time = 0;
    LivePose pose;
  };
  struct Span {
    const LivePose& from;
    const LivePose& to;
    float amount;

    Seen shown() const { return blend(from.shown, to.shown, amount); }
    float torso() const { return std::lerp(from.torso, to.torso, amount); }
  };

  const Key& recent(std::size_t back) const { return keys_[(count_ - 1 - back) % keys_.size()]; }
  void add(Seconds time, const LivePose& pose) { keys_[count_++ % keys_.size()] = {time, pose}; }
  Span spanAt(Seconds time) const;

  const Body* body_;
  DrivenParts parts_;
  std::array<Key, 16> keys_;
  std::size_t count_ = 0;
  Seconds step_;          ///< Between the tracker's frames, lately.
  Seconds taken_ = 0;     ///< Of the last frame.
  Seconds offset_ = 0;    ///< From the tracker's clock to the character's.
  Seconds found_ = 0;     ///< When tracking last began,
  float weightThen_ = 0;  ///< and what was left of the time before.
};

}  // namespace gestura::impl::inline schedule
