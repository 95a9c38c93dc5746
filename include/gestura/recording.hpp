#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gestura/animation.hpp"
#include "gestura/detail.hpp"
#include "gestura/device.hpp"
#include "gestura/joints_state.hpp"

namespace gestura {

/// What a file may not say about itself. Whatever is unset, empty or 0 is worked out from the file.
struct RecordingOptions {
  std::optional<Device> device;
  std::string columns;  ///< Of a table: what starts a row, then what each joint has: "time,body:x,y,z,state".
  double metresPerUnit = 0;
  double secondsPerUnit = 0;
  double rate = 0;                     ///< Frames a second, for a file with frame numbers or no times.
  std::filesystem::path orientations;  ///< A second table, which holds the joints' quaternions.
  WarningHandler onWarning;
};

/// What a body tracker saw. It is constant, and copies share it. Everything throws Error.
class Recording {
 public:
  /// Reads a take, Azure's or Kinectron's JSON, MediaPipe landmarks, ARFF or a table of numbers.
  static Recording load(const std::filesystem::path& file, const RecordingOptions& options = {});
  static Recording parse(std::string_view text, const RecordingOptions& options = {});

  /// With the joints that the file has.
  Device device() const;
  int frameCount() const;

  /// The bodies of one frame, in metres and seconds. With nobody in view, one that is NotTracked.
  std::vector<JointsState> frame(int index) const;

  /// As a take: JSON Lines.
  std::string take() const;
  void saveTake(const std::filesystem::path& file) const;

 private:
  friend struct impl::Access;
  explicit Recording(std::shared_ptr<const impl::RecordingState> state) : state_(std::move(state)) {}

  std::shared_ptr<const impl::RecordingState> state_;
  std::shared_ptr<const impl::SourceFiles> sources_;
};

struct SolveOptions {
  bool mirror = false;
  std::optional<double> floorOffset;  ///< The sensor's height above the floor, in metres.
  double fps = 60;
  WarningHandler onWarning;
};

/// The people in a recording, each calibrated, filtered and set on the floor. Body 0 is the one who is seen
/// longest. It is constant, and copies share it. Everything throws Error.
class SolvedRecording {
 public:
  explicit SolvedRecording(const Recording& recording, const SolveOptions& options = {});

  /// A person counts once, however often the tracker changed their id.
  int bodyCount() const;
  Calibration calibration(int body = 0) const;

  /// From the recording's first frame to its last.
  Animation bake(const Rig& character, int body = 0) const;

  /// The device, the frames and each body, with the calibration of `body`, as JSON.
  std::string report(int body = 0) const;
  void saveReport(const std::filesystem::path& file, int body = 0) const;

 private:
  friend struct impl::Access;

  std::shared_ptr<const impl::SolutionState> state_;
  std::shared_ptr<const impl::SourceFiles> sources_;
};

/// Records a take frame by frame. Each frame is handed to the system at once, so if the program dies, the
/// take opens up to its last whole frame. Everything throws Error.
class TakeWriter {
 public:
  /// Replaces `file`.
  TakeWriter(const std::filesystem::path& file, const Device& device);
  TakeWriter(TakeWriter&&) noexcept;
  TakeWriter& operator=(TakeWriter&&) noexcept;
  ~TakeWriter();

  /// The bodies of one frame, at the first one's time. For nobody, pass one that is NotTracked.
  void append(std::span<const JointsState> bodies);
  void append(const JointsState& body) { append({&body, 1}); }

 private:
  std::unique_ptr<impl::TakeWriterState> state_;
};

}  // namespace gestura
