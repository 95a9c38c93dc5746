#pragma once

#include <span>

#include "behavior/utterance.hpp"

namespace gestura::impl::inline voice {

/// What is said in English for a word and for the signs before it: "minus" and "5" for the word "5" of "-5".
/// Plain numbers, times and amounts in dollars are left for flite to read.
std::vector<std::string> spokenForm(std::string_view text, std::span<const Word> words, std::size_t index);

}  // namespace gestura::impl::inline voice
