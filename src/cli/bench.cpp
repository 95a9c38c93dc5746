#include <fmt/core.h>

#include <chrono>
#include <future>
#include <nlohmann/json.hpp>
#include <random>

#include "cli/arguments.hpp"
#include "cli/commands.hpp"
#include "cli/heap_meter.hpp"
#include "cli/live_bench.hpp"
#include "gestura/character.hpp"

namespace gestura::cli {
namespace {

struct BenchArguments : Arguments {
  int characters = 1;
  int frames = 6000;
  int threads = 1;
};

using Clock = std::chrono::steady_clock;

constexpr int kFps = 60;
constexpr int kFramesPerBlock = 10 * kFps;
constexpr int kGesturesPerBlock = 10;

double secondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

std::string quoted(const std::string& text) {
  std::string escaped;
  for (const char c : text)
    escaped += c == '&' || c == '<' || c == '"' ? fmt::format("&#{};", int{c}) : std::string(1, c);
  return '"' + escaped + '"';
}

/// The attributes that ask for each form of each gesture of the first pack.
std::vector<std::string> requestsOnOffer(const Repertoire& repertoire) {
  const nlohmann::json offers = nlohmann::json::parse(repertoire.describe(ReportFormat::Json))["gestures"];
  std::vector<std::string> requests;
  for (const nlohmann::json& offer : offers) {
    if (offer["pack"] != offers[0]["pack"]) break;
    for (const nlohmann::json& hand : offer["hands"]) {
      requests.push_back(fmt::format("lexeme={} type={} mode={}", quoted(offer["lexeme"]),
                                     quoted(offer["type"]), quoted(hand)));
    }
  }
  if (requests.empty()) throw Error("the packs offer no gestures to measure");
  return requests;
}

/// Strokes about a second apart, so that the arms never rest.
Script randomBlock(const std::vector<std::string>& requests, unsigned seed) {
  std::mt19937 random(seed);
  std::string text;
  for (int i = 0; i < kGesturesPerBlock; ++i) {
    const double stroke = 1 + i + static_cast<double>(random() % 300) / 1000;
    text += fmt::format("<gesture {} stroke=\"{}\"/>", requests[random() % requests.size()], stroke);
  }
  return Script::parse(text);
}

struct Totals {
  double planSeconds = 0;
  int blocks = 0;
};

/// `scripts` has each character's blocks in turn.
Totals runCrowd(std::span<Character> crowd, std::span<const Script> scripts, int frames, int joints) {
  std::vector<JointPose> local(joints);
  std::vector<WorldMatrix> world(joints);
  const std::size_t blocksEach = crowd.empty() ? 0 : scripts.size() / crowd.size();
  Totals totals;
  for (int frame = 0; frame < frames; ++frame) {
    for (std::size_t i = 0; i < crowd.size(); ++i) {
      if (frame % kFramesPerBlock == 0) {
        const Clock::time_point start = Clock::now();
        crowd[i].perform(scripts[i * blocksEach + frame / kFramesPerBlock]);
        totals.planSeconds += secondsSince(start);
        ++totals.blocks;
      }
      crowd[i].advance(1.0 / kFps);
      crowd[i].pose(local, world);
    }
  }
  return totals;
}

void bench(const BenchArguments& arguments) {
  const Rig rig = loadCharacter(arguments);
  const Repertoire repertoire = loadRepertoire(rig, arguments);
  const std::vector<std::string> requests = requestsOnOffer(repertoire);
  Settings settings;
  settings.setStyle("space=0.3,weight=0.4,time=0.2,flow=-0.2", "horizontal=0.3,vertical=0.2");
  // Fitting and styling a gesture happens once for all characters, and belongs to loading.
  for (const std::string& request : requests)
    Character(repertoire, {settings}).perform(Script::parse("<gesture " + request + "/>"));

  const auto count = static_cast<std::size_t>(arguments.characters);
  const std::size_t blocksEach = (arguments.frames + kFramesPerBlock - 1) / kFramesPerBlock;
  std::vector<Script> scripts;
  scripts.reserve(count * blocksEach);
  for (unsigned seed = 0; seed < count * blocksEach; ++seed) scripts.push_back(randomBlock(requests, seed));

  std::vector<Character> crowd;
  crowd.reserve(count);
  const std::size_t heapBefore = heapBytesInUse();
  for (std::size_t i = 0; i < count; ++i)
    crowd.emplace_back(repertoire, CharacterOptions{settings.setSeed(i)});

  const auto threads = static_cast<std::size_t>(arguments.threads);
  const Clock::time_point start = Clock::now();
  std::vector<std::future<Totals>> shares;
  for (std::size_t thread = 0; thread < threads; ++thread) {
    const std::size_t first = count * thread / threads;
    const std::size_t size = count * (thread + 1) / threads - first;
    shares.push_back(std::async(thread == 0 ? std::launch::deferred : std::launch::async, runCrowd,
                                std::span(crowd).subspan(first, size),
                                std::span(scripts).subspan(first * blocksEach, size * blocksEach),
                                arguments.frames, rig.jointCount()));
  }
  Totals totals;
  for (std::future<Totals>& share : shares) {
    const Totals own = share.get();
    totals = {totals.planSeconds + own.planSeconds, totals.blocks + own.blocks};
  }
  const double nanoseconds = secondsSince(start) * 1e9 / (static_cast<double>(count) * arguments.frames);
  const double planMicroseconds = totals.planSeconds * 1e6 / totals.blocks;
  const std::size_t bytes = (std::max(heapBytesInUse(), heapBefore) - heapBefore) / count;

  const double captureMicroseconds = liveFrameMicroseconds(repertoire);

  if (arguments.json) {
    const nlohmann::ordered_json report{{"version", 1},
                                        {"characters", count},
                                        {"frames", arguments.frames},
                                        {"threads", threads},
                                        {"joints", rig.jointCount()},
                                        {"nsPerCharacterFrame", std::round(nanoseconds)},
                                        {"planMicroseconds", std::round(planMicroseconds)},
                                        {"bytesPerCharacter", bytes},
                                        {"captureMicroseconds", std::round(captureMicroseconds * 10) / 10}};
    fmt::print("{}\n", report.dump(1));
    return;
  }
  fmt::print("{} characters of {} joints, {} frames, {} threads\n", count, rig.jointCount(), arguments.frames,
             threads);
  fmt::print("{:>10.0f} ns a character and frame, planning included\n", nanoseconds);
  fmt::print("{:>10.0f} µs to plan a block of {} gestures\n", planMicroseconds, kGesturesPerBlock);
  fmt::print("{:>10} bytes a character\n", bytes);
  fmt::print("{:>10.1f} µs to solve a live frame of a Kinect v2\n", captureMicroseconds);
}

}  // namespace

void addBench(Program& program) {
  const auto [command, arguments] = program.add("bench", "Measure the cost of gesturing characters", bench);
  addCharacter(command, arguments);
  addPacks(command, arguments);
  command.count("--characters", arguments.characters, 1, 10'000'000, "The default is 1");
  command.count("--frames", arguments.frames, 1, 10'000'000, "At 60 a second; the default is 6000");
  command.count("--threads", arguments.threads, 1, 256, "The default is 1");
  command.flag("--json", arguments.json, "Print JSON");
}

}  // namespace gestura::cli
