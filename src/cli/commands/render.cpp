#include <fmt/core.h>

#include <cmath>

#include "cli/commands.hpp"
#include "cli/performance.hpp"

namespace gestura::cli {
namespace {

struct RenderArguments : OutputArguments {
  std::vector<std::string> scripts;
};

struct TimedFile {
  std::string file;
  double time = 0;
};

/// File names may contain "@" themselves, so only a number after the last one is a time.
TimedFile splitTime(const std::string& argument) {
  const std::size_t at = argument.rfind('@');
  std::error_code unreadable;
  if (at == std::string::npos || std::filesystem::exists(pathOf(argument), unreadable)) return {argument};
  const std::string file = argument.substr(0, at);
  const std::optional<double> time = numberIn(argument.substr(at + 1));
  if (!time && !std::filesystem::is_regular_file(pathOf(file), unreadable)) return {argument};
  if (!time || !std::isfinite(*time) || *time < 0)
    throw UsageError(fmt::format("{}: the time after @ must be a number of seconds from 0", argument));
  return {file, *time};
}

/// A program that reads the feedback learns of a malformed script there too.
Script loadScript(const std::string& file, const RenderArguments& arguments) {
  try {
    return Script::load(pathOf(file), warningHandler(arguments));
  } catch (const Error& error) {
    if (arguments.options.has("feedback") && (file == "-" || std::filesystem::exists(pathOf(file))))
      Animation::render(Repertoire(Rig::mannequin(), {}), {{Script::rejected(error)}})
          .saveFeedback(pathOf(arguments.options.text("feedback")));
    throw;
  }
}

void render(const RenderArguments& arguments) {
  std::vector<std::string> files;
  files.reserve(arguments.scripts.size());
  for (const std::string& script : arguments.scripts) files.push_back(splitTime(script).file);
  const OutputWriter writer = writerFor(arguments, files);
  const CharacterOptions character = characterOptions(arguments);
  // Its files are then safe from the feedback on a malformed script.
  const Repertoire repertoire = loadRepertoire(loadCharacter(arguments), arguments);
  std::vector<TimedScript> scripts;
  scripts.reserve(files.size());
  for (const std::string& script : arguments.scripts) {
    const auto [file, time] = splitTime(script);
    scripts.push_back({loadScript(file, arguments), time});
  }
  perform(repertoire, scripts, character, arguments, writer);
}

}  // namespace

void addRender(Program& program) {
  const auto [command, arguments] = program.add("render", "Perform BML or JSON blocks", render);
  command.list("scripts", arguments.scripts, "SCRIPT[@SECONDS]", "Files, each sent at its time").required();
  addPerformance(command, arguments);
}

}  // namespace gestura::cli
