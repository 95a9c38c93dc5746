#pragma once

#include <memory>
#include <string>

namespace gestura::live {

using SharedBytes = std::shared_ptr<const std::string>;

/// The far end of a WebSocket. Any thread may send to it, and none waits for it.
class Peer {
 public:
  virtual ~Peer() = default;

  /// Arrives in order. A peer that falls too far behind is closed, but first loses what is `expendable`.
  virtual void sendText(SharedBytes text, bool expendable) = 0;

  /// Replaces any frame that is still waiting.
  virtual void sendFrame(SharedBytes frame) = 0;
};

}  // namespace gestura::live
