#pragma once

#include <string>
#include <vector>

#include "api/options.hpp"
#include "cli/command_line.hpp"
#include "gestura/pack.hpp"

namespace gestura::cli {

/// The options that several commands share.
struct Arguments {
  impl::Options options;
  std::string sourceMapping;
  std::string skeleton;
  std::string take;
  bool strict = false;
  bool json = false;
};

/// The flags of those rows of the table of options.
void addOptions(Command command, Arguments& arguments, std::initializer_list<impl::OptionId> options);

void addCharacter(Command command, Arguments& arguments);
void addPacks(Command command, Arguments& arguments);
void addClipChoice(Command command, Arguments& arguments);

/// How to read the motion of a command that also has a character.
void addSource(Command command, Arguments& arguments);
LoadOptions sourceOptions(const Arguments& arguments);

/// Throws UsageError.
void checkRules(const Arguments& arguments);

/// The character, packs, style and settings of a command that performs.
void addPerformer(Command command, Arguments& arguments);

/// How a performance is fitted to its speech, and for which of an engine's layers.
void addClipOptions(Command command, Arguments& arguments);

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
