#pragma once

#include <set>

#include "gestura/character.hpp"
#include "live/session/protocol/message.hpp"
#include "live/session/protocol/subscriptions.hpp"

namespace gestura::live {

/// Tells subscribers what one character does.
class EventPublisher {
 public:
  EventPublisher(std::string character, const Subscriptions& subscriptions)
      : character_(std::move(character)), subscriptions_(&subscriptions) {}

  bool isWanted(Topic topic) const { return subscriptions_->wants(character_, topic); }

  /// `members` are more of them, already as JSON and without braces: large ones are slow to copy and print.
  std::string eventText(const char* type, Json event, std::string_view members = {}) const;
  void publish(Topic topic, const char* type, Json event, std::string_view members = {}) const;

  void publishFeedback(const std::string& xml);

  /// Whatever is new or has moved since the last call. Sounds change only with a block's feedback or
  /// when one is voiced, so otherwise this costs nothing.
  void publishSounds(const Character& character);
  void noteVoiced() { soundsMayDiffer_ = true; }

  /// Those that were planned, and have not ended.
  std::size_t openBlocks() const { return openBlocks_.size(); }
  void forgetBlocks();

 private:
  std::string character_;
  const Subscriptions* subscriptions_;
  std::set<std::string> openBlocks_;
  std::vector<SpokenAudio> sounds_;
  bool soundsMayDiffer_ = false;
};

}  // namespace gestura::live
