#pragma once

#include "preview/image/canvas.hpp"
#include "preview/sheet/strip_motion.hpp"

namespace gestura::impl::inline preview {

/// How a strip's whole-body pictures are framed, from every direction.
struct BodyFraming {
  int width, height;  ///< Pixels.
  float zoom;         ///< Pixels to the metre.
  float floor;        ///< Pixels from the top.
};

/// As large as fits `width` and `mostHeight`.
BodyFraming frameBody(const Bounds& bounds, int width, int mostHeight);

/// The character on its floor, seen from the level `direction`, under the trails of its wrists.
Canvas bodyView(const Subject& subject, const StripMotion& motion, const Still& still,
                const BodyFraming& framing, Vec3 direction);

}  // namespace gestura::impl::inline preview
