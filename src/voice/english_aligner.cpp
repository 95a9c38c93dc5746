#include "core/text.hpp"
#include "voice/embedded_voice.hpp"
#include "voice/flite_phrase.hpp"
#include "voice/sphinx.hpp"

namespace gestura::impl::inline voice {
namespace {

/// Any English text has many of its commonest words. A few words prove nothing, so they need only look
/// English.
bool isEnglish(std::span<const Word> words) {
  static const std::vector<std::string_view> kCommon = split(
      "the of and to it is that you i he she we they was were are be been for with this have has had not but "
      "at "
      "by from or what which there will would can my your his her our their if how all one it's don't i'm");
  const auto count = [&](auto test) { return static_cast<std::size_t>(std::ranges::count_if(words, test)); };
  const std::size_t common =
      count([](const Word& word) { return std::ranges::count(kCommon, lowered(word.text)) > 0; });
  const std::size_t plain = count([](const Word& word) {
    return std::ranges::all_of(word.text, isAscii) || word.text.find("’") != std::string::npos;
  });
  return 10 * plain >= 9 * words.size() && (words.size() < 12 || 9 * common >= words.size());
}

class EnglishAligner final : public Aligner {
 public:
  std::vector<Pronunciation> pronounce(std::string_view text, std::span<const Word> words) const override {
    constexpr std::size_t kAtOnce = 40;
    if (!isEnglish(words)) return {};
    std::vector<Pronunciation> pronunciations(words.size());
    for (std::size_t first = 0; first < words.size(); first += kAtOnce) {
      for (const FlitePhoneme& phoneme :
           phonemesOf(tokensOf(text, words, first, std::min(first + kAtOnce, words.size())))) {
        if (phoneme.token) pronunciations[first + *phoneme.token].push_back(phoneme.name);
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
