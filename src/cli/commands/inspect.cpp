#include <fmt/core.h>

#include "cli/arguments.hpp"
#include "cli/commands.hpp"

namespace gestura::cli {
namespace {

void inspect(const Arguments& arguments) {
  fmt::print("{}", loadCharacter(arguments).describe(formatOf(arguments), arguments.take));
}

}  // namespace

void addInspect(Program& program) {
  const auto [command, arguments] =
      program.add("inspect", "Show how a rig is mapped, and a clip's sync points", inspect);
  command
      .custom(
          "file", [&options = arguments.options](const std::string& file) { options.add("character", file); },
          "FILE", "A character, a motion, or \"mannequin\"")
      .notEmpty()
      .required();
  addOptions(command, arguments, {"mapping"});
  addClipChoice(command, arguments);
  command.flag("--json", arguments.json, "Print JSON");
}

}  // namespace gestura::cli
