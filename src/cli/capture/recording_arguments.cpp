#include "cli/capture/recording_arguments.hpp"

#include <fmt/core.h>

#include "api/usage.hpp"

namespace gestura::cli {
namespace {

using Units = std::vector<std::pair<std::string, double>>;

void addUnit(Command command, const std::string& option, double& value, const Units& units,
             const std::string& help) {
  std::string names;
  for (const auto& unit : units) names += (names.empty() ? "" : "|") + unit.first;
  const auto take = [=, &value](const std::string& text) {
    for (const auto& [name, size] : units) {
      if (name == text) value = size;
    }
    if (value == 0) throw UsageError(fmt::format("{} {}: write one of {}", option, text, names));
  };
  command.custom(option, take, names, help);
}

}  // namespace

void addRecording(Command command, RecordingArguments& recording) {
  command
      .text("--device", recording.device, "NAME",
            "kinect-v1, kinect-v2, azure-kinect, openni, mediapipe, vmc, or the path of a profile")
      .notEmpty();
  command.count("--body", recording.body, 0, 1000, "Which person; the default is 0, who is seen longest");
  command.number(
      "--floor-offset", -100, 100, [&](double metres) { recording.floorOffset = metres; }, "METRES",
      "The sensor's height above the floor");
  command.text("--columns", recording.reading.columns, "LAYOUT",
               "A table's row, such as time,body:x,y,z,state");
  addUnit(command, "--units", recording.reading.metresPerUnit,
          {{"m", 1}, {"cm", 0.01}, {"mm", 0.001}, {"in", 0.0254}}, "Of the positions");
  addUnit(command, "--time-unit", recording.reading.secondsPerUnit,
          {{"s", 1}, {"ms", 1e-3}, {"us", 1e-6}, {"ticks", 1e-7}, {"ns", 1e-9}}, "Of the times");
  command.number(
      "--rate", 0.1, 1000, [&](double rate) { recording.reading.rate = rate; }, "N",
      "Frames a second of a recording with frame numbers or no times");
  command.text("--orientations", recording.orientations, "FILE",
               "A second table, with the joints' quaternions");
}

RecordingOptions recordingOptions(const RecordingArguments& recording, const Arguments& arguments) {
  RecordingOptions options = recording.reading;
  options.orientations = pathOf(recording.orientations);
  options.onWarning = warningHandler(arguments);
  const std::filesystem::path profile = pathOf(recording.device);
  std::error_code ignored;
  const bool isFile = profile.has_extension() || std::filesystem::is_regular_file(profile, ignored);
  asUsage([&] {
    impl::checkOptions(options);
    if (!recording.device.empty() && !isFile) options.device = Device::load(recording.device);
  });
  if (isFile) options.device = Device::load(recording.device);
  return options;
}

void printNotes(const SolvedRecording& solved, int body, const std::string& file) {
  const Calibration calibration = solved.calibration(body);
  if (solved.bodyCount() > 1) {
    fmt::print(stderr, "note: {}: {} people were seen, and this is number {}; --body takes 0 to {}\n", file,
               solved.bodyCount(), body, solved.bodyCount() - 1);
  }
  if (calibration.method == CalibrationMethod::Automatic)
    fmt::print(stderr, "note: {}: no T-stance is held, so the body was calibrated automatically\n", file);
}

}  // namespace gestura::cli
