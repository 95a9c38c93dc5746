#pragma once

#include "behavior/utterance.hpp"
#include "body/face/face.hpp"
#include "schedule/tracks/envelope_track.hpp"
#include "schedule/tracks/gaze.hpp"
#include "schedule/tracks/head_movement.hpp"

namespace gestura::impl::inline schedule {

struct Speaking {
  std::shared_ptr<const Utterance> utterance;
  Seconds origin = 0;  ///< The time of its first sample.
};

/// What plays above the posture and the gestures.
struct Overlays {
  EnvelopeTrack<HeadMovement> heads;
  EnvelopeTrack<Gaze> glances;  ///< At what a gesture is aimed at.
  EnvelopeTrack<Gaze> gazes;
  EnvelopeTrack<Aim> aims;
  EnvelopeTrack<FacePose> faces;
  EnvelopeTrack<Speaking> speeches;

  void expire(Seconds time);
  Seconds end() const;

  /// The head's rotation vector.
  Vec3 headAt(Seconds time) const;

  /// From 0 to 1, slowly.
  float speakingAt(Seconds time) const;

  /// Expressions and lips.
  FacePose faceAt(Seconds time) const;

  /// How far expressions turn the eyes: radians to the left, and up.
  Vec2 lookAt(Seconds time) const;

  /// People blink as they shift their gaze.
  float blinkAt(Seconds time) const;
};

}  // namespace gestura::impl::inline schedule
