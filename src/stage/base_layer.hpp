#pragma once

#include <string>
#include <vector>

#include "body/retarget.hpp"
#include "gesture/linker.hpp"

namespace gestura::impl {

/// The whole-body motion beneath the gestures: looping postures, and animations that fade in over them.
/// The motions outlive it.
class BaseLayer final : public BaseMotion {
 public:
  BaseLayer(const Body& body, const std::string& posture, const BodyMotion& loop);

  /// The new posture fades in during `change`, and lasts until the next.
  void addPosture(const std::string& name, const BodyMotion& loop, Interval change);

  /// The clip's own sync points, `marks`, are reached at `sync`.
  void addAnimation(const BodyMotion& clip, const SyncTimes& marks, const SyncTimes& sync);

  const std::string& postureAt(Seconds time) const;
  const BodyMotion& loopAt(Seconds time) const;

  ArmPose armAt(Side side, Seconds time) const override;

  /// Sets all of `pose` but the arms.
  void trunkAt(Seconds time, HumanPose& pose) const override;

  void expire(Seconds time);

 private:
  struct Loop {
    std::string name;
    const BodyMotion* motion;
    Interval change;
  };
  struct Animation {
    const BodyMotion* motion;
    SyncTimes marks;
    SyncTimes sync;
  };

  const Loop& latestAt(Seconds time) const;

  /// Calls `visit(motion, clipTime, weight)` from the bottom up. The first weight is 1.
  template <typename Visit>
  void forEachMotion(Seconds time, Visit visit) const;

  const Body* body_;
  std::vector<Loop> loops_;            ///< In order of their starts.
  std::vector<Animation> animations_;  ///< Likewise.
};

}  // namespace gestura::impl
