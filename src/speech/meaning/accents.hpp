#pragma once

#include <functional>
#include <memory>

#include "speech/meaning/spacing.hpp"
#include "speech/text/tags.hpp"

namespace gestura::impl::inline speech {

/// A gesture, a movement of the head, a look or an expression, on one word.
struct Accent {
  std::size_t word = 0;
  Behavior behavior;
  Footprint footprint;

  const GestureBehavior* gesture() const { return std::get_if<GestureBehavior>(&behavior.action); }
};

inline constexpr std::array<std::string_view, 3> kHeadLexemes{"NOD", "SHAKE", "TILT"};

/// Takes the text of an Effort and of a Shape. Throws Error.
using StyleParser = std::function<Style(std::string_view effort, std::string_view shape)>;

/// Each tag goes on the word after it, or else the last. What is unknown in one is left out with a warning.
std::vector<Accent> accentsOfTags(std::span<const Tag> tags, std::span<const Word> words, const Packs& packs,
                                  const StyleParser& parseStyle, const WarningHandler& warnings);

/// The least time in which hands at rest reach a stroke, or a head or a face its peak.
inline constexpr Seconds kQuickestStroke = 0.42;

struct Cueing {
  std::optional<Seconds> start;  ///< Of the speech in its block. Unset: as late as its accents need.
  Seconds notBefore = -1;        ///< From there. Only a stroke whose word is over by then comes sooner.
};

/// The speech, with each accent tied to a mark before its word. Accents are in order of their words.
Block blockOf(std::string text, std::shared_ptr<const Utterance> utterance, std::span<const Accent> accents,
              const Cueing& cueing);

/// Raises the hands for a gesture whose word has no time yet, and lowers them at `givesUp`. Revising it to
/// the blockOf() that accent carries the same movement on.
Block poiseOf(std::string id, const Accent& accent, Seconds ready, Seconds givesUp);

/// Plays a gesture ahead of its word and holds it there. It can be revised in the same way.
Block lingeringStroke(const Accent& accent, Seconds stroke);

}  // namespace gestura::impl::inline speech
