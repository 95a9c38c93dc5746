#pragma once

#include <memory>

#include "preview/canvas.hpp"
#include "stage/repertoire.hpp"

namespace gestura::impl {

inline constexpr int kTileWidth = 250;
inline constexpr int kTileHeight = 256;

/// The upper body from the front at the stroke of `entry`, under the trails of its wrists and over its name.
Canvas gestureTile(const std::shared_ptr<const Repertoire>& repertoire, const MapEntry& entry);

}  // namespace gestura::impl
