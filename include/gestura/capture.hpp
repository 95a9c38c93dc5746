#pragma once

#include <memory>
#include <optional>
#include <span>

#include "gestura/character.hpp"
#include "gestura/detail.hpp"
#include "gestura/device.hpp"
#include "gestura/joints_state.hpp"

namespace gestura {

/// What of a character a tracker drives. The rest keeps its posture.
struct BodyParts {
  bool leftArm = true;
  bool rightArm = true;
  bool head = true;
  bool torso = true;
  bool legs = true;     ///< With the place and heading of the hips.
  bool fingers = true;  ///< Of the arms that it drives.
  bool face = true;
};

struct LiveCaptureOptions {
  bool mirror = false;
  /// Seconds to wait for a T-stance before calibrating without one. May be infinite.
  double automaticAfter = 3;
};

/// Drives characters from one tracker, beneath whatever they perform. Each character follows one person, and
/// keeps to that person when the tracker's id changes. Each call uses all its characters, so no other
/// thread may at that time. Everything throws Error for bad arguments.
class Capture {
 public:
  explicit Capture(const Device& device, const LiveCaptureOptions& options = {});
  ~Capture();
  Capture(Capture&&) noexcept;
  Capture& operator=(Capture&&) noexcept;

  /// Gives `character` to the next person who has none, in place of any tracker that it had. Returns its
  /// number for the calls below: 0, then 1 and so on. The character need not outlive this.
  int attach(Character& character, const BodyParts& parts = {});

  /// All the bodies of one frame, as it arrives. When frames stop, a character returns to its posture.
  /// Allocates nothing, once it has seen as many bodies together.
  void pass(std::span<const JointsState> bodies);
  void pass(const JointsState& body) { pass({&body, 1}); }

  /// The tracker's id of the person whom the character follows now.
  std::optional<std::uint64_t> bodyId(int character = 0) const;

  /// It starts at Detecting. None forgets the calibration and looks for no other. Detecting starts again.
  /// Calibrated stops waiting for a T-stance, and takes effect with the next frame.
  void setCalibrationState(CalibrationState state, int character = 0);
  CalibrationState calibrationState(int character = 0) const;

  /// Nothing unless the state is Calibrated.
  std::optional<Calibration> calibration(int character = 0) const;

  /// The sensor's height above the floor, in metres. Unset: from the floor plane, or else the feet.
  void setSensorFloorOffset(std::optional<double> metres);

 private:
  std::unique_ptr<impl::CaptureState> state_;
};

}  // namespace gestura
