// Usage: gestura_read_speed FILE...
// How fast BVH and .skm files become clips, from bytes in memory. A .skm needs one .sk in its folder.

#include <fmt/core.h>

#include <ctime>
#include <limits>
#include <map>

#include "formats/file.hpp"
#include "formats/model/read_model.hpp"
#include "formats/model/smartbody.hpp"

namespace {

using namespace gestura::impl;

struct Total {
  int files = 0;
  double megabytes = 0;
  double seconds = 0;
  double slowest = std::numeric_limits<double>::infinity();  ///< MB/s, among files of 100 kB or more.
};

/// Processor time, the median of several runs.
template <typename Action>
double secondsOf(Action action) {
  std::array<std::clock_t, 7> times{};
  for (std::clock_t& time : times) {
    const std::clock_t start = std::clock();
    action();
    time = std::clock() - start;
  }
  std::ranges::sort(times);
  return static_cast<double>(times[times.size() / 2]) / CLOCKS_PER_SEC;
}

SmartBodySkeleton skeletonFor(const std::filesystem::path& motion) {
  for (const auto& entry : std::filesystem::directory_iterator(absolute(motion).parent_path())) {
    if (extensionOf(entry.path()) == ".sk") return readSk(entry.path());
  }
  fail({toUtf8(motion)}, "there is no .sk file beside it");
}

void measure(const std::filesystem::path& path, Total& total) {
  const std::string bytes = readFile(path);
  const std::map<std::string, std::string_view> files{{toUtf8(path), bytes}};
  const ReadOptions options{.files = FileSource(files)};
  const bool isSkm = extensionOf(path) == ".skm";
  const SmartBodySkeleton skeleton = isSkm ? skeletonFor(path) : SmartBodySkeleton();
  const double seconds = isSkm ? secondsOf([&] { readSkm(path, skeleton, {}, options.files); })
                               : secondsOf([&] { readModel(path, options); });
  const double megabytes = static_cast<double>(bytes.size()) / 1e6;
  ++total.files;
  total.megabytes += megabytes;
  total.seconds += seconds;
  if (megabytes >= 0.1) total.slowest = std::min(total.slowest, megabytes / seconds);
}

}  // namespace

int main(int argc, char** argv) try {
  std::map<std::string, Total> totals;
  for (const char* file : std::span(argv, argc).subspan(1))
    measure(toPath(file), totals[extensionOf(toPath(file))]);
  fmt::print("{:<6} {:>6} {:>7} {:>6} {:>13}\n", "format", "files", "MB", "MB/s", "slowest file");
  for (const auto& [extension, total] : totals) {
    fmt::print("{:<6} {:>6} {:>7.1f} {:>6.0f} {:>13.0f}\n", extension, total.files, total.megabytes,
               total.megabytes / total.seconds, total.slowest);
  }
  return 0;
} catch (const gestura::Error& error) {
  fmt::print(stderr, "error: {}\n", error.what());
  return 1;
}
