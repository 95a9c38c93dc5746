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

/// Any part may be left out.
struct TrackedFace {
  std::vector<float> weights;  ///< From 0 to 1, in the order of Device::faceWeightNames.
  /// Of the head, from facing the sensor: x, y, z, w. All zeros: the device gives none.
  std::array<float, 4> orientation{};
  /// Those of Device::facePointNames, or the device's whole mesh. At any origin and scale; zeros if missing.
  std::vector<std::array<float, 3>> points;
};

/// One body in one frame of a tracker, in the device's own axes and in metres.
struct JointsState {
  double time = 0;       ///< Seconds on the tracker's clock, from any origin.
  std::uint64_t id = 0;  ///< The tracker's name for the body.
  SkeletonTracking state = SkeletonTracking::Tracked;
  std::array<float, 3> position{};    ///< Of the whole body. Read only when the state is PositionOnly.
  std::array<float, 4> floorPlane{};  ///< Ax + By + Cz + D = 0. All zeros: no floor was found.
  std::vector<TrackedJoint> joints;   ///< In the device's order. May be empty beside hands or a face.
  /// In the order of Device::handJointNames, or empty if it is not seen.
  std::vector<TrackedJoint> leftHand;
  std::vector<TrackedJoint> rightHand;
  TrackedFace face;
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
