#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <span>

#include "live/session/protocol/peer.hpp"

namespace gestura::live {

/// What can be had of a character, as bits. Whoever has any hears of its `Presence`.
enum Topic : std::uint8_t { kPresence = 1, kPoses = 2, kFeedback = 4, kSound = 8, kCapture = 16 };

inline constexpr const char* kEveryone = "*";

/// One character's share of a frame.
struct FramePart {
  const std::string* character;
  std::string_view bytes;
};

/// Who has subscribed to what. Any thread may use it.
class Subscriptions {
 public:
  /// What is chosen for one character overrides what is for kEveryone, until that is chosen again.
  void subscribe(const std::shared_ptr<Peer>& peer, const std::string& character, unsigned topics);
  void leave(const Peer& peer);
  void clear();

  /// Ends the subscriptions that name it.
  void forget(const std::string& character);

  bool wants(const std::string& character, Topic topic) const;
  void publish(const std::string& character, Topic topic, std::string event) const;
  void publishFrame(std::uint32_t number, std::span<const FramePart> parts) const;

 private:
  struct Subscriber {
    std::shared_ptr<Peer> peer;
    unsigned ofEveryone = 0;
    std::map<std::string, unsigned> ofNamed;

    bool wants(const std::string& character, Topic topic) const;
  };

  mutable std::mutex mutex_;
  std::map<const Peer*, Subscriber> subscribers_;
};

}  // namespace gestura::live
