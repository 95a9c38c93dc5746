#pragma once

#include "live/session/session.hpp"

namespace gestura::live {

/// Carries out one message of the WebSocket's protocol, and sends `peer` any answer. It does not throw.
void handleCommand(Session& session, const std::shared_ptr<Peer>& peer, std::string_view message);

}  // namespace gestura::live
