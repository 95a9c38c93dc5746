#include "cli/arguments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace gestura::cli {
namespace {

using impl::OptionSpec;

Option addOption(Command command, Arguments& arguments, impl::OptionId option) {
  std::string flag = fmt::format("--{}", option->alias.empty() ? option->name : option->alias);
  std::ranges::replace(flag, '_', '-');
  const auto add = [&arguments, option](const std::string& value) { arguments.options.add(option, value); };
  if (option->kind == OptionSpec::Switch) return command.flag(flag, [add] { add("true"); }, option->help);
  if (option->kind == OptionSpec::Rate) {
    const auto addRate = [add](double rate) { add(fmt::format("{}", rate)); };
    return command.number(flag, 1, 1000, addRate, option->placeholder, option->help);
  }
  if (option->isList()) {
    const auto addAll = [add](const std::vector<std::string>& values) { std::ranges::for_each(values, add); };
    return command.list(flag, addAll, option->placeholder, option->help).notEmpty();
  }
  const Option added = command.custom(flag, add, option->placeholder, option->help);
  return option->isInput() || option->kind == OptionSpec::Seed ? added.notEmpty() : added;
}

}  // namespace

void addOptions(Command command, Arguments& arguments, std::initializer_list<impl::OptionId> options) {
  for (const impl::OptionId option : options) addOption(command, arguments, option);
}

void addCharacter(Command command, Arguments& arguments) {
  addOptions(command, arguments, {"character", "mapping"});
}

void addPacks(Command command, Arguments& arguments) {
  const Option packs = addOption(command, arguments, "packs");
  addOption(command, arguments, "no_builtin").needs(packs);
}

void addClipChoice(Command command, Arguments& arguments) {
  command.text("--skeleton", arguments.skeleton, "FILE", "The .sk that a .skm plays on");
  command.text("--take", arguments.take, "NAME", "Which of the file's clips; the default is the first");
}

void addSource(Command command, Arguments& arguments) {
  addClipChoice(command, arguments);
  command.text("--source-mapping", arguments.sourceMapping, "FILE",
               "Corrections for the motion's own skeleton");
}

LoadOptions sourceOptions(const Arguments& arguments) {
  // Without a character, the motion's own skeleton is the only one that --mapping can mean.
  const bool ownMapping = !arguments.options.has("character") && arguments.sourceMapping.empty();
  return {pathOf(ownMapping ? arguments.options.text("mapping") : arguments.sourceMapping),
          pathOf(arguments.skeleton), warningHandler(arguments)};
}

void checkRules(const Arguments& arguments) {
  if (arguments.options.isOn("tags_only") && arguments.options.has("rules"))
    throw UsageError("choose either --rules or --tags-only");
}

void addPerformer(Command command, Arguments& arguments) {
  addCharacter(command, arguments);
  addPacks(command, arguments);
  for (const OptionSpec& spec : impl::kOptions) {
    if (spec.scope == OptionSpec::Performer && spec.help != nullptr) addOption(command, arguments, spec);
  }
}

void addClipOptions(Command command, Arguments& arguments) {
  addOptions(command, arguments, {"fit_audio", "lead_in", "tail", "additive", "upper_body"});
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
  const std::string name = arguments.options.text("character");
  if (name.empty() || name == "mannequin") {
    if (arguments.options.has("mapping"))
      throw UsageError("--mapping corrects a character from a file, and the mannequin is in use");
    return Rig::mannequin();
  }
  return Rig::load(pathOf(name), {pathOf(arguments.options.text("mapping")), pathOf(arguments.skeleton),
                                  warningHandler(arguments)});
}

Settings settingsOf(const Arguments& arguments) {
  Settings settings;
  asUsage([&] { arguments.options.applyText(settings); });
  arguments.options.applyFiles(settings);
  return settings;
}

ReportFormat formatOf(const Arguments& arguments) {
  return arguments.json ? ReportFormat::Json : ReportFormat::Text;
}

std::vector<Pack> loadPacks(const Arguments& arguments) {
  std::vector<Pack> packs;

  for (const std::string& pack : arguments.options["packs"])
    packs.push_back(Pack::load(pathOf(pack), warningHandler(arguments)));
  if (!arguments.options.isOn("no_builtin")) packs.push_back(Pack::builtin());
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
