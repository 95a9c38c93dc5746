#pragma once

#include "body/model/reel.hpp"
#include "body/rig/rig.hpp"

namespace gestura::impl::inline preview {

/// The rig's placement, on the floor that `motion` uses. A skeleton that rests with its pelvis at the origin
/// has its soles far below Y = 0, while its clips lift it to stand there.
BoneFrame footing(const Rig& rig, const Reel& motion);

}  // namespace gestura::impl::inline preview
