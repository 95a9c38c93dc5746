#pragma once

#include <optional>
#include <span>

#include "behavior/utterance.hpp"

/// What flite says in one go: a sentence, or a part of a long one. Any thread may use these.
namespace gestura::impl::inline voice {

inline constexpr int kFliteRate = 16000;

/// One of flite's three statistical voices, at a share of its own pitch. Rms keeps to its own.
struct FliteSpeaker {
  enum Model : std::uint8_t { Slt, Rms, Awb };

  Model model = Slt;
  float pitch = 1;
};

/// Throws Error if its library is missing.
void loadSpeaker(FliteSpeaker speaker);

struct FliteToken {
  std::string name;         ///< ASCII.
  const char* punctuation;  ///< What follows it.
  std::size_t word = 0;     ///< Within the phrase. Signs give a word several tokens.
};

/// How the voice will say a vowel.
struct FliteVowel {
  float hertz = 0;
  float stress = 0;  ///< From 0 to 1, by its place in its word, and that word's in its phrase.
};

struct FlitePhoneme {
  std::string name;
  Seconds end = 0;
  std::optional<std::size_t> word;  ///< Unset for a pause.
  std::optional<FliteVowel> vowel;
};

/// Those of the words from `first` up to `last`.
std::vector<FliteToken> tokensOf(std::string_view text, std::span<const Word> words, std::size_t first,
                                 std::size_t last);

/// Without their times, or their vowels.
std::vector<FlitePhoneme> phonemesOf(std::span<const FliteToken> tokens);

/// The times and pitches that synthesisePhrase gives them, for a small share of its work.
std::vector<FlitePhoneme> timePhrase(std::span<const FliteToken> tokens, FliteSpeaker speaker = {});

/// Cut or padded to `length` samples. One thread synthesises at a time, and the others wait their turn.
std::vector<std::int16_t> synthesisePhrase(std::span<const FliteToken> tokens, std::size_t length,
                                           FliteSpeaker speaker);

}  // namespace gestura::impl::inline voice
