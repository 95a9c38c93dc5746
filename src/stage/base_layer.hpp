#pragma once

#include <string>
#include <vector>

#include "body/retarget.hpp"
#include "gesture/linker.hpp"
#include "laban/phrasing.hpp"
#include "stage/pose_feed.hpp"
#include "stage/repertoire.hpp"

namespace gestura::impl {

/// The whole-body motion beneath the gestures: looping postures, and animations that fade in over them.
/// Its phrasing gives the bearing that the arms hang from.
class BaseLayer final : public BaseMotion {
 public:
  BaseLayer(const Body& body, const std::string& posture, const Idle& idle, const Style& style);

  Phrasing& phrasing() { return phrasing_; }
  const Phrasing& phrasing() const { return phrasing_; }

  /// The new posture fades in during `change`, and lasts until the next.
  void addPosture(const std::string& name, const Idle& idle, Interval change);

  /// The clip's own sync points, `marks`, are reached at `sync`.
  void addAnimation(std::shared_ptr<const BodyMotion> clip, const SyncTimes& marks, const SyncTimes& sync);

    /// Null for none.
  void setFeed(std::shared_ptr<const PoseFeed> feed) { feed_ = std::move(feed); }

  const std::string& postureAt(Seconds time) const;
  const BodyMotion& loopAt(Seconds time) const;

  ArmPose armAt(Side side, Seconds time) const override;

  /// Sets all of `pose` but the arms.
  void trunkAt(Seconds time, HumanPose& pose) const override;

  void expire(Seconds time);

 private:
  struct Loop {
    std::string name;
    Idle idle;
    Interval change;
  };
  struct Animation {
    std::shared_ptr<const BodyMotion> motion;
    SyncTimes marks;
    SyncTimes sync;
  };

  const Loop& latestAt(Seconds time) const;

  /// Calls `visit(motion, clipTime, weight)` from the bottom up. The first weight is 1.
  template <typename Visit>
  void forEachMotion(Seconds time, Visit visit) const;

  const Body* body_;
    Phrasing phrasing_;
  std::shared_ptr<const PoseFeed> feed_;
  std::vector<Loop> loops_;            ///< In order of their starts.
  std::vector<Animation> animations_;  ///< Likewise.
};

}  // namespace gestura::impl
