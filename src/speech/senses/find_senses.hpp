#pragma once

#include "speech/senses/parsed_text.hpp"

namespace gestura::impl::inline speech {

/// What the words of packs and the phrases of the rules call for in a sentence. It marks their words as used.
/// A phrase's stroke goes to a word of it that is `emphasised`.
std::vector<Suggestion> findSenses(ParsedText& parsed, const Clauses& sentence,
                                   std::span<const Token> ownTokens, std::span<const Token> builtinTokens,
                                   const std::vector<bool>& emphasised);

}  // namespace gestura::impl::inline speech
