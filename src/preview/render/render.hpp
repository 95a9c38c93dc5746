#pragma once

#include <functional>
#include <optional>
#include <span>

#include "preview/image/canvas.hpp"
#include "preview/render/camera.hpp"
#include "preview/subject.hpp"

namespace gestura::impl::inline preview {

/// All or part of a subject, in one pose.
struct Drawable {
  const Subject& subject;
  const PosedVertices& vertices;
  std::span<const Triangle> triangles;
};

/// Changes the paint of the surface at a point.
using Retouch = std::function<Paint(Vec3 position, Paint paint)>;

/// Draws over the canvas: lit, anti-aliased, and with a fine line where one part passes another. Both faces
/// of a triangle are drawn.
void render(Canvas& canvas, const Drawable& drawable, const Camera& camera, const Retouch& retouch = {});

/// The same for a frame of video: of several subjects, and with four samples to a pixel, not nine. Shadows
/// fall within `shadowed`, since they would shimmer if they were fitted to each frame.
void renderFrame(Canvas& canvas, std::span<const Drawable> drawables, const Camera& camera,
                 const Bounds& shadowed);

}  // namespace gestura::impl::inline preview
