#include <fmt/core.h>

#include <csignal>
#include <cstdlib>

#include "cli/arguments.hpp"
#include "cli/capture/capture_stream.hpp"
#include "cli/commands.hpp"
#include "live/server/server.hpp"

namespace gestura::cli {
namespace {
namespace fs = std::filesystem;

struct ServeArguments : Arguments {
  live::AccessOptions access;
  double fps = 60;
  std::string into;
  std::string holistic;
  std::vector<std::string> trackers;
  std::vector<std::string> senders;
  std::vector<std::string> receivers;
};

fs::path packFileOf(const std::string& pack) {
  const fs::path path = pathOf(pack);
  return hasExtension(pack, ".json") ? path : path / "pack.json";
}

fs::path ownPackOf(const ServeArguments& arguments) {
  if (!arguments.into.empty()) return packFileOf(arguments.into);
  const std::string first = arguments.options.text("packs");
  return packFileOf(!first.empty() && fs::exists(packFileOf(first)) ? first : "my-gestures");
}

std::vector<live::StreamAddress> addressesOf(const std::vector<std::string>& streams) {
  std::vector<live::StreamAddress> addresses;
  addresses.reserve(streams.size());
  for (const std::string& stream : streams) addresses.push_back(streamAddressOf(stream));
  return addresses;
}

void serve(const ServeArguments& arguments) {
  live::ServerOptions options{.session = {.ownPack = ownPackOf(arguments),
                                          .settings = settingsOf(arguments),
                                          .onWarning = warningHandler({})},
                              .access = arguments.access,
                              .fps = arguments.fps,
                              .version = GESTURA_VERSION,
                              .holistic = pathOf(arguments.holistic),
                              .trackers = addressesOf(arguments.trackers),
                              .senders = arguments.senders,
                              .receivers = addressesOf(arguments.receivers)};
  for (const live::StreamAddress& receiver : options.receivers) {
    if (receiver.protocol != live::StreamProtocol::Vmc)
      throw UsageError("--send takes vmc, as in --send vmc:39539");
  }
  const char* token = std::getenv("GESTURA_TOKEN");
  if (token != nullptr && options.access.token.empty()) options.access.token = token;

  options.session.rig = loadCharacter(arguments);
  Arguments others = arguments;
  std::erase_if(others.options["packs"], [&](const std::string& pack) {
    std::error_code absent;
    return fs::equivalent(packFileOf(pack), options.session.ownPack, absent);
  });
  options.session.packs = loadPacks(others);

  std::signal(SIGPIPE, SIG_IGN);  // A closed log must not end the server.
  live::serve(options, [&](const std::string& url, const std::vector<live::StreamAddress>& trackers) {
    for (const live::StreamAddress& tracker : trackers)
      fmt::print(stderr, "listening on {}\n", tracker.text());
    fmt::print("{}\n", url);
    std::fflush(stdout);
    fmt::print(stderr, "Open that address{} for the studio. Your pack is {}. Ctrl-C stops the server.\n",
               options.access.token.empty() ? "" : ", with ?token=TOKEN,", options.session.ownPack.string());
  });
}

}  // namespace

void addServe(Program& program) {
  const auto [command, arguments] =
      program.add("serve", "Run characters live, for other programs and the studio", serve);
  addPerformer(command, arguments);
  command.count("--port", arguments.access.port, 0, 65535, "The default is 8470; with 0 the system chooses");
  command.text("--host", arguments.access.host, "ADDRESS", "The default is 127.0.0.1; others need a token")
      .notEmpty();
  command.text("--token", arguments.access.token, "TEXT", "What clients must show; or set GESTURA_TOKEN")
      .notEmpty();
  command.list("--allow-origin", arguments.access.origins, "ORIGIN",
               "A page that may use it, such as http://localhost:5173; repeatable");
  command.number(
      "--fps", 1, 240, [&fps = arguments.fps](double given) { fps = given; }, "N",
      "Poses a second; the default is 60");
  command
      .text("--into", arguments.into, "PACK",
            "Where the studio saves; the default is the first --pack, or my-gestures")
      .notEmpty();
  command
      .text("--holistic", arguments.holistic, "FOLDER",
            "Where npm's @mediapipe/holistic is, for the studio's camera and videos")
      .notEmpty();
  command.list("--listen", arguments.trackers, "STREAM",
               "A tracker: osceleton or vmc, perhaps with :PORT or :HOST:PORT; repeatable");
  command.list("--sender", arguments.senders, "HOST",
               "Who may send to a --listen beyond loopback; repeatable");
  command.list("--send", arguments.receivers, "STREAM",
               "A VMC receiver: vmc, perhaps with :PORT or :HOST:PORT; repeatable");
}

}  // namespace gestura::cli
