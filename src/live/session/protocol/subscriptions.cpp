#include "live/session/protocol/subscriptions.hpp"

#include <algorithm>

#include "live/session/protocol/pose_packet.hpp"

namespace gestura::live {

bool Subscriptions::Subscriber::wants(const std::string& character, Topic topic) const {
  const auto named = ofNamed.find(character);
  return ((named != ofNamed.end() ? named->second : ofEveryone) & topic) != 0;
}

void Subscriptions::subscribe(const std::shared_ptr<Peer>& peer, const std::string& character,
                              unsigned topics) {
  const std::lock_guard lock(mutex_);
  Subscriber& member = subscribers_[peer.get()];
  member.peer = peer;
  if (character == kEveryone) {
    member = {peer, topics};
  } else if (topics == member.ofEveryone) {
    member.ofNamed.erase(character);
  } else {
    member.ofNamed[character] = topics;
  }
}

void Subscriptions::forget(const std::string& character) {
  const std::lock_guard lock(mutex_);
  for (auto& entry : subscribers_) entry.second.ofNamed.erase(character);
}

void Subscriptions::leave(const Peer& peer) {
  const std::lock_guard lock(mutex_);
  subscribers_.erase(&peer);
}

void Subscriptions::clear() {
  const std::lock_guard lock(mutex_);
  subscribers_.clear();
}

bool Subscriptions::wants(const std::string& character, Topic topic) const {
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(subscribers_,
                             [&](const auto& entry) { return entry.second.wants(character, topic); });
}

void Subscriptions::publish(const std::string& character, Topic topic, std::string event) const {
  const auto shared = std::make_shared<const std::string>(std::move(event));
  const std::lock_guard lock(mutex_);
  for (const auto& [key, member] : subscribers_) {
    if (member.wants(character, topic)) member.peer->sendText(shared, topic == kCapture);
  }
}

void Subscriptions::publishFrame(std::uint32_t number, std::span<const FramePart> parts) const {
  const std::lock_guard lock(mutex_);
  SharedBytes whole;
  for (const auto& entry : subscribers_) {
    const Subscriber& member = entry.second;
    const auto isWanted = [&](const FramePart& part) { return member.wants(*part.character, kPoses); };
    const auto count = static_cast<std::size_t>(std::ranges::count_if(parts, isWanted));
    if (count == 0) continue;
    SharedBytes frame = count == parts.size() ? whole : nullptr;
    if (!frame) {
      std::string bytes;
      appendFrameHeader(bytes, count, number);
      for (const FramePart& part : parts) {
        if (isWanted(part)) bytes += part.bytes;
      }
      frame = std::make_shared<const std::string>(std::move(bytes));
    }
    if (count == parts.size()) whole = frame;
    member.peer->sendFrame(std::move(frame));
  }
}

}  // namespace gestura::live
