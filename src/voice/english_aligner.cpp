#include "voice/embedded_voice.hpp"
#include "voice/flite_phrase.hpp"
#include "voice/sphinx.hpp"

namespace gestura::impl::inline voice {
namespace {

class EnglishAligner final : public Aligner {
 public:
  std::string_view language() const override { return "en"; }

  std::vector<Pronunciation> pronounce(std::string_view text, std::span<const Word> words) const override {
    constexpr std::size_t kAtOnce = 40;
    std::vector<Pronunciation> pronunciations(words.size());
    for (std::size_t first = 0; first < words.size(); first += kAtOnce) {
      for (const FlitePhoneme& phoneme :
           phonemesOf(tokensOf(text, words, first, std::min(first + kAtOnce, words.size())))) {
        if (phoneme.word) pronunciations[first + *phoneme.word].push_back(phoneme.name);
      }
    }
    return pronunciations;
  }

  bool align(std::span<const float> sound, Seconds origin, std::span<const Pronunciation> pronunciations,
             std::span<Word> words) const override {
    return alignWithSphinx(sound, origin, pronunciations, words);
  }
};

}  // namespace

const Aligner* englishAligner() {
  static const EnglishAligner aligner;
  return &aligner;
}

}  // namespace gestura::impl::inline voice
