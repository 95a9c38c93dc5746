#pragma once

#include "live/server/http.hpp"
#include "live/server/work_queue.hpp"
#include "live/session/protocol/peer.hpp"

/// Which requests wait for which. Clients on one machine cannot be told apart, and one may open many
/// connections, so requests are told apart by what they ask for.
namespace gestura::live {

/// Each has threads of its own.
enum class Pool : std::uint8_t { Commands, Bakes, Uploads };

struct Workload {
  Pool pool = Pool::Commands;
  JobKind kind;
};

int threadsOf(Pool pool);

bool isUpload(const HttpRequest& request);

Workload workloadOf(const HttpRequest& request, bool isSlow);

/// Of a WebSocket's message, which is not parsed for it. A wrong guess only changes what it waits for.
Workload workloadOf(std::string_view message, const Peer& sender);

/// Of a WebSocket that has closed.
Workload workloadOfLeaving();

}  // namespace gestura::live
