#pragma once

#include "cli/arguments.hpp"
#include "gestura/recording.hpp"

namespace gestura::cli {

/// The options of a command that reads a tracker's recording.
struct RecordingArguments {
  std::string device;
  std::string orientations;
  RecordingOptions reading;
  std::optional<double> floorOffset;
  int body = 0;
};

void addRecording(Command command, RecordingArguments& recording);

/// Throws UsageError for a mistake in the options.
RecordingOptions recordingOptions(const RecordingArguments& recording, const Arguments& arguments);

/// Says on standard error what was done unasked: automatic calibration, and the choice among several people.
void printNotes(const SolvedRecording& solved, int body, const std::string& file);

}  // namespace gestura::cli
