#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace gestura {

enum class SkeletonTracking : std::uint8_t { NotTracked = 0, PositionOnly = 1, Tracked = 2 };
enum class JointTracking : std::uint8_t { NotTracked = 0, Inferred = 1, Tracked = 2 };

struct TrackedJoint {
  std::array<float, 3> position{};
  std::array<float, 4> orientation{};  ///< Global: x, y, z, w. All zeros: the device gives none.
  JointTracking state = JointTracking::Tracked;
};

/// One body in one frame of a tracker, in the device's own axes and in metres.
struct JointsState {
  double time = 0;       ///< Seconds on the tracker's clock, from any origin.
  std::uint64_t id = 0;  ///< The tracker's name for the body.
  SkeletonTracking state = SkeletonTracking::Tracked;
  std::array<float, 3> position{};    ///< Of the whole body. Read only when the state is PositionOnly.
  std::array<float, 4> floorPlane{};  ///< Ax + By + Cz + D = 0. All zeros: no floor was found.
  std::vector<TrackedJoint> joints;   ///< In the device's order.
};

enum class CalibrationState : std::uint8_t { None = 0, Detecting = 1, Calibrated = 2 };
enum class CalibrationMethod : std::uint8_t { Automatic, TStance };

struct Calibration {
  CalibrationMethod method = CalibrationMethod::Automatic;
  double time = 0;          ///< Seconds from the first frame to when it was settled.
  double sensorHeight = 0;  ///< Metres above the floor. Of the hips, if the device's positions follow them.
  double tiltDegrees = 0;   ///< Between the sensor's up and the true vertical.
};

}  // namespace gestura
