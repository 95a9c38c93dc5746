#include "gestura/scene.hpp"

#include "cli/commands.hpp"
#include "cli/performance.hpp"
#include "cli/progress.hpp"

namespace gestura::cli {
namespace {

struct SceneArguments : OutputArguments {
  std::string dialogue;
  std::vector<std::string> cast;
};

std::map<std::string, Rig> loadCast(const SceneArguments& arguments) {
  std::map<std::string, Rig> cast;
  std::map<std::string, Rig> byFile;
  for (const std::string& entry : arguments.cast) {
    const std::size_t equals = entry.find('=');
    if (equals == 0 || equals == std::string::npos || equals + 1 == entry.size())
      throw UsageError("--cast " + entry + ": write NAME=FILE, such as Anna=anna.vrm");
    const std::string file = entry.substr(equals + 1);
    if (!byFile.contains(file))
      byFile.emplace(file, file == "mannequin"
                               ? Rig::mannequin()
                               : Rig::load(pathOf(file), {.onWarning = warningHandler(arguments)}));
    if (!cast.emplace(entry.substr(0, equals), byFile.at(file)).second)
      throw UsageError("--cast names " + entry.substr(0, equals) + " twice");
  }
  return cast;
}

void playScene(const SceneArguments& arguments) {
  checkRules(arguments);
  const OutputWriter writer = writerFor(arguments, {arguments.dialogue});
  const CharacterOptions character = characterOptions(arguments);
  const Screenplay screenplay = Screenplay::load(pathOf(arguments.dialogue), warningHandler(arguments));
  const ScreenplayOptions options{loadCast(arguments),
                                  loadPacks(arguments),
                                  {character, arguments.options.fps()},
                                  {arguments.options.rules(), {}, warningHandler(arguments)}};
  writer.check();
  saveAll(screenplay.render(options), arguments, writer);
}

}  // namespace

void addScene(Program& program) {
  const auto [command, arguments] =
      program.add("scene", "Play a dialogue among several characters", playScene);
  command
      .text("dialogue", arguments.dialogue, "FILE.txt",
            "With \"Name: text\" on each line; - is standard input")
      .required();
  command.list("--cast", arguments.cast, "NAME=FILE",
               "A character's rig, in place of the header's or the mannequin; repeatable");
  addOutputs(command, arguments);
  addPacks(command, arguments);
  addOptions(command, arguments,
             {"rules", "tags_only", "effort", "shape", "speaker", "mask", "settings", "targets", "seed",
              "plan", "feedback"});
}

}  // namespace gestura::cli
