#pragma once

#include <functional>

#include "speech/meaning/spacing.hpp"
#include "speech/text/tags.hpp"

namespace gestura::impl::inline speech {

/// A gesture, a movement of the head, a look or an expression, on one word.
struct WordBehavior {
  std::size_t word = 0;
  Behavior behavior;
  bool isImplied = false;  ///< By an emoji or a stage direction: it is kept as a tag is, but lost in silence.

  const GestureBehavior* gesture() const { return std::get_if<GestureBehavior>(&behavior.action); }
};

/// Tagged text, taken apart.
struct TaggedLine {
  std::string spoken;
  std::string forService;
  std::vector<TextRange> emphasised;
  std::vector<ListItem> items;
  std::vector<WordBehavior> tagged;
  std::vector<std::size_t> forbidden;  ///< Words that are to have no automatic gesture.
};

inline constexpr std::array<std::string_view, 3> kHeadLexemes{"NOD", "SHAKE", "TILT"};

/// Takes the text of an Effort and of a Shape. Throws Error.
using StyleParser = std::function<Style(std::string_view effort, std::string_view shape)>;

/// Each tag goes on the word of `line` after it, or else the last. What is unknown in one is left out with a
/// warning.
void addTags(std::span<const Tag> tags, const Packs& packs, const StyleParser& parseStyle,
             const WarningHandler& warnings, TaggedLine& line);

/// The speech, with each behaviour tied to a mark before its word. They are in order of their words. Unless
/// its onset is delayed, the speech begins `start` into the block, and then its wait.
Block blockOf(std::string text, std::shared_ptr<const Utterance> utterance,
              std::span<const WordBehavior> behaviors, const Spacing& spacing, Seconds start = 0);

/// How long the voice should wait for behaviours that would miss their words if it began `atOnce`: no longer
/// than in `waiting`.
Seconds waitFor(std::span<const WordBehavior> behaviors, std::span<const Word> words, const Spacing& atOnce,
                const Spacing& waiting);

/// The word that blockOf() put a gesture on. Null for a gesture of any other block.
const Word* wordOf(const Block& block, const Behavior& gesture);

/// One behaviour with no speech, at its height at `time` or, for a gesture that cannot be, soon after.
Block blockAt(const WordBehavior& placed, Seconds time);

/// Raises the hands for a gesture whose word has no time yet, and holds them until `relax`. Revising it to
/// the blockOf() that gesture carries the same movement on.
Block holdBeforeStroke(const WordBehavior& placed, Seconds start, Seconds relax);

/// Plays a gesture ahead of its word and holds it there. It can be revised in the same way.
Block holdAfterStroke(const WordBehavior& placed, Seconds stroke);

}  // namespace gestura::impl::inline speech
