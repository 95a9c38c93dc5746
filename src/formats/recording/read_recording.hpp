#pragma once

#include <filesystem>

#include "capture/input/frame.hpp"
#include "gestura/error.hpp"

namespace gestura::impl::inline formats {

/// What the user says about a recording. Whatever is unset or 0 is worked out from the file.
struct RecordingHints {
  std::optional<Device> device;
  std::string columns;  ///< Of a table, as in "time,body:x,y,z,state".
  double metresPerUnit = 0;
  double secondsPerUnit = 0;
  double rate = 0;  ///< Frames a second, for a file that has frame numbers or no times.
  /// A second table. Empty: the one beside the recording with "orientation" for "position" in its name.
  std::filesystem::path orientations;
  WarningHandler onWarning;
};

/// A take, Azure's or Kinectron's JSON, MediaPipe landmarks or a table, by its content. Throws Error.
Recording readRecording(const std::filesystem::path& path, const RecordingHints& hints = {});

/// `file` is for messages.
Recording parseRecording(std::string_view bytes, const std::string& file, const RecordingHints& hints = {});

}  // namespace gestura::impl::inline formats
