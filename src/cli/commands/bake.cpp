#include "gestura/bake.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <thread>

#include "cli/arguments.hpp"
#include "cli/commands.hpp"
#include "cli/commands/bake_pool.hpp"
#include "cli/progress.hpp"

namespace gestura::cli {
namespace {

constexpr int kMostJobs = 256;

struct BakeArguments : Arguments {
  std::string manifest;
  std::string report;
  std::string library;

  int jobs = std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, kMostJobs);
  bool force = false;
  bool ownClips = false;
};

std::atomic<int> caughtSignal = 0;  // A signal handler has no other way to tell.

/// The first signal lets the rows under way finish, and a second ends the program.
void stopOnSignals() {
  for (const int signal : {SIGINT, SIGTERM}) {
    const auto before = std::signal(signal, [](int caught) {
      caughtSignal = caught;
      std::signal(caught, SIG_DFL);
    });
    if (before == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

std::vector<std::pair<std::string, std::string>> defaultsOf(const BakeArguments& arguments) {
  std::vector<std::pair<std::string, std::string>> defaults;
  for (const impl::OptionSpec& spec : impl::kOptions) {
    for (const std::string& value : arguments.options[spec]) defaults.emplace_back(spec.name, value);
  }
  return defaults;
}

void checkUsage(const BakeArguments& arguments) {
  settingsOf(arguments);
  checkRules(arguments);
  const std::string& report = arguments.report;
  if (!report.empty() && !hasExtension(report, ".csv") && !hasExtension(report, ".json"))
    throw UsageError("--report " + report + ": use .csv or .json");
  if (!arguments.library.empty() && !hasExtension(arguments.library, ".glb"))
    throw UsageError("--library " + arguments.library + ": use .glb");
}

/// An unchanged row's warnings were printed when it was baked.
void printRow(const BakedRow& row, const std::string& manifest) {
  if (row.status == BakeStatus::Failed)
    printOverBar(fmt::format("error: {}:{}: {}", manifest, row.line, row.error));
  if (row.status != BakeStatus::Baked) return;
  for (const std::string& warning : row.warnings)
    printOverBar(fmt::format("warning: {}:{}: {}", manifest, row.line, warning));
  for (const PrunedGesture& gesture : row.pruned) {
    const bool told = std::ranges::any_of(row.warnings, [&](const std::string& warning) {
      return warning.find(gesture.id + " is pruned") != std::string::npos;
    });
    if (!told)
      printOverBar(fmt::format("note: {}:{}: {} ({}) is pruned: {}", manifest, row.line, gesture.id,
                               gesture.lexeme, gesture.reason));
  }
}

std::vector<BakedRow> bakeRows(const BakeArguments& arguments) {
  BakeOptions options{defaultsOf(arguments), arguments.jobs, arguments.force, arguments.strict,
                      pathOf(arguments.report)};
  options.library = pathOf(arguments.library);
  options.ownClips = arguments.ownClips;
  options.onWarning = [](const std::string& message) { printOverBar("warning: " + message); };
  options.onRow = [&, bar = countingBar("Baking")](const BakedRow& row, std::size_t done, std::size_t total) {
    printRow(row, arguments.manifest);
    bar(done, total);
  };
  options.shouldStop = [] { return caughtSignal != 0; };
  WorkerPool voices(arguments.jobs > 1 ? arguments.jobs : 0);
  options.dispatch = [&](const std::string& order) { return voices.answer(order); };
  options.dispatchVoiceOnly = true;
  stopOnSignals();
  return bake(pathOf(arguments.manifest), options);
}

void bakeManifest(const BakeArguments& arguments) {
  checkUsage(arguments);
  const std::vector<BakedRow> rows = bakeRows(arguments);
  const auto count = [&](BakeStatus status) { return std::ranges::count(rows, status, &BakedRow::status); };
  std::size_t pruned = 0;
  for (const BakedRow& row : rows) pruned += row.pruned.size();
  fmt::print(stderr, "{} baked, {} unchanged, {} failed; {} {} pruned\n", count(BakeStatus::Baked),
             count(BakeStatus::Unchanged), count(BakeStatus::Failed), pruned,
             pruned == 1 ? "gesture" : "gestures");
  if (const auto left = count(BakeStatus::Stopped); left > 0) {
    fmt::print(stderr, "stopped with {} left; the same command goes on from here\n", left);
    std::raise(caughtSignal);  // A shell's loop or script must stop too.
  }
  if (const auto failed = count(BakeStatus::Failed); failed > 0)
    throw Error(fmt::format("{}: {} of {} rows failed", arguments.manifest, failed, rows.size()));
}

}  // namespace

void addBake(Program& program) {
  const auto [command, arguments] = program.add("bake", "Bake each line of a manifest", bakeManifest);
  command.text("manifest", arguments.manifest, "MANIFEST", "CSV or JSON Lines, with a row for each line")
      .required()
      .notEmpty();
  command.count("-j,--jobs", arguments.jobs, 1, kMostJobs, "Rows at once; the default is one for each core");
  command.flag("--force", arguments.force, "Bake unchanged rows too");
  command.text("--report", arguments.report, "FILE", "Write what became of each row, as .csv or .json")
      .notEmpty();
  const Option library = command
                             .text("--library", arguments.library, "FILE.glb",
                                   "Write one GLB with a clip for each row, named by its id")
                             .notEmpty();
  command.flag("--own-clips", arguments.ownClips, "Keep the character's own clips in the library")
      .needs(library);
  addPerformer(command, arguments);
  addClipOptions(command, arguments);
  addOptions(command, arguments,
             {"rules", "tags_only", "fps", "animation_only", "compact", "idle_ends", "camera", "background"});
}

}  // namespace gestura::cli
