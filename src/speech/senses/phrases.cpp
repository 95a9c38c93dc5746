#include "speech/senses/phrases.hpp"

#include <algorithm>

#include "core/diagnostics.hpp"
#include "core/text.hpp"
#include "speech/text/spelling.hpp"
#include "speech/text/words.hpp"

namespace gestura::impl::inline speech {
namespace {

constexpr std::size_t kLongestGap = 3;
constexpr std::size_t kMostGaps = 3;
constexpr std::size_t kMostReadings = 256;  ///< Of one phrase.
constexpr std::size_t kShortestPrefix = 3;
constexpr std::size_t kLongestPrefix = 30;

bool takePrefix(std::string_view& text, char mark) {
  const bool has = text.starts_with(mark);
  text.remove_prefix(has ? 1 : 0);
  return has;
}

bool takeSuffix(std::string_view& text, char mark) {
  const bool has = text.ends_with(mark);
  text.remove_suffix(has ? 1 : 0);
  return has;
}

/// Whether the parts from `part` on follow from word `at`.
bool follows(std::size_t part, std::span<const Token> tokens, std::size_t at, Occurrence& found) {
  const Wording& phrase = *found.phrase;
  if (part == phrase.parts.size()) return !phrase.closesClause || tokens[at - 1].closesClause;
  const Wording::Part& next = phrase.parts[part];
  const auto exists = [&](std::size_t word) { return part == 0 || !tokens[word - 1].closesClause; };
  if (next.isGap) {
    for (std::size_t word = at; word <= at + kLongestGap; ++word) {
      if (follows(part + 1, tokens, word, found)) return true;
      if (!exists(word)) break;
    }
    return false;
  }
  if (!exists(at) || (!next.choices.empty() && !tokens[at].isAnyOf(next.choices))) return false;
  if (!follows(part + 1, tokens, at + 1, found)) return false;
  found.words.insert(found.words.begin(), at);
  if (next.takesStroke) found.stroke = at;
  return true;
}

}  // namespace

bool Token::isAnyOf(const Symbols& choices) const {
  return std::ranges::find_first_of(symbols, choices) != symbols.end();
}

std::vector<std::string> Inflection::basesOf(const std::string& key, bool isRegular) const {
  std::vector<std::string> bases{key};
  for (auto [form, end] = irregular.equal_range(key); form != end; ++form) bases.push_back(form->second);
  if (!isRegular) return bases;
  for (const auto& [ending, replacement] : endings) {
    if (!key.ends_with(ending)) continue;
    const std::string base = key.substr(0, key.size() - ending.size()) + replacement;
    if (base.size() < shortestBase) continue;
    bases.push_back(base);
    const bool isDoubled = base.size() > shortestBase && base.back() == base[base.size() - 2];
    if (isDoubled && replacement.empty() && ending.size() > 1)
      bases.push_back(base.substr(0, base.size() - 1));
  }
  return bases;
}

int Vocabulary::symbol(std::string name) {
  return symbols_.try_emplace(std::move(name), static_cast<int>(symbols_.size())).first->second;
}

Symbols Vocabulary::wordsOf(std::string_view choice, bool inflected) {
  if (choice.starts_with('<') && choice.ends_with('>')) return {symbol(lowered(choice))};
  inflected = takePrefix(choice, '~') || inflected;
  const bool isPrefix = takeSuffix(choice, '*');
  hasPrefixes_ = hasPrefixes_ || isPrefix;
  Symbols symbols;
  const std::vector<Word> words = splitWords(choice);
  for (const Word& word : words) {
    std::string name = wordKey(word.text);
    if (isPrefix && &word == &words.back() && name.size() >= kShortestPrefix) {
      name += '*';
    } else if (inflected && symbols.empty()) {
      name.insert(0, "~");
    }
    symbols.push_back(symbol(std::move(name)));
  }
  return symbols;
}

Symbols Vocabulary::choicesOf(std::string_view written) {
  Symbols choices;
  for (const std::string_view choice : split(written, "|")) {
    const Symbols words = choice == "^" || choice == "$" ? Symbols{kEdge} : wordsOf(choice, false);
    if (words.size() == 1) choices.push_back(words[0]);
  }
  return choices;
}

std::vector<Wording> Vocabulary::phrasesOf(std::string_view written, bool inflected) {
  std::string_view text = written;
  std::vector<Wording> phrases(1);
  phrases[0].opensClause = takePrefix(text, '^');
  phrases[0].inQuestion = takeSuffix(text, '?');
  phrases[0].closesClause = takeSuffix(text, '$');
  inflected = inflected && !phrases[0].opensClause;
  std::size_t gaps = 0;
  for (std::string_view part : split(text)) {
    const bool takesStroke = takePrefix(part, '!');
    std::vector<std::vector<Wording::Part>> readings;
    Symbols single;
    const bool isGap = part == "...";
    if (isGap && ++gaps > kMostGaps) throw Error("\"" + std::string(written) + "\" has more than three gaps");
    if (isGap || part == "_") {
      if (!phrases[0].parts.empty()) readings.push_back({{{}, isGap, takesStroke}});
    } else {
      for (const std::string_view choice : split(part, "|")) {
        const Symbols words = wordsOf(choice, inflected && phrases[0].parts.empty());
        if (words.size() == 1) single.push_back(words[0]);
        if (words.size() < 2) continue;
        std::vector<Wording::Part>& parts = readings.emplace_back();
        for (const int word : words) parts.push_back({{word}, false, takesStroke && parts.empty()});
      }
    }
    if (!single.empty()) readings.push_back({{std::move(single), false, takesStroke}});
    const std::size_t count = phrases.size();
    if (count * readings.size() > kMostReadings)
      throw Error("\"" + std::string(written) + "\" has too many readings; write it as several phrases");
    for (std::size_t i = count; i < count * readings.size(); ++i)
      phrases.push_back(Wording(phrases[i % count]));
    for (std::size_t i = 0; i < count * readings.size(); ++i)
      phrases[i].parts.insert(phrases[i].parts.end(), readings[i / count].begin(), readings[i / count].end());
  }
  if (phrases[0].parts.empty()) return {};
  constexpr int kPerWord = 100;  // More than all the conditions together.
  for (Wording& phrase : phrases) {
    for (const Wording::Part& part : phrase.parts) phrase.rank += part.isGap ? 0 : kPerWord;
    for (const bool condition : {phrase.opensClause, phrase.closesClause, phrase.inQuestion})
      phrase.rank += condition ? 1 : 0;
  }
  return phrases;
}

void Vocabulary::addToClass(std::string_view name, std::string_view member) {
  const int whole = symbol("<" + lowered(name) + ">");
  for (const int choice : choicesOf(member)) classes_.emplace(choice, whole);
}

std::optional<std::string> Vocabulary::emptyClass() const {
  for (auto named = symbols_.lower_bound("<"); named != symbols_.end() && named->first[0] == '<'; ++named) {
    if (std::ranges::none_of(classes_, [&](const auto& member) { return member.second == named->second; }))
      return named->first;
  }
  return std::nullopt;
}

Symbols Vocabulary::symbolsOf(const std::string& key, std::span<const std::string> bases) const {
  Symbols symbols;
  const auto add = [&](std::string_view name) {
    if (const auto found = symbols_.find(name); found != symbols_.end()) symbols.push_back(found->second);
  };
  add(key);
  for (const std::string& base : bases) add('~' + base);
  for (std::size_t size = kShortestPrefix; hasPrefixes_ && size <= std::min(key.size(), kLongestPrefix);
       ++size)
    add(key.substr(0, size) + '*');
  // It grows as it is read, so that a class may hold a class.
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    for (auto [member, end] = classes_.equal_range(symbols[i]); member != end; ++member) {
      if (std::ranges::count(symbols, member->second) == 0) symbols.push_back(member->second);
    }
  }
  return symbols;
}

void PhraseIndex::add(Wording phrase) {
  for (const int choice : phrase.parts[0].choices)
    byFirstWord_.emplace(choice, static_cast<int>(phrases_.size()));
  phrases_.push_back(std::move(phrase));
}

std::optional<Occurrence> PhraseIndex::find(std::span<const Token> tokens, std::size_t first,
                                            const std::function<bool(const Occurrence&)>& accepts) const {
  std::optional<Occurrence> best;
  const Token& token = tokens[first];
  for (const int symbol : token.symbols) {
    for (auto [entry, end] = byFirstWord_.equal_range(symbol); entry != end; ++entry) {
      const Wording& phrase = phrases_[entry->second];
      if (best && (phrase.rank < best->phrase->rank ||
                   (phrase.rank == best->phrase->rank && &phrase >= best->phrase)))
        continue;
      if ((phrase.opensClause && !token.opensClause) || (phrase.inQuestion && !token.inQuestion)) continue;
      Occurrence found{&phrase};
      if (follows(0, tokens, first, found) && (!accepts || accepts(found))) best = std::move(found);
    }
  }
  return best;
}

}  // namespace gestura::impl::inline speech
