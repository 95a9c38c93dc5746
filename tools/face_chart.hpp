#pragma once

#include "body/rig/avatar.hpp"
#include "preview/image/canvas.hpp"

namespace gestura::impl {

/// The avatar's face in every viseme and lexeme, from the level `direction`.
Canvas faceChart(const Avatar& avatar, int tileSide = 125, Vec3 direction = kZ);

}  // namespace gestura::impl
