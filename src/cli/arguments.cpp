#include "cli/arguments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>

namespace gestura::cli {
namespace {

/// The parser's own conversion wraps negative numbers round, and reads a leading zero as octal.
std::uint64_t parseSeed(const std::string& text) {
  std::uint64_t seed = 0;
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, seed);
  if (result.ec != std::errc() || result.ptr != end)
    throw UsageError(fmt::format("--seed {}: write a whole number from 0 to {}", text, UINT64_MAX));
  return seed;
}

}  // namespace

void addMapping(Command command, Arguments& arguments) {
  command.text("--mapping", arguments.mapping, "FILE", "JSON corrections to the humanoid mapping");
}

void addCharacter(Command command, Arguments& arguments) {
  command
      .text("--character", arguments.character, "FILE",
            "glTF, GLB, VRM, FBX, DAE, BVH, .sk, or \"mannequin\"")
      .notEmpty();
  addMapping(command, arguments);
}

void addPacks(Command command, Arguments& arguments) {
  const Option packs = command.list("--pack", arguments.packs, "PATH",
                                    "A pack.json, or a folder with one or with a gestures.csv; repeatable");
  command.flag("--no-builtin", arguments.noBuiltin, "Leave the built-in pack out").needs(packs.notEmpty());
}

void addClipChoice(Command command, Arguments& arguments) {
  command.text("--skeleton", arguments.skeleton, "FILE", "The .sk that a .skm plays on");
  command.text("--take", arguments.take, "NAME", "Which of the file's clips; the default is the first");
}

void addStyle(Command command, Arguments& arguments) {
  command.text("--effort", arguments.effort, "DIALS",
               "space=1,weight=-0.5,time=0,flow=0, or a preset such as punch");
  command.text("--shape", arguments.shape, "DIALS", "horizontal=1,vertical=0,sagittal=0,reach=0");
}

void addSource(Command command, Arguments& arguments) {
  addClipChoice(command, arguments);
  command.text("--source-mapping", arguments.sourceMapping, "FILE",
               "Corrections for the motion's own skeleton");
}

LoadOptions sourceOptions(const Arguments& arguments) {
  // Without a character, the motion's own skeleton is the only one that --mapping can mean.
  const bool ownMapping = arguments.character.empty() && arguments.sourceMapping.empty();
  return {pathOf(ownMapping ? arguments.mapping : arguments.sourceMapping), pathOf(arguments.skeleton),
          warningHandler(arguments)};
}

void addRules(Command command, Arguments& arguments) {
  command
      .text("--rules", arguments.rules, "FILE.json", "Choose gestures by these rules, not the English ones")
      .notEmpty();
  command.flag("--tags-only", arguments.tagsOnly, "Add no gestures to those of the tags");
}

void checkRules(const Arguments& arguments) {
  if (arguments.tagsOnly && !arguments.rules.empty())
    throw UsageError("choose either --rules or --tags-only");
}

void addPerformer(Command command, Arguments& arguments) {
  addCharacter(command, arguments);
  addPacks(command, arguments);
  addStyle(command, arguments);
  command.list("--set", arguments.settings, "KEY=VALUE",
               "Such as gesturePolicy=first or emotion=angry; repeatable");
  command.list("--target", arguments.targets, "NAME=X,Y,Z[@SECONDS]",
               "A point to look or point at, in metres; repeat a name to move it");
  command.text("--mask", arguments.mask, "PARTS", "Leave some of mouth,face,eyes,head,lowerBody unanimated");
  command.custom(
      "--seed", [&](const std::string& text) { arguments.seed = parseSeed(text); }, "N",
      "For random choices; the default is 0");
  command.text("--lock-plan", arguments.lockPlan, "FILE.json",
               "Keep that plan's gestures and stroke times, or fail");
}

std::filesystem::path pathOf(const std::string& utf8) { return std::u8string(utf8.begin(), utf8.end()); }

bool hasExtension(const std::string& file, std::string_view extension) {
  return std::ranges::equal(pathOf(file).extension().u8string(), extension,
                            [](char8_t own, char wanted) { return std::tolower(own) == wanted; });
}

WarningHandler warningHandler(const Arguments& arguments) {
  if (arguments.strict) return [](const std::string& message) { throw Error(message); };
  return [](const std::string& message) { fmt::print(stderr, "warning: {}\n", message); };
}

Rig loadCharacter(const Arguments& arguments) {
  const std::string& name = arguments.character;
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
  asUsage([&] {
    settings.setStyle(arguments.effort, arguments.shape);
    settings.set("mask", arguments.mask);
    for (const std::string& target : arguments.targets) settings.setTarget(target);
    for (const std::string& assignment : arguments.settings) {
      const std::size_t equals = assignment.find('=');
      if (equals == std::string::npos) throw UsageError(fmt::format("--set {}: write KEY=VALUE", assignment));
      settings.set(assignment.substr(0, equals), assignment.substr(equals + 1));
    }
  });
  if (!arguments.lockPlan.empty()) settings.lockPlan(pathOf(arguments.lockPlan));
  return settings;
}

ReportFormat formatOf(const Arguments& arguments) {
  return arguments.json ? ReportFormat::Json : ReportFormat::Text;
}

std::vector<Pack> loadPacks(const Arguments& arguments) {
  std::vector<Pack> packs;
  packs.reserve(arguments.packs.size() + 1);
  for (const std::string& pack : arguments.packs)
    packs.push_back(Pack::load(pathOf(pack), warningHandler(arguments)));
  if (!arguments.noBuiltin) packs.push_back(Pack::builtin());
  return packs;
}

Repertoire loadRepertoire(const Rig& rig, const Arguments& arguments) {
  return Repertoire(rig, loadPacks(arguments));
}

CharacterOptions characterOptions(const Arguments& arguments) {
  return {settingsOf(arguments), warningHandler(arguments),
          [](const std::string& line) { fmt::print(stderr, "{}\n", line); }};
}

}  // namespace gestura::cli
