#pragma once

#include <span>
#include <string_view>

#include "behavior/utterance.hpp"

namespace gestura::impl::inline speech {

/// ARPAbet phonemes, in lower case and without stress.
using Pronunciation = std::vector<std::string>;

/// Knows how one language is spoken. Any thread may use it.
class Aligner {
 public:
  virtual ~Aligner() = default;

  /// As languageOf gives it.
  virtual std::string_view language() const = 0;

  /// One for each word, which may be empty.
  virtual std::vector<Pronunciation> pronounce(std::string_view text, std::span<const Word> words) const = 0;

  /// Gives the words their times in up to a minute of sound at 16 kHz, which begins at `origin`. False,
  /// changing nothing, if it cannot.
  virtual bool align(std::span<const float> sound, Seconds origin,
                     std::span<const Pronunciation> pronunciations, std::span<Word> words) const = 0;
};

}  // namespace gestura::impl::inline speech
