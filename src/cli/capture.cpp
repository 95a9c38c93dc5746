#include <algorithm>
#include <cctype>

#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/recording_arguments.hpp"

namespace gestura::cli {
namespace {

struct CaptureArguments : Arguments {
  std::string file;
  RecordingArguments recording;
  Outputs outputs;
  std::string report;
  bool mirror = false;
};

bool isTake(const std::string& file) {
  return std::ranges::equal(pathOf(file).extension().u8string(), std::string_view(".jsonl"),
                            [](unsigned char a, char b) { return std::tolower(a) == b; });
}

void capture(const CaptureArguments& arguments) {
  Outputs animations = arguments.outputs;
  std::erase_if(animations.files, isTake);
  std::vector<std::string> takes = arguments.outputs.files;
  std::erase_if(takes, std::not_fn(isTake));
  std::vector<std::string> others = takes;
  others.push_back(arguments.report);
  const RecordingArguments& given = arguments.recording;
  checkOutputs(animations, arguments, {arguments.file, given.device, given.orientations}, others);

  const Recording recording = Recording::load(pathOf(arguments.file), recordingOptions(given, arguments));
  if (!animations.files.empty() || !arguments.report.empty()) {
    const Rig character = loadCharacter(arguments);
    const SolvedRecording solved(
        recording, {arguments.mirror, given.floorOffset, animations.fps, warningHandler(arguments)});
    printNotes(solved, given.body, arguments.file);
    save(solved.bake(character, given.body), animations);
    if (!arguments.report.empty()) solved.saveReport(pathOf(arguments.report), given.body);
  }
  for (const std::string& take : takes) recording.saveTake(pathOf(take));
}

}  // namespace

void addCapture(Program& program) {
  const auto [command, arguments] = program.add(
      "capture", "Solve a body tracker's recording onto a character; -o FILE.jsonl saves it as a take",
      capture);
  command
      .text("recording", arguments.file, "FILE",
            "A take, Azure's or Kinectron's JSON, MediaPipe landmarks, ARFF or a table")
      .required();
  addOutputs(command, arguments.outputs).required();
  addCharacter(command, arguments);
  addRecording(command, arguments.recording);
  command.flag("--mirror", arguments.mirror, "Swap left and right");
  command.text("--report", arguments.report, "FILE.json",
               "The device, the frames, the bodies and the calibration");
}

}  // namespace gestura::cli
