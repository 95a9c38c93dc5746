#pragma once

#include "gesture/repertoire.hpp"
#include "schedule/tracks/envelope_track.hpp"
#include "schedule/tracks/part_weights.hpp"
#include "speaker/carriage.hpp"

namespace gestura::impl::inline schedule {

/// A hand that now and then goes to the face, or to the other hand, while a character has nothing else to do.
class SelfTouches {
 public:
  SelfTouches() = default;

  /// `share` of the chances, which come twice a minute, are taken.
  SelfTouches(const Repertoire& repertoire, std::uint64_t seed, float share);

  /// None begins between these times, and one that has begun gives way.
  void keepClear(Seconds from, Seconds to);

  /// The same for a hand from when it is no longer wholly free.
  void follow(const PartWeights& weights, Seconds now);
  void expire(Seconds time);

  struct Touch {
    const FittedGesture* gesture;
    bool mirrors;
    float time;    ///< The gesture's own.
    float weight;  ///< Below 1 as it gives way.
    Vec3 manner;   ///< From -1 to 1 each: how this one bends, turns and tilts the trunk.

    Side ownSide(Side side) const { return mirrors ? opposite(side) : side; }
    bool moves(Side side) const { return gesture->moves[ownSide(side)]; }

    /// That arm, if it would otherwise be at `rest`.
    ArmPose armFrom(Side side, const ArmPose& rest) const;
    TorsoOffset torso() const;

    /// From 0 to 1: how far the body has gone to meet the hand. It sets out first, and comes back last.
    float presence() const;

    /// What the trunk adds at a presence of 1.
    Carriage carriage() const;
  };
  std::optional<Touch> at(Seconds time) const;

 private:
  Counted<std::vector<std::shared_ptr<const FittedGesture>>> gestures_;
  std::uint64_t seed_ = 0;
  float share_ = 0;
  EnvelopeTrack<bool> engaged_;
  PerSide<std::pair<Seconds, Seconds>> busy_{{{-kNever, -kNever}, {-kNever, -kNever}}};  ///< From and to.
};

}  // namespace gestura::impl::inline schedule
