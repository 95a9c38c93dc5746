#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "cli/capture/capture_stream.hpp"
#include "cli/capture/recording_arguments.hpp"
#include "cli/commands.hpp"
#include "cli/outputs.hpp"

namespace gestura::cli {
namespace {

struct CaptureArguments : OutputArguments {
  std::string file;
  RecordingArguments recording;
  StreamArguments streams;

  std::string report;
  bool mirror = false;
};

bool isTake(const std::string& file) { return hasExtension(file, ".jsonl"); }

bool isStream(const std::string& source) {
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(pathOf(source), ignored);
  return live::namesStream(source) && (!exists(status) || is_directory(status));
}

void checkFileUsage(const CaptureArguments& arguments) {
  const StreamArguments& streams = arguments.streams;
  if (!arguments.options.has("output") && !streams.send) throw UsageError("--output or --send is required");
  if (!streams.senders.empty() || (streams.seconds && !streams.send)) {
    throw UsageError(fmt::format("{} is for a live stream, such as osceleton or vmc:39540, and {} is a file",
                                 streams.senders.empty() ? "--seconds" : "--sender", arguments.file));
  }
}

void checkStreamUsage(const CaptureArguments& arguments) {
  if (arguments.streams.send)
    throw UsageError(
        "--send replays a file; to pass a live stream on, use gestura serve --listen and --send");
  if (std::ranges::none_of(arguments.options["output"], isTake))
    throw UsageError("a live stream is recorded to a take first; add -o take.jsonl");
  const RecordingArguments& given = arguments.recording;
  const RecordingOptions& reading = given.reading;
  if (!given.device.empty() || !given.orientations.empty() || !reading.columns.empty() ||
      reading.metresPerUnit > 0 || reading.secondsPerUnit > 0 || reading.rate > 0) {
    throw UsageError(
        "a live stream brings its own device, units and times; leave out the options that describe a file");
  }
}

void capture(const CaptureArguments& arguments) {
  const bool isLive = isStream(arguments.file);
  (isLive ? checkStreamUsage : checkFileUsage)(arguments);
  OutputArguments animations = arguments;
  std::erase_if(animations.options["output"], isTake);
  std::vector<std::string> takes = arguments.options["output"];
  std::erase_if(takes, std::not_fn(isTake));
  std::vector<std::string> others = takes;
  others.push_back(arguments.report);
  const RecordingArguments& given = arguments.recording;
  OutputWriter writer(animations, {arguments.file, given.device, given.orientations}, others);

  const RecordingOptions options = recordingOptions(given, arguments);
  const StreamArguments& streams = arguments.streams;
  const bool savesSolution = animations.options.has("output") || !arguments.report.empty();

  // A character that cannot be read must not come to light only after the performance.
  std::optional<Rig> character;
  std::string file = arguments.file;
  if (isLive) {
    const live::StreamAddress address = streamAddressOf(arguments.file);
    if (savesSolution) character = loadCharacter(arguments);
    writer.check();
    recordStream(address, takes, streams);
    if (!savesSolution) return;
    file = std::exchange(takes, {}).front();
  }

  const Recording recording = Recording::load(pathOf(file), options);
  if (isLive) writer.release(file);
  const bool sendsSolution = streams.send && (arguments.mirror || !canReplayUnsolved(recording, streams));
  std::optional<Animation> animation;
  if (savesSolution || sendsSolution) {
    if (!character) character = loadCharacter(arguments);
    const SolvedRecording solved(
        recording, {arguments.mirror, given.floorOffset, arguments.options.fps(), warningHandler(arguments)});
    printNotes(solved, given.body, file);
    animation = solved.bake(*character, given.body);
    writer.save(*animation);
    if (!arguments.report.empty()) solved.saveReport(pathOf(arguments.report), given.body);
  }
  for (const std::string& take : takes) recording.saveTake(pathOf(take));
  if (sendsSolution) {
    replay(*animation, *character, streams);
  } else if (streams.send) {
    replay(recording, streams);
  }
}

}  // namespace

void addCapture(Program& program) {
  const auto [command, arguments] = program.add(
      "capture",
      "Solve a body tracker's recording, record a live stream, or replay one; -o FILE.jsonl is a take",
      capture);
  command
      .text("recording", arguments.file, "FILE|STREAM",
            "A take, Azure's or Kinectron's JSON, MediaPipe landmarks, ARFF or a table; or osceleton or vmc, "
            "with :PORT or :HOST:PORT")
      .required();
  addOutputs(command, arguments);
  addCharacter(command, arguments);
  addRecording(command, arguments.recording);
  addStreams(command, arguments.streams);
  command.flag("--mirror", arguments.mirror, "Swap left and right");
  command.text("--report", arguments.report, "FILE.json",
               "The device, the frames, the bodies and the calibration");
}

}  // namespace gestura::cli
