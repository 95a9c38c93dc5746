#pragma once

#include "api/footage.hpp"

namespace gestura::impl {

/// The footage with each node at its rest, moved by what takes it from `base` to the performance. Godot and
/// Unreal subtract the rest pose from an additive clip, and three.js and Unity its first frame, which is the
/// same.
Footage overRestPose(const Footage& footage);

}  // namespace gestura::impl
