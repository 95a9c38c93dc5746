#include "speech/senses/text_analysis.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "speech/senses/counting.hpp"
#include "speech/senses/find_senses.hpp"
#include "speech/text/words.hpp"
#include "speech/visemes.hpp"

namespace gestura::impl::inline speech {
namespace {

/// The first word that ends after byte `offset`.
std::size_t wordFrom(std::span<const Word> words, std::size_t offset) {
  return static_cast<std::size_t>(
      std::ranges::partition_point(
          words, [&](const Word& word) { return word.offset + word.text.size() <= offset; }) -
      words.begin());
}

bool isInCapitals(const std::string& word) {
  return word.size() > 1 && word == uppered(word) && word != lowered(word) &&
         std::ranges::none_of(word, isDigit);
}

/// One word for each stretch of emphasis. A sentence that is all in capitals stresses nothing, nor do short
/// words of capitals that the rules do not know, such as "USB".
std::vector<bool> emphasisIn(const ParsedText& parsed, std::span<const TextRange> ranges) {
  std::vector<bool> emphasised(parsed.words.size());
  const auto mark = [&](WordSpan span) {
    if (span.size() > 0) emphasised[parsed.lastStressed(span).value_or(span.last - 1)] = true;
  };
  for (const TextRange range : ranges) {
    WordSpan span{wordFrom(parsed.words, range.first), wordFrom(parsed.words, range.first)};
    while (span.last < parsed.words.size() && parsed.words[span.last].offset < range.last) ++span.last;
    mark(span);
  }
  for (const Clauses& sentence : parsed.sentences) {
    const WordSpan whole{sentence.front().first, sentence.back().last};
    for (std::size_t first = whole.first; first < whole.last; ++first) {
      std::size_t last = first;
      while (last < whole.last && isInCapitals(parsed.words[last].text)) ++last;
      if (last == first) continue;
      const Token& token = parsed.tokens[last - 1];
      const bool isWord = token.key.size() > 3 || !token.symbols.empty() || parsed.isUnstressed(last - 1);
      if (isWord && last - first < std::max<std::size_t>(whole.size() - 1, 2)) mark({first, last});
      first = last;
    }
  }
  return emphasised;
}

/// Long words carry more news than short ones, and a clause's main stress falls on its last.
void weighStress(const ParsedText& parsed, WordSpan clause, TextAnalysis& analysis) {
  const std::optional<std::size_t> nucleus = parsed.lastStressed(clause);
  for (std::size_t i = clause.first; i < clause.last; ++i) {
    const Word& word = parsed.words[i];
    const auto length = static_cast<float>(spokenLength(word.text));
    if (!parsed.isUnstressed(i)) analysis.stress[i] = std::min(length, 0.6F) + (i == nucleus ? 0.4F : 0);
    if (word.accent) analysis.stress[i] = word.accent->strength;
    if (analysis.emphasised[i]) analysis.stress[i] = 1;
  }
}

void markEnding(const ParsedText& parsed, WordSpan clause, std::vector<Suggestion>& suggestions) {
  const std::string_view gap = gapAfter(parsed.text, parsed.words, clause.last - 1);
  const bool exclaims = gap.find('!') != gap.npos || gap.find("！") != gap.npos;
  if (!asksQuestion(gap) && !exclaims) return;
  const Sense& sense = asksQuestion(gap) ? parsed.rules.question : parsed.rules.exclamation;
  suggestions.push_back(
      parsed.triggers.suggestionOf(sense, parsed.lastStressed(clause).value_or(clause.last - 1)));
}

}  // namespace

TextAnalysis analyseText(const MarkedText& text, std::span<const Word> words, const Triggers& triggers,
                         Places& places) {
  ParsedText parsed(text.spoken, words, triggers, text.language);
  TextAnalysis analysis{.stress = std::vector<float>(words.size()),
                        .emphasised = emphasisIn(parsed, text.emphasised)};
  const auto tokensOf = [&](const PackWords& packs, bool applies) {
    return applies && !packs.phrases.empty() ? parsed.tokensIn(packs.vocabulary) : std::vector<Token>();
  };
  const std::vector<Token> own = tokensOf(triggers.ownWords(), true);
  const std::vector<Token> builtin = tokensOf(triggers.builtinWords(), parsed.inLanguage);
  for (const ListItem& item : text.items) {
    const std::size_t word = wordFrom(words, item.offset);
    if (const auto counted = word < words.size() ? countItem(parsed, word, item.number) : std::nullopt)
      analysis.suggestions.push_back(*counted);
  }
  for (const Clauses& sentence : parsed.sentences) {
    std::vector<Suggestion> found = findSenses(parsed, sentence, own, builtin, analysis.emphasised);
    for (const WordSpan clause : sentence) {
      weighStress(parsed, clause, analysis);
      findNumbers(parsed, clause, found);
    }
    if (std::vector<Suggestion> list = findList(parsed, sentence); !list.empty()) {
      analysis.lists.push_back(std::move(list));
    } else {
      findPlaces(parsed, sentence, places, found);
    }
    markEnding(parsed, sentence.back(), found);
    std::ranges::move(found, std::back_inserter(analysis.suggestions));
  }
  std::ranges::stable_sort(analysis.suggestions, {}, &Suggestion::word);
  analysis.tokens = std::move(parsed.tokens);
  return analysis;
}

}  // namespace gestura::impl::inline speech
