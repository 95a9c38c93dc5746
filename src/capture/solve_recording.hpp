#pragma once

#include "body/retarget/retarget.hpp"
#include "capture/calibrate/calibration.hpp"
#include "capture/input/frame.hpp"
#include "capture/solve/seen.hpp"
#include "gestura/error.hpp"

namespace gestura::impl::inline capture {

struct SolveOptions {
  bool mirror = false;
  std::optional<float> floorOffset;  ///< The sensor's height above the floor, in metres.
  float fps = 60;
  WarningHandler onWarning;
};

/// One person, under however many ids.
struct SolvedBody {
  std::vector<std::uint64_t> ids;  ///< In order of appearance.
  std::size_t frames = 0;          ///< In how many of the recording's frames the person is seen.
  Seconds firstSeen = 0;           ///< Like the calibration's time, from the recording's first frame.
  Seconds lastSeen = 0;
  Calibration calibration;
  /// On the performer's own proportions, from the recording's first frame to its last. It stands on Y = 0,
  /// and where it was calibrated it is at the origin, facing +Z.
  HumanMotion motion;
  std::vector<FacePose> face;  ///< For each frame of the motion, or none if no face was seen.
  std::vector<Seen> seen;      ///< For each frame of the motion.
  bool travels = true;         ///< The tracker shows where the body is, even without its legs.
};

/// The person who is seen longest comes first. Throws Error if there is nobody.
std::vector<SolvedBody> solveRecording(const Recording& recording, const SolveOptions& options = {});

/// Takes a solved motion to a character. Unlike retarget, it keeps the directions of the arms, but for what
/// keeps the hands out of the body and lets them meet, and pinches close.
std::vector<HumanPose> retargetCapture(const HumanMotion& motion, const Physique& target);

}  // namespace gestura::impl::inline capture
