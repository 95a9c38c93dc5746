#pragma once

#include "behavior/utterance.hpp"
#include "speech/meaning/triggers.hpp"

namespace gestura::impl::inline speech {

/// What a word calls for, before anybody has asked whether there is room.
struct Prompting {
  std::size_t word = 0;
  std::optional<GestureChoice> gesture;
  std::string head;
  std::string face;
  float weight = 0;
};

/// A text as the rules read it.
struct TextReading {
  std::vector<Token> tokens;
  std::vector<float> stress;                  ///< From 0, for a word that takes no beat, to 1.
  std::vector<Prompting> promptings;          ///< Of triggers, questions and exclamations.
  std::vector<std::vector<Prompting>> lists;  ///< Each is counted out whole or not at all.
};

/// A text in another language than the rules' has only its stress, and the words of the user's own packs.
TextReading readText(std::string_view text, std::span<const Word> words, const Triggers& triggers);

}  // namespace gestura::impl::inline speech
