#pragma once

#include "gesture/plan/playback.hpp"
#include "schedule/tracks/envelope_track.hpp"
#include "schedule/tracks/host_animation.hpp"
#include "schedule/tracks/part_weights.hpp"
#include "schedule/tracks/speaker_track.hpp"
#include "schedule/tracks/stance.hpp"

namespace gestura::impl::inline schedule {

/// The base pose, from the bottom up: the host's animation or looping postures, animations, a tracker, and
/// the parts that a mask leaves to the host. Its phrasing gives the bearing that the arms hang from.
class BaseLayer final : public BaseMotion {
 public:
  struct Animation {
    std::shared_ptr<const StylableMotion> motion;
    Counted<Styling> styling;
    SyncTimes marks;  ///< The clip's own sync points,
    SyncTimes sync;   ///< and when they are reached.
  };

  /// Each may be null.
  struct Sources {
    std::shared_ptr<const HostAnimation> host;
    std::shared_ptr<const PoseSource> tracker;
    std::shared_ptr<const PoseSource> masked;
  };

  /// `body` outlives it.
  BaseLayer(const Body& body, const Stance& stance, Sparse<Style> style, const PartWeights& weights,
            SpeakerTrack speaker);

  Phrasing& rephrase() {
    steadyFrom_ = kNever;
    return phrasing_;
  }

  void addPosture(int id, const Stance& stance, Envelope envelope);

  /// Nothing of it shows before `now`.
  void addAnimation(int id, Animation animation, Seconds now);

  /// As EnvelopeTrack::stop.
  void stop(int id, Seconds now);

  const Body& body() const { return *body_; }
  float reach(Side side) const { return reach_[side]; }

  /// How much of the base pose is open to the speaker, from 0 to 1 each.
  struct Shares {
    float written = 0;   ///< A posture that is no recording,
    float standing = 0;  ///< and the part of that which stands.
    float hosted = 0;
  };
  Shares sharesAt(Seconds time) const;
  PartWeights untrackedAt(Seconds time) const {
    return sources_.tracker ? sources_.tracker->untrackedAt(time) : PartWeights{};
  }

  /// None in a posture that the hands were asked to keep.
  std::optional<SelfTouches::Touch> touchAt(Seconds time) const;

  SpeakerTrack& speaker() { return speaker_; }
  const SpeakerTrack& speaker() const { return speaker_; }

  Sources& sources() { return sources_; }
  const PoseSource* tracker() const { return sources_.tracker.get(); }
  const HostAnimation* host() const { return sources_.host.get(); }

  void changeWeights(const PartWeights& weights, Seconds now) {
    weights_.change(weights, now);
    speaker_.touches().follow(weights, now);
  }

  /// With the lower body's as it counts at that time.
  PartWeights weightsAt(Seconds time) const;

  const Stance& stanceAt(Seconds time, bool shiftsOnly = false) const;

  /// What a gesture at that time is fitted to, and where its arm rests.
  std::shared_ptr<const BodyMotion> postureAt(Seconds time, const Repertoire& repertoire) const;
  ArmPose restAt(Side side, Seconds time) const;

  ArmPose armAt(Side side, Seconds time) const override { return armAt(side, time, true); }
  ArmPose armAt(Side side, Seconds time, bool withBehaviors) const;
  void trunkAt(Seconds time, HumanPose& pose) const override;
  HumanPose standingAt(Seconds time) const override;

  /// What the torso Shape and the stance's lean and crouch add to that trunk, or null. `room` may take it.
  const TorsoOffset* bearingAt(Seconds time, StackSlot<std::optional<TorsoOffset>>& room) const {
    const std::optional<TorsoOffset>& bearing =
        time >= steadyFrom_ ? steadyBearing_ : room.hold(findBearing(time));
    return bearing ? &*bearing : nullptr;
  }

  /// Keeps the bearing once it has stopped changing, so that poses from `time` on need not work it out.
  void seek(Seconds time) {
    speaker_.seek(time);
    if (steadyFrom_ != kNever || time < postures_.end() || !phrasing_.isOver(time)) return;
    steadyBearing_ = findBearing(time);
    steadyFrom_ = time;
  }

  Seconds end() const { return std::max({postures_.end(), animations_.end(), speaker_.end()}); }
  void expire(Seconds time);

 private:
  struct Legs {
    Vec3 hips;
    PerSide<std::array<Quat, 3>> turns;  ///< From thigh to foot.
  };

  struct Loop {
    Stance stance;
    Seconds origin;
    std::optional<Legs> legs;  ///< Of a written posture, with the feet where the speaker has them.
  };

  Loop loopOf(const Stance& stance, Seconds origin);

  /// The trunk of `first`, on those legs.
  static void standOn(const Legs& legs, const HumanPose& first, HumanPose& pose);

  bool isHosted(const Stance& stance) const { return stance.isFirst && sources_.host; }
  std::optional<TorsoOffset> findBearing(Seconds time) const;

  const Body* body_;
  PerSide<float> reach_;
  Seconds steadyFrom_ = kNever;
  std::optional<TorsoOffset> steadyBearing_;
  EnvelopeTrack<Loop> postures_;
  EnvelopeTrack<Animation> animations_;
  Sources sources_;
  WeightTrack weights_;
  SpeakerTrack speaker_;
};

}  // namespace gestura::impl::inline schedule
