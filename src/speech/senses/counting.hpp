#pragma once

#include "speech/senses/parsed_text.hpp"

namespace gestura::impl::inline speech {

/// Shows the numbers up to ten that count something.
void findNumbers(const ParsedText& parsed, WordSpan clause, std::vector<Suggestion>& suggestions);

/// A gesture for each item of "A, B and C" or "A, B, and C". Empty if the sentence has no such list.
std::vector<Suggestion> findList(const ParsedText& parsed, const Clauses& sentence);

/// For the item of a numbered list that starts with `word`.
std::optional<Suggestion> countItem(const ParsedText& parsed, std::size_t word, int number);

}  // namespace gestura::impl::inline speech
