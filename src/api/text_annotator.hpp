#pragma once

#include "frame/performer.hpp"
#include "gestura/speech.hpp"
#include "schedule/settings.hpp"
#include "speech/meaning/behavior_selector.hpp"
#include "speech/text/text_reader.hpp"

namespace gestura::impl {

/// What a whole speech and a stream share: reading tags, and adding gestures to them, for one character.
class TextAnnotator {
 public:
  TextAnnotator(const Packs& packs, const CharacterSettings& settings, const SpeechOptions& options);

  /// For the text of a stream.
  TextReader reader() const;
  TaggedText split(std::string_view text, const Location& start) const;

  TaggedLine read(TaggedText text) const;
  TaggedLine read(std::string_view text, const Location& start) const { return read(split(text, start)); }

  /// For tags that have no words of their own.
  void addToLastWord(std::vector<Tag> tags, TaggedLine& line) const;

  /// Plays such tags at once.
  Block blockWithoutWords(std::vector<Tag> tags) const;

  /// Plays the script or the tags of a part of a stream that has no words.
  void performAlone(TaggedText text, Performer& performer, Seconds now) const;

  /// `sentence` varies the seed within a stream.
  std::vector<WordBehavior> select(const TaggedLine& line, std::span<const Word> words,
                                   const Spacing& spacing, std::uint64_t sentence,
                                   GestureHistory& history) const;

  /// Lets the speaker's hands take part in the speech of a blockOf(), if they are to.
  Block withBeats(Block block) const;

  const Packs& packs() const { return packs_; }

 private:
  bool chooses() const;
  const Triggers& triggersFor(std::string_view language) const;
  void place(std::vector<Tag> tags, TaggedLine& line) const;

  Packs packs_;
  std::string_view language_;
  mutable std::map<const Rules*, Triggers> triggers_;
  SpeechOptions options_;
  std::shared_ptr<const Lock> lock_;
  Chooser chooser_;
};

}  // namespace gestura::impl
