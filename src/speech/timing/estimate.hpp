#pragma once

#include <span>
#include <string_view>

#include "behavior/utterance.hpp"

namespace gestura::impl::inline speech {

/// Times from spelling and punctuation, at an ordinary pace.
std::vector<Word> estimateWords(std::string_view text);

/// The same with mouth shapes. It has no audio.
Utterance estimateUtterance(std::string_view text);

/// Gives the words the time from `start` to `end`, in the proportions that they
/// and the pauses between them have now.
void spreadWords(std::span<Word> words, Seconds start, Seconds end);

/// Works out the mouth shapes of timed words from their spelling.
Utterance utteranceOf(std::vector<Word> words);

}  // namespace gestura::impl::inline speech
