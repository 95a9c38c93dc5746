#include <fmt/core.h>

#include "cli/arguments.hpp"
#include "cli/commands.hpp"

namespace gestura::cli {
namespace {

void list(const Arguments& arguments) {
  fmt::print("{}", loadRepertoire(Rig::mannequin(), arguments).describe(formatOf(arguments)));
}

}  // namespace

void addList(Program& program) {
  const auto [command, arguments] = program.add("list", "Show the gestures on offer", list);
  addPacks(command, arguments);
  command.flag("--json", arguments.json, "Print JSON");
}

}  // namespace gestura::cli
