#pragma once

#include <cstdint>

#include "body/face/face.hpp"
#include "schedule/tracks/envelope_track.hpp"
#include "speaker/standing.hpp"

namespace gestura::impl::inline schedule {

/// What head, eyes and face do unasked: blinks, and the quiet behaviour of listening and thinking.
class Demeanor {
 public:
  struct Look {
    using IsLinear = void;

    Vec3 head{0};  ///< A rotation vector.
    Vec2 eyes{0};  ///< Radians to the left, and up.
  };

  Demeanor(std::uint64_t seed, float restraint) : seed_(seed), liveliness_(1 - restraint) {}

  void attend(Attention attention, Seconds now);
  Attention attention() const { return attention_; }
  void expire(Seconds time);

  /// `nodding` is the share of a listener's nods, which a speaker makes by itself.
  Look lookAt(Seconds time, float nodding) const;

  Attending attendingAt(Seconds time) const;

  /// The face takes that expression, and keeps it.
  void feel(const FacePose& mood, Seconds now);

  /// The small darts of the eyes, on top of their look.
  Vec2 saccadeAt(Seconds time) const;

  /// How a speaker's head drifts with the voice, as a rotation vector.
  Vec3 swayAt(Seconds time) const;

  void addFace(Seconds time, FacePose& face) const;

  /// How far shut the eyes are, from 0 to 1.
  float blinkAt(Seconds time) const;

 private:
  /// From 0 to 1, the same for one `stream` and `cell`.
  float draw(std::uint64_t stream, double cell) const;

  /// Holds a place within -1 to 1 on both axes for about `period`, then moves to another in `travel`.
  Vec2 wander(std::uint64_t stream, Seconds time, Seconds period, Seconds travel) const;

  Look lookOf(Attention attention, Seconds since, Seconds time, float nodding) const;

  std::uint64_t seed_;
  float liveliness_;
  Attention attention_ = Attention::Idle;
  EnvelopeTrack<std::pair<Attention, Seconds>> states_;  ///< Each with when it began.
  EnvelopeTrack<Counted<FacePose>> moods_;
};

/// One blink: how far shut the eyes are, `since` it began.
float blinkShape(Seconds since);

}  // namespace gestura::impl::inline schedule
