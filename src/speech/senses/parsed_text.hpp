#pragma once

#include "behavior/utterance.hpp"
#include "speech/senses/triggers.hpp"

namespace gestura::impl::inline speech {

/// From word `first` up to word `last`.
struct WordSpan {
  std::size_t first = 0;
  std::size_t last = 0;

  std::size_t size() const { return last - first; }
};

/// The clauses of a sentence.
using Clauses = std::vector<WordSpan>;

/// A text's words, clauses and sentences as one language's rules see them, and what has been made of them.
struct ParsedText {
  /// A text in another `language` than the rules' has no unstressed words. Empty: it is not known.
  ParsedText(std::string_view text, std::span<const Word> words, const Triggers& triggers,
             std::string_view language);

  std::string_view text;
  std::span<const Word> words;
  const Triggers& triggers;
  const Rules& rules;
  std::vector<Token> tokens;
  std::vector<Clauses> sentences;
  bool inLanguage = true;
  std::vector<bool> used;  ///< By a phrase of the rules.

  bool isUnstressed(std::size_t word) const {
    return inLanguage && rules.unstressed.contains(tokens[word].key);
  }
  std::optional<std::size_t> firstStressed(WordSpan span) const;
  std::optional<std::size_t> lastStressed(WordSpan span) const;

  /// The first of `phrases` that starts in `span`.
  std::optional<Occurrence> find(const PhraseIndex& phrases, WordSpan span) const;

  /// One that ends just before `word`, in its clause.
  std::optional<Occurrence> findBefore(const PhraseIndex& phrases, std::size_t word) const;

  /// The same words, as another vocabulary names them.
  std::vector<Token> tokensIn(const Vocabulary& vocabulary) const;
};

}  // namespace gestura::impl::inline speech
