#pragma once

#include <optional>

#include "speech/text/tags.hpp"

namespace gestura::impl::inline speech {

/// Builds a TaggedText. It keeps line ends but no run of spaces, and no space that something left out has
/// left before a comma or a stop.
class TextWriter {
 public:
  /// A character, or what has no spaces.
  void add(std::string_view piece);

  /// Something that is not spoken stood here.
  void skip();

  /// The same, for a stage direction or an emoji.
  void skipAction();

  void addTag(Tag tag);

  /// On the sentence's last word so far, or else its first.
  void addTagBehind(Tag tag);

  /// A tag that only a speech service is to have.
  void pass(std::string_view written);

  /// Unless the service is told of it by a tag, it gets an ellipsis.
  void addPause(double seconds, bool isTold);

  void startEmphasis();
  void endEmphasis();
  void addItem(int number);

  /// Tags that follow a sentence's last word go on that word. They wait if it has none, and then this is
  /// false.
  bool endSentence();
  void endBlock();

  /// The last few words that are spoken of the sentence so far.
  std::string_view sentence() const;

  /// Whether the line that ends here is emphasised from end to end.
  bool endsEmphasisedLine() const;

  /// Whether so much has come without a word that it should not wait for one.
  bool isOverfull() const;

  /// Takes all that has been written. Emphasis that is open goes on.
  TaggedText take();

 private:
  struct Line {
    std::string text;
    bool isAfterGap = false;

    void add(std::string_view piece);
    void endBlock();
  };

  Line spoken_;
  Line forService_;
  TaggedText found_;
  std::size_t sentenceStart_ = 0;
  std::optional<std::size_t> lastSpoken_;  ///< A place in the sentence's last word.
  int emphases_ = 0;                       ///< How many are open.
};

}  // namespace gestura::impl::inline speech
