#pragma once

#include <memory>

#include "gesture/repertoire.hpp"
#include "preview/image/canvas.hpp"

namespace gestura::impl {

inline constexpr int kTileWidth = 250;
inline constexpr int kTileHeight = 256;

/// The upper body at the stroke of the <gesture> with these `attributes`, under the trails of its wrists.
/// `timed` adds its length and peak speed to the caption.
Canvas gestureTile(const std::shared_ptr<const Repertoire>& repertoire, const std::string& attributes,
                   std::string caption, Vec3 seenFrom = kZ, bool timed = false);

}  // namespace gestura::impl
