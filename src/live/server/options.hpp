#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "live/session/options.hpp"
#include "live/stream_address.hpp"

namespace gestura::live {

/// Where the server listens, and for whom.
struct AccessOptions {
  std::string host = "127.0.0.1";
  int port = 8470;
  std::string token;
  std::vector<std::string> origins;
};

struct ServerOptions {
  SessionOptions session;
  AccessOptions access;
  double fps = 60;
  std::string version;
  std::filesystem::path holistic;  ///< Empty: it is looked for.

  /// All for the default character.
  std::vector<StreamAddress> trackers;
  std::vector<std::string> senders;
  std::vector<StreamAddress> receivers;
};

}  // namespace gestura::live
