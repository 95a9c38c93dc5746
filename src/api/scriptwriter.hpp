#pragma once

#include "gestura/speech.hpp"
#include "schedule/settings.hpp"
#include "speech/meaning/director.hpp"

namespace gestura::impl {

/// Tagged text, taken apart.
struct Line {
  std::string spoken;
  std::string forService;
  std::vector<Accent> tagged;
};

/// What a whole speech and a stream share: reading tags, and adding gestures to them, for one character.
class Scriptwriter {
 public:
  Scriptwriter(const Packs& packs, const CharacterSettings& settings, const SpeechOptions& options);

  /// Tags that have no words of their own go on the last word of `before`, if there is such a line.
  Line read(std::string_view text, const Location& start, Line* before = nullptr) const;

  /// `take` varies the seed between the sentences of a stream.
  std::vector<Accent> direct(const Line& line, std::span<const Word> words, Seconds notBefore,
                             std::uint64_t take, Momentum& momentum) const;

  const Packs& packs() const { return packs_; }

 private:
  Packs packs_;
  std::optional<Triggers> triggers_;
  std::vector<std::string> passedTags_;
  std::uint64_t seed_;
  float restraint_;
  WarningHandler warnings_;
};

}  // namespace gestura::impl
