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

/// Whether it is an abbreviation, such as "p.m", whose stop may end a sentence or not.
bool mayEndSentence(std::string_view word);

/// What the punctuation in `gap` makes of the end of `word`. Only mayEndSentence() needs the `next` word.
Break breakIn(std::string_view gap, std::string_view word, std::string_view next = "");

/// The last word ends a sentence, whatever follows it.
Break breakAfter(std::string_view text, std::span<const Word> words, std::size_t index);

bool asksQuestion(std::string_view gap);

/// A <break> stays in the spoken text as invisible separators, U+2063, each of which lasts 50 ms.
inline constexpr std::string_view kPauseMark = "\u2063";
std::string pauseMarks(Seconds length);
Seconds pauseIn(std::string_view gap);

}  // namespace gestura::impl::inline speech
