#pragma once

#include "capture/frame.hpp"
#include "gestura/joints_state.hpp"

namespace gestura::impl {

/// Reuses the room that `frame` has. Throws Error if `body` does not suit the device.
void copyFrame(const JointsState& body, const Device& device, BodyFrame& frame);

}  // namespace gestura::impl
