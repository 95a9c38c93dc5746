#pragma once

#include <cstddef>
#include <exception>

#include "live/server/http.hpp"
#include "live/session/protocol/peer.hpp"

namespace gestura::live {

/// What the network hands its requests to, on several threads at once. None of it throws.
class Service {
 public:
  virtual ~Service() = default;

  /// Whether it may take seconds, and so must not hold up live commands.
  virtual bool isSlow(const HttpRequest& request) const = 0;
  virtual HttpResponse respond(const HttpRequest& request, std::size_t connections) = 0;

  /// One call at a time for each peer, of which `leave` is the last.
  virtual void handle(const std::shared_ptr<Peer>& peer, std::string_view message) = 0;
  virtual void leave(const Peer& peer) = 0;

  /// The network is closing: slow work should give up.
  virtual void close() = 0;
};

HttpResponse errorResponse(const std::exception& error);

}  // namespace gestura::live
