#pragma once

#include <set>

#include "gestura/character.hpp"
#include "live/session/audience.hpp"
#include "live/session/message.hpp"

namespace gestura::live {

/// Tells the audience what one character does.
class Herald {
 public:
  Herald(std::string character, const Audience& audience)
      : character_(std::move(character)), audience_(&audience) {}

  bool isWanted(Topic topic) const { return audience_->wants(character_, topic); }

  /// `members` are more of them, already as JSON and without braces: large ones are slow to copy and print.
  std::string eventText(const char* type, Json event, std::string_view members = {}) const;
  void tell(Topic topic, const char* type, Json event, std::string_view members = {}) const;

  void tellFeedback(const std::string& xml);

  /// Whatever is new or has moved since the last call. Sounds change only with a block's feedback or
  /// when one is voiced, so otherwise this costs nothing.
  void tellSounds(const Character& character);
  void noteVoiced() { soundsMayDiffer_ = true; }

  /// Those that were planned, and have not ended.
  std::size_t openBlocks() const { return openBlocks_.size(); }
  void forgetBlocks();

 private:
  std::string character_;
  const Audience* audience_;
  std::set<std::string> openBlocks_;
  std::vector<SpokenAudio> sounds_;
  bool soundsMayDiffer_ = false;
};

}  // namespace gestura::live
