#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "behavior/utterance.hpp"
#include "core/unicode.hpp"

namespace gestura::impl::inline speech {

/// A letter, a digit, or a symbol that is read aloud, such as % or $.
bool isSpoken(char32_t code);

/// Of a script that leaves no spaces between its words.
bool isUnspaced(char32_t code);

/// The words of a text, without times. In Chinese, Japanese and Thai every character is one.
std::vector<Word> splitWords(std::string_view text);

/// What stands between a word and the next, or the end of the text.
std::string_view gapAfter(std::string_view text, std::span<const Word> words, std::size_t index);

enum class Break : std::uint8_t { None, Clause, Sentence };

/// What the punctuation in `gap` makes of the end of `word`.
Break breakIn(std::string_view gap, std::string_view word);

/// The last word ends a sentence, whatever follows it.
Break breakAfter(std::string_view text, std::span<const Word> words, std::size_t index);

bool asksQuestion(std::string_view gap);

}  // namespace gestura::impl::inline speech
