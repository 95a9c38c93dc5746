#include "speech/senses/parsed_text.hpp"

#include <algorithm>

#include "speech/text/language.hpp"
#include "speech/text/spelling.hpp"
#include "speech/text/words.hpp"

namespace gestura::impl::inline speech {
namespace {

/// A third or more of any prose is unstressed words. A few words prove nothing either way.
bool hasUnstressedWordsOf(const Rules& rules, std::span<const Token> tokens) {
  constexpr std::size_t kTooFew = 8;
  const auto known = std::ranges::count_if(tokens, [&](const Token& token) {
    return token.key.size() > 1 && rules.unstressed.contains(token.key);
  });
  return tokens.size() < kTooFew || rules.unstressed.empty() ||
         9 * static_cast<std::size_t>(known) >= tokens.size();
}

/// What follows an elided article or pronoun, as in "l'énorme" and "qu'il". Empty for any other word.
std::string afterElision(const std::string& key) {
  const std::size_t mark = key.find('\'');
  const bool isElided = mark == 1 || (mark != key.npos && key.substr(0, mark).ends_with("qu"));
  return isElided && key[0] != 'i' ? key.substr(mark + 1) : "";
}

}  // namespace

ParsedText::ParsedText(std::string_view text, std::span<const Word> words, const Triggers& triggers,
                       std::string_view language)
    : text(text),
      words(words),
      triggers(triggers),
      rules(triggers.rules()),
      sentences(1),
      used(words.size()) {
  for (std::size_t i = 0, first = 0; i < words.size(); ++i) {
    const Break after = breakAfter(text, words, i);
    tokens.push_back({wordKey(words[i].text), {}, i == first, after != Break::None});
    if (after == Break::None) continue;
    sentences.back().push_back({first, i + 1});
    first = i + 1;
    if (after != Break::Sentence) continue;
    const bool asks = asksQuestion(gapAfter(text, words, i));
    for (std::size_t word = sentences.back().front().first; word <= i; ++word) tokens[word].inQuestion = asks;
    sentences.emplace_back();
  }
  sentences.pop_back();
  inLanguage = language.empty() || builtinLanguage(rules.language).empty()
                   ? hasUnstressedWordsOf(rules, tokens)
                   : language == rules.language;
  if (inLanguage) tokens = tokensIn(rules.vocabulary);
}

std::vector<Token> ParsedText::tokensIn(const Vocabulary& vocabulary) const {
  std::vector<Token> named = tokens;
  for (Token& token : named) {
    token.symbols.clear();
    for (const std::string& key : {token.key, afterElision(token.key)}) {
      if (key.empty()) continue;
      const Symbols symbols = vocabulary.symbolsOf(
          key, rules.inflection.basesOf(key, inLanguage && !rules.unstressed.contains(key)));
      token.symbols.insert(token.symbols.end(), symbols.begin(), symbols.end());
    }
  }
  return named;
}

std::optional<std::size_t> ParsedText::firstStressed(WordSpan span) const {
  for (std::size_t i = span.first; i < span.last; ++i) {
    if (!isUnstressed(i)) return i;
  }
  return std::nullopt;
}

std::optional<std::size_t> ParsedText::lastStressed(WordSpan span) const {
  for (std::size_t i = span.last; i-- > span.first;) {
    if (!isUnstressed(i)) return i;
  }
  return std::nullopt;
}

std::optional<Occurrence> ParsedText::find(const PhraseIndex& phrases, WordSpan span) const {
  for (std::size_t i = span.first; i < span.last; ++i) {
    if (std::optional<Occurrence> found = phrases.find(tokens, i)) return found;
  }
  return std::nullopt;
}

std::optional<Occurrence> ParsedText::findBefore(const PhraseIndex& phrases, std::size_t word) const {
  constexpr std::size_t kLongest = 5;
  const auto endsThere = [&](const Occurrence& found) { return found.words.back() + 1 == word; };
  for (std::size_t i = word; i + kLongest > word && !tokens[i].opensClause; --i) {
    if (std::optional<Occurrence> found = phrases.find(tokens, i - 1, endsThere)) return found;
  }
  return std::nullopt;
}

}  // namespace gestura::impl::inline speech
