#pragma once

#include "body/retarget/retarget.hpp"
#include "gesture/plan/linker.hpp"
#include "laban/phrasing.hpp"
#include "stage/lane.hpp"
#include "stage/pose_feed.hpp"
#include "stage/poser.hpp"
#include "stage/stance.hpp"

namespace gestura::impl {

/// The whole-body motion beneath the gestures: looping postures, and animations that fade in over them.
/// Its phrasing gives the bearing that the arms hang from.
class BaseLayer final : public BaseMotion {
 public:
  BaseLayer(const Poser& poser, const Stance& stance, const Style& style);

  Phrasing& rephrase() {
    steadyFrom_ = kNever;
    return phrasing_;
  }
  const Phrasing& phrasing() const { return phrasing_; }

  void addPosture(int id, const Stance& stance, Envelope envelope);

  /// The clip's own sync points, `marks`, are reached at `sync`. Nothing of it shows before `now`.
  void addAnimation(int id, std::shared_ptr<const BodyMotion> clip, const SyncTimes& marks,
                    const SyncTimes& sync, Seconds now);

  /// As Lane::stop.
  void stop(int id, Seconds now);

  /// Null for none.
  void setFeed(std::shared_ptr<const PoseFeed> feed) { feed_ = std::move(feed); }

  const Stance& stanceAt(Seconds time, bool shiftsOnly = false) const;

  ArmPose armAt(Side side, Seconds time) const override;

  /// Sets all of `pose` but the arms.
  void trunkAt(Seconds time, HumanPose& pose) const override;

  /// What the torso Shape and the stance's lean and crouch add to that trunk. Unset if nothing.
  std::optional<TorsoOffset> bearingAt(Seconds time) const;

  /// Spares the poses from `time` on the work of a bearing that has stopped changing. It changes none.
  void seek(Seconds time) {
    if (steadyFrom_ == kNever) findSteadyBearing(time);
  }
  void prefetch() const { postures_.prefetch(); }

  Seconds end() const { return std::max(postures_.end(), animations_.end()); }
  void expire(Seconds time);

 private:
  struct Loop {
    Stance stance;
    Seconds origin;
  };
  struct Animation {
    std::shared_ptr<const BodyMotion> motion;
    SyncTimes marks;
    SyncTimes sync;
  };

  /// Calls `visit(motion, clipTime, weight)` from the bottom up, for one arm or else the trunk. The first
  /// weight is 1.
  template <typename Visit>
  void forEachMotion(std::optional<Side> arm, Seconds time, Visit visit) const;

  void findSteadyBearing(Seconds time);

  Phrasing phrasing_;
  const Poser* poser_;
  std::shared_ptr<const PoseFeed> feed_;
  Lane<Loop> postures_;
  Lane<Animation> animations_;
  Seconds steadyFrom_ = kNever;
  std::optional<TorsoOffset> steadyBearing_;
};

}  // namespace gestura::impl
