#include "live/server/workload.hpp"

#include <fmt/format.h>

#include <bit>

#include "live/session/limits.hpp"

namespace gestura::live {
namespace {

constexpr int kCommandThreads = 8;
constexpr int kBakeThreads = 4;
constexpr int kUploadThreads = limits::kUploadsAtOnce;
constexpr int kThreadsOfAKind = 2;

/// Planning a longer script takes more than a frame.
constexpr std::size_t kShortScript = 1000;

Workload shared(Pool pool, std::string kind) { return {pool, {std::move(kind), kThreadsOfAKind}}; }

/// The same for requests within a factor of four of each other's length, and for all short ones.
int sizeClass(std::size_t bytes) {
  return bytes <= kShortScript ? 0 : static_cast<int>(std::bit_width(bytes)) / 2;
}

Workload longScript(std::size_t bytes) {
  return shared(Pool::Commands, fmt::format("script {}", sizeClass(bytes)));
}

}  // namespace

int threadsOf(Pool pool) {
  return pool == Pool::Commands ? kCommandThreads : pool == Pool::Bakes ? kBakeThreads : kUploadThreads;
}

bool isUpload(const HttpRequest& request) {
  const std::vector<std::string> path = request.path();
  if (path.empty() || (request.method != "PUT" && request.method != "POST")) return false;
  return path.front() == "rigs" || path.front() == "takes" ||
         path == std::vector<std::string>{"pack", "speaker"};
}

Workload workloadOf(const HttpRequest& request, bool isSlow) {
  if (isUpload(request)) return {Pool::Uploads, {"upload", kUploadThreads}};
  const std::vector<std::string> path = request.path();
  if (!path.empty() && (path.back() == "perform" || path.back() == "say" || path.back() == "play") &&
      request.body.size() > kShortScript)
    return longScript(request.body.size());
  return shared(
      isSlow ? Pool::Bakes : Pool::Commands,
      fmt::format("{} /{} {}", request.method, fmt::join(path, "/"), sizeClass(request.body.size())));
}

Workload workloadOf(std::string_view message, const Peer& sender) {
  const auto names = [&](std::string_view type) { return message.find(type) != std::string_view::npos; };
  if (message.size() > kShortScript) {
    if (message.size() > limits::kScriptBytes || names(R"("perform")") || names(R"("say")") ||
        names(R"("play")"))
      return longScript(message.size());
  } else {
    // What every client sends when it comes back takes one thread, however many come at once.
    for (const char* type : {R"("create")", R"("subscribe")"}) {
      if (names(type)) return {Pool::Commands, {type}};
    }
  }
  return {Pool::Commands, {fmt::format("peer {}", fmt::ptr(&sender))}};
}

Workload workloadOfLeaving() { return {Pool::Commands, {"leave"}}; }

}  // namespace gestura::live
