#pragma once

#include "preview/film/actor.hpp"
#include "preview/render/camera.hpp"

namespace gestura::impl::inline preview {

/// Where one actor is during a stretch of time, in the scene's space.
struct Whereabouts {
  Vec3 head{0};    ///< Its mean place, at the height of the eyes.
  Vec3 facing{0};  ///< The mean direction of its face, level.
  float hips = 0;  ///< Their mean height.
  float height = 0;
  float radius = 0;  ///< Of an upright column round its trunk and head.
  Bounds upper;      ///< All that its head, hat and hair reach, and its hands.
  Bounds feet;

  Bounds whole() const { return {glm::min(upper.low, feet.low), glm::max(upper.high, feet.high)}; }
};

/// Where the actors of a scene are, as far as a camera cares. It keeps a few moments of each second.
class Blocking {
 public:
  /// There is at least one actor.
  explicit Blocking(std::span<const Actor> actors);

  Seconds duration() const { return duration_; }

  /// The height of the lowest soles.
  float floor() const { return floor_; }

  /// One for each actor.
  std::vector<Whereabouts> during(Seconds start, Seconds end) const;

 private:
  Seconds duration_ = 0;
  Seconds step_ = 0;
  float floor_ = 0;
  std::vector<std::vector<Whereabouts>> moments_;  ///< Of each actor, one for each step.
};

}  // namespace gestura::impl::inline preview
