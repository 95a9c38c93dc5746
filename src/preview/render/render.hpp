#pragma once

#include <functional>

#include "preview/image/canvas.hpp"
#include "preview/render/rasteriser.hpp"

namespace gestura::impl::inline preview {

/// Changes the paint of the surface at a point of the scene.
using Retouch = std::function<Paint(Vec3 position, Paint paint)>;

/// Draws the scene over the canvas: lit, anti-aliased, and with a fine line where one part passes another.
void render(Canvas& canvas, const Scene& scene, const Camera& camera, const Retouch& retouch = {},
            int samplesPerSide = 3);

}  // namespace gestura::impl::inline preview
