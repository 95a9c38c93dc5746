#include <fmt/core.h>

#include "cli/arguments.hpp"
#include "cli/commands.hpp"

namespace gestura::cli {
namespace {

struct ListArguments : Arguments {
  bool prompt = false;
  bool brief = false;
};

void list(const ListArguments& arguments) {
  if (arguments.json && arguments.prompt) throw UsageError("choose either --json or --prompt");
  if (arguments.brief && !arguments.prompt) throw UsageError("--brief goes with --prompt");
  const Repertoire repertoire = loadRepertoire(Rig::mannequin(), arguments);
  fmt::print("{}", arguments.prompt ? repertoire.tagPrompt(arguments.brief)
                                    : repertoire.describe(formatOf(arguments)));
}

}  // namespace

void addList(Program& program) {
  const auto [command, arguments] = program.add("list", "Show the gestures on offer", list);
  addPacks(command, arguments);
  command.flag("--json", arguments.json, "Print JSON");
  command.flag("--prompt", arguments.prompt, "Print the instructions that teach a language model the tags");
  command.flag("--brief", arguments.brief, "With --prompt: in about 300 words");
}

}  // namespace gestura::cli
