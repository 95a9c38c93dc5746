#include "speech/senses/find_senses.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "speech/text/words.hpp"

namespace gestura::impl::inline speech {
namespace {

bool isCapitalised(const std::string& word) {
  return word.size() > 1 && word[0] >= 'A' && word[0] <= 'Z' && word[1] >= 'a' && word[1] <= 'z';
}

struct SenseFinder {
  struct Found {
    Suggestion suggestion;
    WordSpan span;
  };

  ParsedText& parsed;
  WordSpan sentence;
  std::span<const Token> ownTokens;
  std::span<const Token> builtinTokens;
  const std::vector<bool>& emphasised;
  const Rules& rules = parsed.rules;
  bool isTitle = std::ranges::none_of(
      parsed.words.subspan(sentence.first, sentence.size()),
      [&](const Word& word) { return word.text.size() > 3 && !isCapitalised(word.text); });

  /// As both words of "Big Ben" are.
  bool isInName(std::size_t word) const {
    if (!rules.capitalsMarkNames || !isCapitalised(parsed.words[word].text)) return false;
    const Token& token = parsed.tokens[word];
    if (word == sentence.first ||
        gapAfter(parsed.text, parsed.words, word - 1).find_first_not_of(" ,") != std::string_view::npos)
      return !isTitle && !token.closesClause && isCapitalised(parsed.words[word + 1].text);
    return !isTitle;
  }

  bool holds(const Condition& condition, const Occurrence& found) const {
    const std::span<const Token> tokens = parsed.tokens;
    const std::size_t first = found.words.front();
    const std::size_t last = found.words.back();
    const bool takesEdge = std::ranges::count(condition.words, Vocabulary::kEdge) > 0;
    if (condition.where == Condition::Where::Previous)
      return tokens[first].opensClause ? takesEdge : tokens[first - 1].isAnyOf(condition.words);
    if (condition.where == Condition::Where::Next)
      return tokens[last].closesClause ? takesEdge : tokens[last + 1].isAnyOf(condition.words);
    constexpr std::size_t kReach = 30;
    for (std::size_t i = std::max(sentence.first + kReach, first) - kReach;
         i < std::min(sentence.last, last + kReach); ++i) {
      if (i != first && tokens[i].isAnyOf(condition.words)) return true;
    }
    return false;
  }

  bool applies(const Occurrence& found) const {
    const Sense& sense = rules.senses[found.phrase->sense];
    if (!sense.gesture.empty() &&
        std::ranges::any_of(found.words, [&](std::size_t word) { return parsed.used[word]; }))
      return false;
    const std::size_t first = found.words.front();
    if ((sense.isLiteral || (!sense.keep && !parsed.tokens[first].opensClause)) && isInName(first))
      return false;
    return std::ranges::all_of(sense.conditions, [&](const Condition& condition) {
      return holds(condition, found) == condition.isWanted;
    });
  }

  std::size_t strokeOf(const Occurrence& found) const {
    const auto loud = std::ranges::find_if(found.words, [&](std::size_t word) { return emphasised[word]; });
    if (loud != found.words.end()) return *loud;
    const auto stressed =
        std::ranges::find_if(found.words, [&](std::size_t word) { return !parsed.isUnstressed(word); });
    return found.stroke.value_or(stressed != found.words.end() ? *stressed : found.words.front());
  }

  /// "Very big" is bigger, and in "*very* big" the stroke is on the first word.
  void addDegree(std::size_t first, Suggestion& suggestion) const {
    constexpr float kStep = 0.25F;
    std::optional<Occurrence> degree = parsed.findBefore(rules.degrees, first);
    if (!degree && !parsed.tokens[first].opensClause && parsed.isUnstressed(first - 1))
      degree = parsed.findBefore(rules.degrees, first - 1);
    if (!degree) return;
    float& amount = suggestion.gesture->amount;
    amount = saturate(amount + kStep * static_cast<float>(degree->phrase->sense));
    if (emphasised[degree->words.back()] && !emphasised[suggestion.word])
      suggestion.word = degree->words.back();
  }

  std::optional<Found> findAt(std::size_t word) {
    const PackWords& own = parsed.triggers.ownWords();
    const PackWords& builtin = parsed.triggers.builtinWords();
    const auto ruled =
        rules.triggers.find(parsed.tokens, word, [&](const Occurrence& found) { return applies(found); });
    const auto owned = ownTokens.empty() ? std::nullopt : own.phrases.find(ownTokens, word);
    const auto spare = builtinTokens.empty() ? std::nullopt : builtin.phrases.find(builtinTokens, word);
    const bool isRuled = !owned && ruled && (!spare || spare->words.size() <= ruled->words.size());
    const std::optional<Occurrence>& chosen = owned ? owned : isRuled ? ruled : spare;
    if (!chosen) return std::nullopt;
    for (const std::size_t part : chosen->words) parsed.used[part] = true;
    Found found{.span = {word, chosen->words.back() + 1}};
    if (isRuled) {
      const Sense& sense = rules.senses[chosen->phrase->sense];
      found.suggestion = parsed.triggers.suggestionOf(sense, strokeOf(*chosen));
      if (sense.isLiteral && found.suggestion.gesture) addDegree(word, found.suggestion);
      return found;
    }
    found.suggestion = (owned ? own : builtin).suggestions[chosen->phrase->sense];
    found.suggestion.word = strokeOf(*chosen);
    // A greeting is still one where the user's own pack has a gesture for it.
    found.suggestion.keep = ruled && ruled->words == chosen->words && rules.senses[ruled->phrase->sense].keep;
    return found;
  }

  /// A negation goes past an "or", but not an "and": "no roof and a huge crack".
  std::size_t reachOf(std::size_t word, std::size_t end) const {
    while (word < end &&
           (!rules.conjunctions.find(parsed.tokens, word) || rules.alternatives.find(parsed.tokens, word)))
      ++word;
    return word;
  }

  void findIn(WordSpan clause, std::vector<Suggestion>& suggestions) {
    std::vector<Found> all;
    std::vector<bool> negated(clause.size());
    for (std::size_t word = clause.first; word < clause.last; ++word) {
      std::optional<Found> found = parsed.used[word] ? std::nullopt : findAt(word);
      if (!found) continue;
      const auto [before, after] = rules.negationReach;
      const std::size_t end = found->suggestion.negates
                                  ? reachOf(found->span.last, std::min(clause.last, found->span.last + after))
                                  : 0;
      for (std::size_t i = std::max(clause.first + before, word) - before; i < end; ++i)
        negated[i - clause.first] = true;
      all.push_back(std::move(*found));
    }
    const bool denies = std::ranges::any_of(all, [](const Found& found) { return found.suggestion.negates; });
    for (Found& found : all) {
      if (denies && found.suggestion.head == "NOD" && found.suggestion.keep)
        continue;  // "Of course it isn't."
      const std::optional<GestureBehavior>& gesture = found.suggestion.gesture;
      const bool mayCancel =
          found.suggestion.isLiteral || (gesture && rules.notWhenNegated.contains(uppered(gesture->lexeme)));
      const bool isNegated =
          negated[found.span.first - clause.first] || negated[found.suggestion.word - clause.first];
      if (found.suggestion.negates || !mayCancel || !isNegated)
        suggestions.push_back(std::move(found.suggestion));
    }
  }
};

}  // namespace

std::vector<Suggestion> findSenses(ParsedText& parsed, const Clauses& sentence,
                                   std::span<const Token> ownTokens, std::span<const Token> builtinTokens,
                                   const std::vector<bool>& emphasised) {
  SenseFinder finder{
      parsed, {sentence.front().first, sentence.back().last}, ownTokens, builtinTokens, emphasised};
  std::vector<Suggestion> suggestions;
  for (const WordSpan clause : sentence) finder.findIn(clause, suggestions);
  return suggestions;
}

}  // namespace gestura::impl::inline speech
