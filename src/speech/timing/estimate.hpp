#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "behavior/utterance.hpp"
#include "core/diagnostics.hpp"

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

/// Adds up what one block is to say, so that too much is refused before a voice sets to work on it.
struct SpeechSize {
  std::size_t bytes = 0;
  std::size_t words = 0;
  Seconds length = 0;

  /// Without a `duration` it estimates one. Throws Error beyond the limits.
  void add(std::string_view text, std::optional<Seconds> duration, const Location& where);
};

}  // namespace gestura::impl::inline speech
