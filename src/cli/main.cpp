#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include <charconv>

#include "cli/commands.hpp"

namespace gestura::cli {
namespace {

constexpr int kBadInput = 1;
constexpr int kBadUsage = 2;

/// The parser's own conversion wraps negative numbers round, and reads a leading zero as octal.
std::uint64_t parseSeed(const std::string& text) {
  std::uint64_t seed = 0;
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, seed);
  if (result.ec != std::errc() || result.ptr != end)
    throw UsageError(fmt::format("--seed {}: write a whole number from 0 to {}", text, UINT64_MAX));
  return seed;
}

std::string checkFps(const std::string& text) {
  const double fps = std::strtod(text.c_str(), nullptr);
  return fps >= 1 && fps <= 1000 ? "" : text + " is not a number from 1 to 1000";
}

/// An unset shell variable must not pass for the default.
std::string checkNotEmpty(const std::string& text) { return text.empty() ? "the name is empty" : ""; }

/// An option that may be given several times, with one value each time.
CLI::Option* repeatable(CLI::App& command, const std::string& name, std::vector<std::string>& values,
                        const std::string& type, const std::string& help) {
  return command.add_option(name, values, help)->allow_extra_args(false)->type_name(type);
}

CLI::App& addCommand(CLI::App& app, const std::string& name, const std::string& help,
                     void (*run)(const Arguments&), Arguments& arguments) {
  CLI::App& command = *app.add_subcommand(name, help);
  command.add_flag("--strict", arguments.strict, "Treat warnings as errors");
  command.callback([run, &arguments] { run(arguments); });
  return command;
}

void addMapping(CLI::App& command, Arguments& arguments) {
  command.add_option("--mapping", arguments.mapping, "JSON corrections to the humanoid mapping")
      ->type_name("FILE");
}

void addCharacter(CLI::App& command, Arguments& arguments) {
  command
      .add_option("--character", arguments.character, "glTF, GLB, VRM, FBX, DAE, BVH, .sk, or \"mannequin\"")
      ->check(checkNotEmpty)
      ->type_name("FILE");
  addMapping(command, arguments);
}

void addPacks(CLI::App& command, Arguments& arguments) {
  CLI::Option* packs = repeatable(command, "--pack", arguments.packs, "PATH",
                                  "A pack.json, or a folder with one or with a gestures.csv; repeatable");
  packs->check(checkNotEmpty);
  command.add_flag("--no-builtin", arguments.noBuiltin, "Leave the built-in pack out")->needs(packs);
}

void addClipChoice(CLI::App& command, Arguments& arguments) {
  command.add_option("--skeleton", arguments.skeleton, "The .sk that a .skm plays on")->type_name("FILE");
  command.add_option("--take", arguments.take, "Which of the file's clips; the default is the first")
      ->type_name("NAME");
}

CLI::Option* addOutputs(CLI::App& command, Arguments& arguments) {
  command.add_option("--fps", arguments.fps, "Frames a second; the default is 60")
      ->check(checkFps)
      ->type_name("N");
  command.add_flag("--animation-only", arguments.animationOnly, "Leave the meshes out of a GLB");
  return repeatable(command, "-o,--output", arguments.outputs, "OUT",
                    ".glb, .vrma, .bvh, .csv, .png or .html; repeatable");
}

void addStyle(CLI::App& command, Arguments& arguments) {
  command
      .add_option("--effort", arguments.effort,
                  "space=1,weight=-0.5,time=0,flow=0, or a preset such as punch")
      ->type_name("DIALS");
  command.add_option("--shape", arguments.shape, "horizontal=1,vertical=0,sagittal=0,reach=0")
      ->type_name("DIALS");
}

void addCommands(CLI::App& app, Arguments& arguments) {
  CLI::App& rendering = addCommand(app, "render", "Perform BML blocks", render, arguments);
  rendering.add_option("scripts", arguments.inputs, "BML files, each sent at its time")
      ->required()
      ->type_name("SCRIPT[@SECONDS]");
  addOutputs(rendering, arguments);
  addCharacter(rendering, arguments);
  addPacks(rendering, arguments);
  addStyle(rendering, arguments);
  repeatable(rendering, "--set", arguments.settings, "KEY=VALUE",
             "Such as gesturePolicy=first or emotion=angry; repeatable");
  rendering
      .add_option_function<std::string>(
          "--seed", [&](const std::string& text) { arguments.seed = parseSeed(text); },
          "For random choices; the default is 0")
      ->type_name("N");
  rendering.add_option("--plan", arguments.plan, "Write what was decided")->type_name("FILE.json");

  rendering
      .add_option("--lock-plan", arguments.lockPlan, "Keep that plan's gestures and stroke times, or fail")
      ->type_name("FILE.json");

  CLI::App& converting =
      addCommand(app, "convert", "Convert a motion, or retarget it to a character", convert, arguments);
  converting.add_option("motion", arguments.inputs, "BVH, .skm, glTF, GLB, VRMA, FBX or DAE")
      ->required()
      ->expected(1)
      ->type_name("FILE");
  addOutputs(converting, arguments)->required();
  addCharacter(converting, arguments);
  addClipChoice(converting, arguments);
  addStyle(converting, arguments);
  converting
      .add_option("--source-mapping", arguments.sourceMapping, "Corrections for the motion's own skeleton")
      ->type_name("FILE");
  converting.add_flag("--mirror", arguments.mirror, "Swap left and right");

  CLI::App& inspecting =
      addCommand(app, "inspect", "Show how a rig is mapped, and a clip's sync points", inspect, arguments);
  inspecting.add_option("file", arguments.inputs, "A character, a motion, or \"mannequin\"")
      ->check(checkNotEmpty)
      ->required()
      ->expected(1)
      ->type_name("FILE");
  addMapping(inspecting, arguments);
  addClipChoice(inspecting, arguments);

  CLI::App& listing = addCommand(app, "list", "Show the gestures on offer", list, arguments);
  addPacks(listing, arguments);

  CLI::App& benching = addCommand(app, "bench", "Measure the cost of gesturing characters", bench, arguments);
  addCharacter(benching, arguments);
  addPacks(benching, arguments);
  const auto count = CLI::Range(1, 10'000'000).description("");
  benching.add_option("--characters", arguments.characters, "The default is 1")->check(count)->type_name("N");
  benching.add_option("--frames", arguments.frames, "At 60 a second; the default is 6000")
      ->check(count)
      ->type_name("N");
  benching.add_option("--threads", arguments.threads, "The default is 1")
      ->check(CLI::Range(1, 256).description(""))
      ->type_name("N");

  for (CLI::App* reporting : {&inspecting, &listing, &benching})
    reporting->add_flag("--json", arguments.json, "Print JSON");
}

int run(int argc, char** argv) {
  CLI::App app("Makes any humanoid character gesture like a person.", "gestura");
  app.set_version_flag("--version", GESTURA_VERSION);
  app.require_subcommand(0, 1);
  Arguments arguments;
  addCommands(app, arguments);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kBadUsage;
  }
  if (!app.get_subcommands().empty()) return 0;
  fmt::print(stderr, "{}", app.help());
  return kBadUsage;
}

}  // namespace
}  // namespace gestura::cli

int main(int argc, char** argv) {
  try {
    return gestura::cli::run(argc, argv);
  } catch (const std::exception& error) {
    fmt::print(stderr, "error: {}\n", error.what());
    return dynamic_cast<const gestura::cli::UsageError*>(&error) != nullptr ? gestura::cli::kBadUsage
                                                                            : gestura::cli::kBadInput;
  }
}
