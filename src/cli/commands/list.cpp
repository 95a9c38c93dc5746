#include <fmt/core.h>

#include "cli/arguments.hpp"
#include "cli/commands.hpp"

namespace gestura::cli {
namespace {

struct ListArguments : Arguments {
  bool prompt = false;
};

void list(const ListArguments& arguments) {
  if (arguments.json && arguments.prompt) throw UsageError("choose either --json or --prompt");
  const Repertoire repertoire = loadRepertoire(Rig::mannequin(), arguments);
  fmt::print("{}", arguments.prompt ? repertoire.tagPrompt() : repertoire.describe(formatOf(arguments)));
}

}  // namespace

void addList(Program& program) {
  const auto [command, arguments] = program.add("list", "Show the gestures on offer", list);
  addPacks(command, arguments);
  command.flag("--json", arguments.json, "Print JSON");
  command.flag("--prompt", arguments.prompt, "Print the instructions that teach a language model the tags");
}

}  // namespace gestura::cli
