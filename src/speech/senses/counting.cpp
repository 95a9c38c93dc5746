#include "speech/senses/counting.hpp"

#include "core/text.hpp"

namespace gestura::impl::inline speech {
namespace {

constexpr float kNumberWeight = 0.83F;
constexpr float kItemWeight = 0.94F;
constexpr std::size_t kLongestItem = 3;

std::optional<GestureBehavior> showing(const ParsedText& parsed, int number) {
  constexpr std::array kLexemes{"ZERO", "ONE",   "TWO",   "THREE", "FOUR", "FIVE",
                                "SIX",  "SEVEN", "EIGHT", "NINE",  "TEN"};
  return number >= 0 && number < std::ssize(kLexemes) ? parsed.triggers.choose({kLexemes[number]})
                                                      : std::nullopt;
}

bool isNumber(const ParsedText& parsed, std::size_t word) {
  return isDigit(parsed.tokens[word].key[0]) || parsed.rules.numbers.find(parsed.tokens, word);
}

/// As "it was" and "never" do, and "the sea" does not. Rules that name no such words go by two unstressed
/// ones.
bool opensStatement(const ParsedText& parsed, WordSpan span) {
  const PhraseIndex& openers = parsed.rules.statementOpeners;
  if (!openers.empty()) return openers.find(parsed.tokens, span.first).has_value();
  return span.size() > 1 && parsed.isUnstressed(span.first) && parsed.isUnstressed(span.first + 1);
}

std::vector<Suggestion> countOut(const ParsedText& parsed, const Clauses& sentence,
                                 std::span<const WordSpan> items) {
  // "Fine, take the money and run": a lone first word is an item only among others as short.
  if (items[0].first == sentence[0].first && items[0].size() == 1 && items[1].size() > 1) return {};
  if (items.size() > parsed.rules.list.size()) return {};
  std::vector<Suggestion> list;
  for (std::size_t i = 0; i < items.size(); ++i) {
    WordSpan item = items[i];
    // The last item runs on into the rest of its clause, so it is taken to be as long as the one before.
    if (i + 1 == items.size())
      item.last =
          std::min(item.last, item.first + items[i - 1].size() + (parsed.isUnstressed(item.first) ? 1 : 0));
    const std::optional<std::size_t> word = parsed.lastStressed(item);
    const std::optional<GestureBehavior> gesture = parsed.triggers.choose(parsed.rules.list[i]);
    if (!word || !gesture) return {};
    list.push_back({*word, gesture});
  }
  return list;
}

}  // namespace

void findNumbers(const ParsedText& parsed, WordSpan clause, std::vector<Suggestion>& suggestions) {
  const Rules& rules = parsed.rules;
  for (std::size_t i = clause.first; i < clause.last; ++i) {
    const std::optional<Occurrence> number =
        parsed.used[i] ? std::nullopt : rules.numbers.find(parsed.tokens, i);
    if (!number) continue;
    const std::size_t next = number->words.back() + 1;
    const bool standsAlone = number->words.size() == clause.size();
    const bool namesWhatItCounts = number->words.size() > 1;
    const bool isDigits = isDigit(parsed.tokens[i].key[0]);
    const bool counts =
        next < clause.last ? !parsed.isUnstressed(next) || namesWhatItCounts : namesWhatItCounts;
    const bool isPartOfMore =
        (next < clause.last && (isNumber(parsed, next) || rules.notCounted.find(parsed.tokens, next))) ||
        (i > clause.first && (isNumber(parsed, i - 1) || parsed.findBefore(rules.labels, i)));
    const bool isSigned = i > 0 && isDigits && parsed.text[parsed.words[i].offset - 1] == '-';
    if (isSigned || (standsAlone ? isDigits && clause.last < parsed.words.size() : !counts || isPartOfMore))
      continue;
    if (const std::optional<GestureBehavior> gesture = showing(parsed, number->phrase->sense))
      suggestions.push_back(
          {.word = number->stroke.value_or(i), .gesture = gesture, .weight = kNumberWeight});
  }
}

std::vector<Suggestion> findList(const ParsedText& parsed, const Clauses& sentence) {
  std::vector<WordSpan> items;
  for (const WordSpan clause : sentence) {
    const std::optional<Occurrence> joint = parsed.find(parsed.rules.conjunctions, clause);
    const WordSpan before{clause.first, joint ? joint->words.front() : clause.last};
    const bool continues =
        !items.empty() && before.size() <= kLongestItem &&
        (before.size() == 0 || (!opensStatement(parsed, before) &&
                                (before.size() < kLongestItem || !parsed.isUnstressed(before.last - 1))));
    if (continues && before.size() > 0) items.push_back(before);
    const WordSpan after{joint ? joint->words.back() + 1 : clause.last, clause.last};
    if (continues && items.size() >= 2 && after.size() > 0 && !parsed.used[after.first - 1] &&
        !opensStatement(parsed, after) && (after.size() <= kLongestItem + 1 || items.back().size() == 1)) {
      items.push_back(after);
      return countOut(parsed, sentence, items);
    }
    // A lone word before the first comma is more often "Well" or "Yes" than an item.
    if (!continues || joint) items.assign(clause.size() > 1 || !parsed.used[clause.first] ? 1 : 0, clause);
  }
  return {};
}

std::optional<Suggestion> countItem(const ParsedText& parsed, std::size_t word, int number) {
  const std::vector<GestureNames>& list = parsed.rules.list;
  if (number < 1 || list.empty()) return std::nullopt;
  const std::optional<GestureBehavior> gesture =
      number <= std::ssize(list) ? parsed.triggers.choose(list[number - 1]) : showing(parsed, number);
  if (!gesture) return std::nullopt;
  return Suggestion{.word = word, .gesture = gesture, .weight = kItemWeight, .keep = true};
}

}  // namespace gestura::impl::inline speech
