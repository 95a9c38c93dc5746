#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "behavior/utterance.hpp"

namespace gestura::impl::inline speech {

/// Appends the one or two mouth shapes of an ARPAbet phoneme, in lower case and without its stress.
void addPhoneme(std::string_view phoneme, Seconds start, Seconds end, std::vector<VisemeSpan>& visemes);

/// The shapes of a word of any language, in order, by its spelling.
std::vector<Viseme> spelledShapes(std::string_view word);

/// How long a word takes in the middle of a phrase, at an ordinary pace.
Seconds spokenLength(std::string_view word);

/// By when it must long have been said.
Seconds longestLength(std::string_view word);

/// The mouth shapes of timed words, from their spelling.
std::vector<VisemeSpan> spellVisemes(std::span<const Word> words);

}  // namespace gestura::impl::inline speech
