#include <fmt/core.h>

#include <atomic>
#include <chrono>
#include <map>
#include <nlohmann/json.hpp>

#include "cli/arguments.hpp"
#include "cli/bench/heap_meter.hpp"
#include "cli/bench/live_bench.hpp"
#include "cli/bench/workload.hpp"
#include "cli/commands.hpp"
#include "gestura/crowd.hpp"

namespace gestura::cli {
namespace {

struct BenchArguments : Arguments {
  int characters = 1;
  int frames = 6000;
  int threads = 1;
  bool talk = false;
};

using Clock = std::chrono::steady_clock;

constexpr int kFps = 60;
constexpr int kFramesPerBlock = 10 * kFps;

double secondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// Characters whose blocks come at moments spread evenly over the ten seconds, as in a real crowd.
class Benchmark {
 public:
  Benchmark(const Workload& workload, int count, int frames) : workload_(workload), count_(count) {
    unsigned seed = 0;
    for (int i = 0; i < count; ++i) {
      const auto first = static_cast<int>(std::int64_t{i} * kFramesPerBlock / count);
      for (int frame = first > 0 ? first - kFramesPerBlock : 0; frame < frames; frame += kFramesPerBlock)
        due_[frame].push_back({i, workload.block(seed++)});
    }
  }

  /// All but the first few characters are part of the way through a block when the frames begin.
  void assemble(const Repertoire& repertoire) {
    crowd_.reserve(count_);
    for (int i = 0; i < count_; ++i) crowd_.emplace_back(repertoire, CharacterOptions{workload_.settings(i)});
    for (auto due = due_.begin(); due->first < 0; ++due) {
      for (const auto& [character, script] : due->second) {
        crowd_[character].perform(script);
        crowd_[character].advance(static_cast<double>(-due->first) / kFps);
      }
    }
  }

  /// A function of its own, so that a profiler can count it alone.
  [[gnu::noinline]] void run(int frames, const CrowdPoses& poses, const JobSystem& jobs) {
    auto due = due_.find(0);
    for (int frame = 0; frame < frames; ++frame) {
      if (due != due_.end() && due->first == frame) {
        const std::vector<Delivery>& blocks = (due++)->second;
        jobs(static_cast<int>(blocks.size()), [&](int i) { plan(blocks[i]); });
      }
      stepCrowd(crowd_, 1.0 / kFps, poses, jobs);
    }
  }

  /// Gives each character its blocks, ten seconds apart, and computes no poses.
  void hurry() {
    for (auto due = due_.find(0); due != due_.end(); ++due) {
      for (const auto& [character, script] : due->second) {
        crowd_[character].advance(due->first < kFramesPerBlock ? static_cast<double>(due->first) / kFps
                                                               : 10.0);
        crowd_[character].perform(script);
      }
    }
  }

  double planMicroseconds() const { return static_cast<double>(planNanoseconds_) / 1000 / blocks_; }

  /// All that the characters do not keep.
  void dropScripts() { due_.clear(); }

 private:
  struct Delivery {
    int character;
    Script script;
  };

  void plan(const Delivery& delivery) {
    const Clock::time_point start = Clock::now();
    crowd_[delivery.character].perform(delivery.script);
    planNanoseconds_ += std::chrono::nanoseconds(Clock::now() - start).count();
    ++blocks_;
  }

  const Workload& workload_;
  int count_;
  std::vector<Character> crowd_;
  std::map<int, std::vector<Delivery>> due_;  ///< By frame.
  std::atomic<std::int64_t> planNanoseconds_ = 0;
  std::atomic<int> blocks_ = 0;
};

double newStyleMicroseconds(const Repertoire& repertoire, const Workload& workload) {
  constexpr int kBlocks = 50;
  double seconds = 0;
  for (int i = 0; i < kBlocks; ++i) {
    Character character(repertoire, {workload.settings(1'000'000 + i)});
    const Script script = workload.block(i);
    const Clock::time_point start = Clock::now();
    character.perform(script);
    seconds += secondsSince(start);
  }
  return seconds * 1e6 / kBlocks;
}

struct Footprint {
  std::size_t own;
  std::size_t scripts;  ///< Which a character shares with its caller, and keeps while they play.
};

/// Of a character at its largest, just after a block has joined the one before. A crowd evens out the heap.
Footprint footprintOf(const Repertoire& repertoire, const Workload& workload) {
  constexpr int kCount = 150;
  const auto bytesEachSince = [&](std::size_t before) {
    return (std::max(heapBytesInUse(), before) - before) / kCount;
  };
  const std::size_t withoutScripts = heapBytesInUse();
  Benchmark benchmark(workload, kCount, 2 * kFramesPerBlock);
  const std::size_t withScripts = heapBytesInUse();
  benchmark.assemble(repertoire);
  benchmark.hurry();
  const std::size_t own = bytesEachSince(withScripts);
  benchmark.dropScripts();
  return {own, std::max(bytesEachSince(withoutScripts), own) - own};
}

void bench(const BenchArguments& arguments) {
  const Rig rig = loadCharacter(arguments);
  const Repertoire repertoire = loadRepertoire(rig, arguments);
  const Workload workload(repertoire, arguments.talk);
  const auto [bytes, scriptBytes] = footprintOf(repertoire, workload);

  const auto count = static_cast<std::size_t>(arguments.characters);
  const int threads = arguments.threads;
  std::vector<JointPose> local(count * rig.jointCount());
  std::vector<WorldMatrix> world(local.size());
  const JobSystem jobs = threadPool(threads);
  Benchmark benchmark(workload, arguments.characters, arguments.frames);
  benchmark.assemble(repertoire);
  const Clock::time_point start = Clock::now();
  benchmark.run(arguments.frames, {local, world}, jobs);
  const double nanoseconds = secondsSince(start) * 1e9 / (static_cast<double>(count) * arguments.frames);
  const double planMicroseconds = benchmark.planMicroseconds();
  const double restyledMicroseconds = newStyleMicroseconds(repertoire, workload);
  const double captureMicroseconds = liveFrameMicroseconds(repertoire);
  const double holisticMicroseconds = holisticFrameMicroseconds(repertoire);

  if (arguments.json) {
    const nlohmann::ordered_json report{{"version", 1},
                                        {"characters", count},
                                        {"frames", arguments.frames},
                                        {"threads", threads},
                                        {"joints", rig.jointCount()},
                                        {"nsPerCharacterFrame", std::round(nanoseconds)},
                                        {"planMicroseconds", std::round(planMicroseconds)},
                                        {"newStyleMicroseconds", std::round(restyledMicroseconds)},
                                        {"bytesPerCharacter", bytes},
                                        {"scriptBytesPerCharacter", scriptBytes},
                                        {"captureMicroseconds", std::round(captureMicroseconds * 10) / 10},
                                        {"holisticMicroseconds", std::round(holisticMicroseconds * 10) / 10}};
    fmt::print("{}\n", report.dump(1));
    return;
  }
  fmt::print("{} characters of {} joints, {} frames, {} threads\n", count, rig.jointCount(), arguments.frames,
             threads);
  fmt::print("{:>10.0f} ns a character and frame, planning included\n", nanoseconds);
  fmt::print("{:>10.0f} µs to plan a block of ten seconds\n", planMicroseconds);
  fmt::print("{:>10.0f} µs to plan one in a style that is new\n", restyledMicroseconds);
  fmt::print("{:>10} bytes a character, and {} of the scripts that it keeps\n", bytes, scriptBytes);
  fmt::print("{:>10.1f} µs to solve a live frame of a Kinect v2\n", captureMicroseconds);
  fmt::print("{:>10.1f} µs to solve one of MediaPipe, with hands and face\n", holisticMicroseconds);
}

}  // namespace

void addBench(Program& program) {
  const auto [command, arguments] = program.add("bench", "Measure the cost of gesturing characters", bench);
  addCharacter(command, arguments);
  addPacks(command, arguments);
  command.count("--characters", arguments.characters, 1, 1'000'000, "The default is 1");
  command.count("--frames", arguments.frames, 1, 10'000'000, "At 60 a second; the default is 6000");
  command.count("--threads", arguments.threads, 1, 256, "The default is 1");
  command.flag("--talk", arguments.talk, "Have the default speaker talk, in place of ten gestures a block");
  command.flag("--json", arguments.json, "Print JSON");
}

}  // namespace gestura::cli
