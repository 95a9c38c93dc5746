#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "core/math.hpp"

namespace gestura::impl::inline body {

/// A closed surface whose triangles share their corners.
struct Solid {
  std::vector<Vec3> points;
  std::vector<std::uint32_t> indices;  ///< Counter-clockwise.

  /// Moves every point. `move` must not turn the solid inside out.
  Solid& warp(const std::function<Vec3(Vec3)>& move);

  /// Stretches, turns and then moves.
  Solid& place(Vec3 position, Quat rotation = kNoRotation, Vec3 scale = Vec3(1));

  /// Pushes the surface near `centre`, with a bell-shaped fall-off of size `reach`.
  Solid& swell(Vec3 centre, Vec3 reach, Vec3 push);

  /// The same swelling on the left and on the right.
  Solid& swellBothSides(Vec3 centre, Vec3 reach, Vec3 push);

  std::vector<Vec3> normals() const;

  /// The point of the surface at that X and Y that lies farthest along +Z.
  Vec3 frontAt(Vec2 place) const;

  /// The triangles that face +Z and touch a rectangle of X and Y. It is not closed, but quick to search.
  Solid frontPatch(Vec2 low, Vec2 high) const;
};

/// A level slice of a solid that stands along Y.
struct Section {
  float y;
  float halfWidth;       ///< Along X.
  float back, front;     ///< Z.
  float squareness = 0;  ///< 0 is an ellipse; towards 1 it becomes a rectangle.
};

/// How finely a solid is divided.
struct Detail {
  int around;
  int along;
};

/// A smooth solid with rounded ends. `sections`, by rising Y, are the control points of a B-spline.
Solid loft(const std::vector<Section>& sections, Detail detail);

/// A sphere of radius 1 with its poles on Y.
Solid ball(Detail detail);

/// The upper half of that sphere.
Solid dome(Detail detail);

/// The rotation that takes +Y to `y`, and +Z as near to `zHint` as it can.
Quat frameFromYZ(Vec3 y, Vec3 zHint);

}  // namespace gestura::impl::inline body
