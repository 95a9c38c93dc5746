#pragma once

#include "capture/calibrate/calibration.hpp"
#include "capture/calibrate/t_stance.hpp"

namespace gestura::impl::inline capture {

enum class CalibrationState : std::uint8_t { None, Detecting, Calibrated };

/// Calibrates one person as frames come. The first frame gives a rough setup to go on with. While detecting,
/// a T-stance settles it; after `patience` seconds without one, the frames so far do, until one comes.
class LiveCalibrator {
 public:
  explicit LiveCalibrator(Seconds patience);

  /// Whether the setup has changed. Allocates nothing.
  bool watch(const Sighting& sighting);

  /// Valid once a frame has been watched.
  const Setup& setup() const { return setup_; }

  CalibrationState state() const { return state_; }

  /// None and Detecting start afresh. Calibrated settles for what has been seen, at the next frame.
  void setState(CalibrationState state);

  /// Starts afresh for somebody else.
  void forget();

  void setFloorOffset(std::optional<float> metres);

 private:
  void remember(const Sighting& sighting);
  bool hasWaitedEnough(const Sighting& sighting) const;

  Seconds patience_;
  CalibrationState state_ = CalibrationState::Detecting;
  bool hurried_ = false;
  bool stale_ = true;  ///< The setup does not follow from the evidence any more.
  std::optional<float> floorOffset_;
  std::optional<Seconds> firstSeen_;
  Seconds detectingSince_ = 0;
  std::vector<Sighting> evidence_;  ///< Recent frames, or those of the T-stance.
  bool posed_ = false;
  TStanceWatcher watcher_;
  Survey survey_;
  Setup setup_;
};

}  // namespace gestura::impl::inline capture
