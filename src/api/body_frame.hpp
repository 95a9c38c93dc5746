#pragma once

#include "capture/calibrate/calibration.hpp"
#include "capture/input/frame.hpp"
#include "gestura/joints_state.hpp"

/// Carries what a tracker sees between the public types and the engine's.
namespace gestura::impl {

/// Reuses the room that `frame` has. Throws Error if `body` does not suit the device.
void copyFrame(const JointsState& body, const Device& device, BodyFrame& frame);

JointsState jointsStateOf(const BodyFrame& frame);
gestura::Calibration publicCalibration(const Calibration& found);

}  // namespace gestura::impl
