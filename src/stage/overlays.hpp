#pragma once

#include "behavior/utterance.hpp"
#include "stage/gaze.hpp"
#include "stage/head_movement.hpp"
#include "stage/pointing.hpp"

namespace gestura::impl {

struct Speaking {
  std::shared_ptr<const Utterance> utterance;
  Seconds origin = 0;  ///< The time of its first sample.
};

/// What plays above the posture and the gestures.
struct Overlays {
  Lane<HeadMovement> heads;
  Lane<Gaze> glances;  ///< At what a gesture is aimed at.
  Lane<Gaze> gazes;
  Lane<Aim> aims;
  Lane<FacePose> faces;
  Lane<Speaking> speeches;

  void expire(Seconds time);
  Seconds end() const;
  void prefetch() const;

  /// The head's rotation vector.
  Vec3 headAt(Seconds time) const;

  /// From 0 to 1, slowly.
  float speakingAt(Seconds time) const;

  /// Expressions and lips.
  FacePose faceAt(Seconds time) const;

  /// People blink as they shift their gaze.
  float blinkAt(Seconds time) const;
};

}  // namespace gestura::impl
