#include "cli/commands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace gestura::cli {
namespace {

std::filesystem::path pathOf(const std::string& utf8) { return std::u8string(utf8.begin(), utf8.end()); }

WarningHandler warningHandler(const Arguments& arguments) {
  if (arguments.strict) return [](const std::string& message) { throw Error(message); };
  return [](const std::string& message) { fmt::print(stderr, "warning: {}\n", message); };
}

Rig loadRig(const std::string& name, const Arguments& arguments) {
  if (name.empty() || name == "mannequin") {
    if (!arguments.mapping.empty())
      throw UsageError("--mapping corrects a character from a file, and the mannequin is in use");
    return Rig::mannequin();
  }
  return Rig::load(pathOf(name),
                   {pathOf(arguments.mapping), pathOf(arguments.skeleton), warningHandler(arguments)});
}

Settings settingsOf(const Arguments& arguments) {
  Settings settings;
  settings.setSeed(arguments.seed);
  try {
    settings.setStyle(arguments.effort, arguments.shape);
    for (const std::string& assignment : arguments.settings) {
      const std::size_t equals = assignment.find('=');
      if (equals == std::string::npos) throw UsageError(fmt::format("--set {}: write KEY=VALUE", assignment));
      settings.set(assignment.substr(0, equals), assignment.substr(equals + 1));
    }
  } catch (const Error& error) {
    throw UsageError(error.what());
  }
  if (!arguments.lockPlan.empty()) settings.lockPlan(pathOf(arguments.lockPlan));
  return settings;
}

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
  const std::string suffix = argument.substr(at + 1);
  char* end = nullptr;
  const double time = std::strtod(suffix.c_str(), &end);
  const bool isNumber = !suffix.empty() && *end == '\0';
  if (!isNumber && !std::filesystem::is_regular_file(pathOf(file), unreadable)) return {argument};
  if (!isNumber || !std::isfinite(time) || time < 0)
    throw UsageError(fmt::format("{}: the time after @ must be a number of seconds from 0", argument));
  return {file, time};
}

void checkOutputs(const Arguments& arguments) {
  std::vector<std::string> read = arguments.packs;
  read.insert(read.end(), {arguments.character, arguments.mapping});
  for (const std::string& input : arguments.inputs) read.push_back(splitTime(input).file);
  std::vector<std::string> written = arguments.outputs;
  written.push_back(arguments.plan);
  for (const std::string& output : written) {
    for (const std::string& input : read) {
      std::error_code absent;
      if (std::filesystem::equivalent(pathOf(output), pathOf(input), absent)) {
        throw UsageError(
            fmt::format("{} is also an input and would be overwritten; choose another name", output));
      }
    }
  }
  if (std::ranges::count(written, arguments.plan) > 1 && !arguments.plan.empty())
    throw UsageError(fmt::format("{} is both an output and the plan; choose another name", arguments.plan));
  try {
    for (const std::string& output : arguments.outputs) Animation::checkFormat(pathOf(output));
  } catch (const Error& error) {
    throw UsageError(error.what());
  }
}

void save(const Animation& animation, const Arguments& arguments) {
  for (const std::string& output : arguments.outputs)
    animation.save(pathOf(output), {arguments.animationOnly});
  if (!arguments.plan.empty()) animation.savePlan(pathOf(arguments.plan));
}

ReportFormat formatOf(const Arguments& arguments) {
  return arguments.json ? ReportFormat::Json : ReportFormat::Text;
}

}  // namespace

Rig loadCharacter(const Arguments& arguments) { return loadRig(arguments.character, arguments); }

Repertoire loadRepertoire(const Rig& rig, const Arguments& arguments) {
  std::vector<Pack> packs;
  packs.reserve(arguments.packs.size() + 1);
  for (const std::string& pack : arguments.packs)
    packs.push_back(Pack::load(pathOf(pack), warningHandler(arguments)));
  if (!arguments.noBuiltin) packs.push_back(Pack::builtin());
  return Repertoire(rig, packs);
}

void render(const Arguments& arguments) {
  if (arguments.outputs.empty() && arguments.plan.empty())
    throw UsageError("name an output with -o, such as -o out.glb");
  checkOutputs(arguments);
  const RenderOptions options{{settingsOf(arguments), warningHandler(arguments),
                               [](const std::string& line) { fmt::print(stderr, "{}\n", line); }},
                              arguments.fps};
  std::vector<TimedScript> scripts;
  scripts.reserve(arguments.inputs.size());
  for (const std::string& input : arguments.inputs) {
    const auto [file, time] = splitTime(input);
    scripts.push_back({Script::load(pathOf(file), options.character.onWarning), time});
  }
  save(Animation::render(loadRepertoire(loadCharacter(arguments), arguments), scripts, options), arguments);
}

void convert(const Arguments& arguments) {
  checkOutputs(arguments);
  settingsOf(arguments);  // A mistake in --effort or --shape is one of usage.
  // Without a character, the motion's own skeleton is the only one that --mapping can mean.
  const bool ownSkeleton = arguments.character.empty();
  const std::string& mapping =
      ownSkeleton && arguments.sourceMapping.empty() ? arguments.mapping : arguments.sourceMapping;
  ConvertOptions options{.take = arguments.take,
                         .effort = arguments.effort,
                         .shape = arguments.shape,
                         .mirror = arguments.mirror,
                         .fps = arguments.fps,
                         .source = {pathOf(mapping), pathOf(arguments.skeleton), warningHandler(arguments)}};
  if (!ownSkeleton) options.character = loadCharacter(arguments);
  save(Animation::convert(pathOf(arguments.inputs.front()), options), arguments);
}

void inspect(const Arguments& arguments) {
  fmt::print("{}",
             loadRig(arguments.inputs.front(), arguments).describe(formatOf(arguments), arguments.take));
}

void list(const Arguments& arguments) {
  fmt::print("{}", loadRepertoire(Rig::mannequin(), arguments).describe(formatOf(arguments)));
}

}  // namespace gestura::cli
