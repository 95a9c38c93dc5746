#pragma once

#include "body/rig/body.hpp"
#include "capture/statistics.hpp"

namespace gestura::impl::inline capture {

enum class CalibrationMethod : std::uint8_t { Automatic, TStance };

struct Calibration {
  CalibrationMethod method = CalibrationMethod::Automatic;
  Seconds time = 0;        ///< From the first frame to when it was settled.
  float sensorHeight = 0;  ///< Metres above the floor. Of the hips, if the device's positions follow them.
  float tiltDegrees = 0;   ///< Between the sensor's up and the true vertical.
};

/// What calibration finds out about a performer and the room.
struct Setup {
  Calibration calibration;
  BoneFrame sensor;  ///< In engine space, where the performer stands at the origin facing +Z.
  Body body;
  Vec3 neckAtRest = kY;  ///< Both as the device sees them, in the torso's frame.
  float facePitchAtRest = 0;
  float footDoubt = 1;  ///< From 0 to 1: how far a planted foot that hovers is the tracker's mistake.
};

/// What calibration has to go on.
struct Evidence {
  std::span<const Sighting> sightings;  ///< Not empty.
  std::span<const Sighting> stance;     ///< The frames of a T-stance, or none.
  std::optional<float> floorOffset;
  std::optional<Vec3> up;  ///< The true vertical in the sensor's space, if more is known than posture shows.
};

/// The calibration's time is that of the sightings.
Setup calibrate(const Evidence& evidence, Survey& survey);

/// The floor plane that the device reports, if it does.
std::optional<Vec4> reportedFloor(std::span<const Sighting> sightings, Survey& survey);

}  // namespace gestura::impl::inline capture
