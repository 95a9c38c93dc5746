#pragma once

#include "speech/senses/places.hpp"
#include "speech/text/tags.hpp"

namespace gestura::impl::inline speech {

/// A text, and what its markup said of it.
struct MarkedText {
  std::string_view spoken;
  std::string_view language;  ///< Empty if it is not known.
  std::span<const TextRange> emphasised;
  std::span<const ListItem> items;
};

/// What a text calls for.
struct TextAnalysis {
  std::vector<Token> tokens;
  std::vector<float> stress;                   ///< From 0, for a word that takes no beat, to 1.
  std::vector<bool> emphasised;                ///< By markup or capitals.
  std::vector<Suggestion> suggestions;         ///< In order of their words.
  std::vector<std::vector<Suggestion>> lists;  ///< Each is counted out whole or not at all.
};

/// A text in another language than the rules' has only its stress, and the words of the user's own packs.
TextAnalysis analyseText(const MarkedText& text, std::span<const Word> words, const Triggers& triggers,
                         Places& places);

}  // namespace gestura::impl::inline speech
