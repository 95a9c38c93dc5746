#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/command_line.hpp"
#include "gestura/pack.hpp"
#include "gestura/settings.hpp"

namespace gestura::cli {

/// The options that several commands share.
struct Arguments {
  std::string character;
  std::string mapping;
  std::string sourceMapping;
  std::string skeleton;
  std::string take;
  std::vector<std::string> packs;
  std::vector<std::string> settings;
  std::vector<std::string> targets;
  std::string mask;
  std::string lockPlan;
  std::string rules;
  std::string effort;
  std::string shape;
  std::uint64_t seed = 0;
  bool noBuiltin = false;
  bool tagsOnly = false;
  bool strict = false;
  bool json = false;
};

void addMapping(Command command, Arguments& arguments);
void addCharacter(Command command, Arguments& arguments);
void addPacks(Command command, Arguments& arguments);
void addClipChoice(Command command, Arguments& arguments);
void addStyle(Command command, Arguments& arguments);

/// How to read the motion of a command that also has a character.
void addSource(Command command, Arguments& arguments);
LoadOptions sourceOptions(const Arguments& arguments);

/// What chooses the gestures for a text. The check throws UsageError.
void addRules(Command command, Arguments& arguments);
void checkRules(const Arguments& arguments);

/// The character, packs, style and settings of a command that performs.
void addPerformer(Command command, Arguments& arguments);

std::filesystem::path pathOf(const std::string& utf8);

/// `extension` is in lower case, with its dot.
bool hasExtension(const std::string& file, std::string_view extension);

WarningHandler warningHandler(const Arguments& arguments);
ReportFormat formatOf(const Arguments& arguments);

Rig loadCharacter(const Arguments& arguments);
std::vector<Pack> loadPacks(const Arguments& arguments);
Repertoire loadRepertoire(const Rig& rig, const Arguments& arguments);
Settings settingsOf(const Arguments& arguments);
CharacterOptions characterOptions(const Arguments& arguments);

}  // namespace gestura::cli
