#pragma once

#include "behavior/utterance.hpp"
#include "speech/meaning/triggers.hpp"

namespace gestura::impl::inline speech {

/// A text as the rules read it.
struct TextAnalysis {
  std::vector<Token> tokens;
  std::vector<float> stress;                   ///< From 0, for a word that takes no beat, to 1.
  std::vector<Suggestion> suggestions;         ///< Of triggers, questions and exclamations.
  std::vector<std::vector<Suggestion>> lists;  ///< Each is counted out whole or not at all.
};

/// A text in another language than the rules' has only its stress, and the words of the user's own packs.
TextAnalysis analyseText(std::string_view text, std::span<const Word> words, const Triggers& triggers);

}  // namespace gestura::impl::inline speech
