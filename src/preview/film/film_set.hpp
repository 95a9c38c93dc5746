#pragma once

#include "preview/film/angles.hpp"
#include "preview/image/canvas.hpp"

namespace gestura::impl::inline preview {

/// A cast that is ready to be drawn, by any camera and on several threads at once.
class FilmSet {
 public:
  /// There is at least one actor. Without a `background` there is a floor.
  FilmSet(std::vector<Actor> actors, std::optional<Paint> background, const WarningHandler& onWarning);

  std::span<const Actor> actors() const { return actors_; }
  const Blocking& blocking() const { return blocking_; }

  Canvas draw(Seconds time, const Camera& camera, int width, int height) const;

 private:
  void drawFloor(Canvas& canvas, const Camera& camera) const;

  std::vector<Actor> actors_;
  Blocking blocking_;
  std::vector<Whereabouts> throughout_;
  std::vector<Subject> subjects_;
  std::optional<Paint> background_;
};

}  // namespace gestura::impl::inline preview
