#pragma once

#include "preview/image/canvas.hpp"
#include "preview/sheet/strip_motion.hpp"

namespace gestura::impl::inline preview {

/// The head close up, from the level `direction`.
Canvas faceView(const Subject& subject, const Rig& rig, const Still& still, Vec3 direction, int width,
                int height);

}  // namespace gestura::impl::inline preview
