#pragma once

#include <memory>
#include <string>

#include "live/server/options.hpp"
#include "live/server/service.hpp"

namespace gestura::live {

/// HTTP and WebSocket on one port. One thread does all the input and output, and never waits for a request to
/// be carried out or for a client to read.
class Network {
 public:
  /// Starts to listen. Throws Error.
  Network(const AccessOptions& access, Service& service);
  ~Network();

  /// Such as "http://127.0.0.1:8470/".
  std::string url() const;

  /// Serves until SIGINT or SIGTERM, and then says goodbye to its clients.
  void run();

 private:
  class Listener;

  std::unique_ptr<Listener> listener_;
};

}  // namespace gestura::live
