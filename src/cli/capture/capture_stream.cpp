#include "cli/capture/capture_stream.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <set>
#include <utility>

#include "api/usage.hpp"
#include "cli/interruption.hpp"
#include "live/tracker_listener.hpp"

namespace gestura::cli {
namespace {

namespace osc = live::osc;

/// Just under what a recording may be, so that every take opens.
constexpr double kLongestTake = 4 * 3600 - 10;
constexpr std::uintmax_t kLargestTake = 1'000'000'000;

/// Takes frames on the listener's thread.
class StreamRecorder {
 public:
  explicit StreamRecorder(std::vector<std::string> takes) : takes_(std::move(takes)) {}

  void add(const Device& device, std::span<const JointsState> bodies) {
    const std::scoped_lock lock(mutex_);
    const auto has = [&](SkeletonTracking state) {
      return std::ranges::count(bodies, state, &JointsState::state) > 0;
    };
    if (isOver_ || (frames_ == 0 && !has(SkeletonTracking::Tracked))) return;
    // A take neither starts nor ends with an empty room.
    if (has(SkeletonTracking::NotTracked)) {
      emptyRoom_ = bodies.front();
      return;
    }
    try {
      if (frames_ == 0) start(device, bodies.front().time);
      if (emptyRoom_) append({*std::exchange(emptyRoom_, {})});
      append({bodies.begin(), bodies.end()});
    } catch (const std::exception& error) {
      failure_ = error.what();
      isOver_ = true;
    }
  }

  /// `seconds` limits the wait for the first frame, and then the take.
  bool wantsMore(std::optional<double> seconds) {
    const std::scoped_lock lock(mutex_);
    return !isOver_ && (!seconds || osc::steadySeconds() < since_ + *seconds);
  }

  /// Once the listener has gone.
  void conclude(const std::string& stream) const {
    if (!failure_.empty()) throw Error(failure_);
    if (frames_ == 0) {
      throw Error(stream +
                  ": no frame with a body arrived, so nothing was written; check where the tracker sends, "
                  "and stand in its view");
    }
    fmt::print(stderr, "recorded {} frame{} in {:.1f} s, with {} body id{}, to {}\n", frames_,
               frames_ == 1 ? "" : "s", duration_, ids_.size(), ids_.size() == 1 ? "" : "s", takes_.front());
  }

 private:
  void start(const Device& device, double time) {
    for (const std::string& take : takes_) writers_.emplace_back(pathOf(take), device);
    origin_ = time;
    since_ = osc::steadySeconds();
    fmt::print(stderr, "recording a body of the device {}\n", device.name());
  }

  void append(std::vector<JointsState> bodies) {
    if (isOver_) return;
    const double time = bodies.front().time - origin_;
    isOver_ = time > kLongestTake || std::filesystem::file_size(pathOf(takes_.front())) > kLargestTake;
    if (isOver_) {
      fmt::print(stderr, "note: a take holds no more than four hours or 1 GB, so it ends here\n");
      return;
    }
    for (JointsState& body : bodies) {
      body.time = time;
      constexpr std::size_t kMostIdsCounted = 10'000;
      if (body.state == SkeletonTracking::Tracked && ids_.size() < kMostIdsCounted) ids_.insert(body.id);
    }
    for (TakeWriter& writer : writers_) writer.append(bodies);
    duration_ = time;
    ++frames_;
  }

  std::mutex mutex_;
  std::vector<std::string> takes_;
  std::vector<TakeWriter> writers_;
  double since_ = osc::steadySeconds();
  double origin_ = 0;
  double duration_ = 0;
  std::size_t frames_ = 0;
  std::set<std::uint64_t> ids_;
  std::optional<JointsState> emptyRoom_;
  bool isOver_ = false;
  std::string failure_;
};

/// Nobody should perform for a file that cannot be written.
void requireWritable(const std::string& take) {
  try {
    const std::filesystem::path folder = std::filesystem::absolute(pathOf(take)).parent_path();
    std::filesystem::create_directories(folder);
    const impl::TemporaryFolder probe(folder);
  } catch (const std::filesystem::filesystem_error& error) {
    throw Error(fmt::format("{}: cannot be written: {}; check the folder", take, error.code().message()));
  }
}

}  // namespace

void addStreams(Command command, StreamArguments& streams) {
  command.list("--sender", streams.senders, "HOST", "The only machine whose stream is recorded; repeatable");
  command.number(
      "--seconds", 0.01, 1e9, [&](double seconds) { streams.seconds = seconds; }, "N",
      "Stop recording or sending after this long");
  const Option send = command.custom(
      "--send", [&](const std::string& text) { streams.send = streamAddressOf(text); }, "STREAM",
      "Replay the recording in real time, to osceleton or vmc, with :PORT or :HOST:PORT");
  command.flag("--loop", streams.loop, "Replay until Ctrl-C").needs(send);
  command
      .number(
          "--speed", 0.01, 100, [&](double speed) { streams.speed = speed; }, "N",
          "Of the replay; the default is 1")
      .needs(send);
}

live::StreamAddress streamAddressOf(const std::string& text) {
  return asUsage([&] { return live::parseStreamAddress(text); });
}

void recordStream(const live::StreamAddress& address, const std::vector<std::string>& takes,
                  const StreamArguments& streams) {
  std::ranges::for_each(takes, requireWritable);
  const Interruption interruption;
  StreamRecorder recorder(takes);
  std::string stream;
  {
    const live::TrackerListener listener(
        address, streams.senders,
        [&](const Device& device, std::span<const JointsState> bodies) { recorder.add(device, bodies); },
        [](const std::string& message) { fmt::print(stderr, "note: {}\n", message); });
    stream = listener.address().text();
    fmt::print(stderr, "listening on {}; Ctrl-C stops\n", stream);
    while (recorder.wantsMore(streams.seconds)) {
      if (!interruption.waitUntil(osc::steadySeconds() + 0.01)) break;
    }
  }
  recorder.conclude(stream);
}

}  // namespace gestura::cli
