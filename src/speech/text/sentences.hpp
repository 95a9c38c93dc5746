#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "speech/text/syntax.hpp"

namespace gestura::impl::inline speech {

/// A part of a text that can be read with no knowledge of the rest: a sentence, as a rule.
struct TextPassage {
  enum class Kind : std::uint8_t {
    Prose,
    Fenced,    ///< What stands between two fences, from the name of its language on.
    Unspoken,  ///< Reasoning, a comment or a footnote. It has no text.
    Recall,    ///< All before it was reasoning, whose start tag was in the model's prompt. It has no text.
  };
  enum class Ends : std::uint8_t { Nothing, Sentence, Block };

  std::string text;  ///< Its lines end in "\n".
  Kind kind = Kind::Prose;
  int linesBefore = 0;
  bool opensLine = true;
  Ends ends = Ends::Nothing;

  bool operator==(const TextPassage&) const = default;
};

/// Cuts a stream of text into passages, each as soon as its end is certain, and never within a tag, a link,
/// code or emphasis. The result does not depend on how the stream is divided. A very long sentence is cut at
/// a clause. The one exception is a Recall, which comes in place of the passages that have not been given
/// out.
class SentenceSplitter {
 public:
  std::vector<TextPassage> push(std::string_view text);

  /// The passage that is still open, without a last word or a tag that may be cut short.
  TextPassage surePart() const;

  /// Whatever is left. The splitter is then as new.
  std::vector<TextPassage> finish();

 private:
  void receive(char byte);

  /// Each is false, and has changed nothing that matters, if it must see more of the text.
  bool step();
  bool startLine(const Lookahead& rest);
  bool takeProse(const Lookahead& rest);
  bool takeEnclosed(const Lookahead& rest);

  bool mustWait(const Lookahead& rest) const { return rest.ranOut && !isOver_; }
  bool endsBefore(const Lookahead& rest) const;
  void takeCharacter(std::string_view character);

  /// Starts a passage that lasts until `closer`, after `opener` bytes.
  void enclose(TextPassage::Kind kind, std::size_t opener, std::string closer);
  void cut(TextPassage::Ends ends);

  /// Forgets all up to the end of a tag of that size.
  void recall(std::size_t tag);

  std::vector<TextPassage> done_;
  TextPassage open_;           ///< Its text runs on to all that has come.
  std::size_t scanned_ = 0;    ///< These three are places in that text.
  std::size_t heldUntil_ = 0;  ///< The end of a span.
  std::size_t sure_ = 0;
  TextPassage::Ends lastEnd_ = TextPassage::Ends::Block;
  std::string closer_;  ///< Of a passage that is not prose.
  bool atLineStart_ = true;
  char lineMark_ = 0;  ///< The first byte of a heading, an item or a row.
  char lastByte_ = 0;
  bool inEscape_ = false;
  bool isOver_ = false;
  bool hasReasoned_ = false;  ///< A tag of reasoning has been seen.

  std::size_t length_ = 0;  ///< Of the sentence so far.
  std::string word_;        ///< Its last one outside a tag,
  std::string gap_;         ///< and what has come since.
  bool first_ = true;       ///< That is the first of its sentence or line.
};

/// Those of a whole text.
std::vector<TextPassage> splitPassages(std::string_view text);

}  // namespace gestura::impl::inline speech
