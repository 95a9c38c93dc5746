#include "speech/meaning/triggers.hpp"

#include "core/text.hpp"
#include "gesture/asset/lookup.hpp"
#include "speech/text/spelling.hpp"
#include "speech/text/words.hpp"

namespace gestura::impl::inline speech {
namespace {

constexpr float kOwnWordWeight = 1.2F;
constexpr float kBuiltinWordWeight = 0.6F;

bool matches(const Trigger& trigger, std::span<const Token> tokens) {
  const std::size_t count = trigger.words.size();
  if (count > tokens.size()) return false;
  for (std::size_t i = 1; i < count; ++i) {
    if (tokens[i].opensClause || tokens[i].key != trigger.words[i]) return false;
  }
  return (!trigger.opensClause || tokens[0].opensClause) &&
         (!trigger.closesClause || tokens[count - 1].closesClause);
}

}  // namespace

Triggers::Triggers(Rules rules, Packs packs, const WarningHandler& warnings)
    : rules_(std::move(rules)), packs_(std::move(packs)) {
  for (const auto& pack : packs_) {
    if (!pack->isBuiltin()) addWordsOf(*pack, true);
  }
  std::vector<std::string> unknown;
  for (const Rule& rule : rules_.triggers) {
    const Trigger trigger{.suggestion = suggestionOf(rule, 0), .negates = rule.negates};
    if (!trigger.suggestion.gesture && !rule.gesture.empty()) unknown.push_back(rule.gesture.front());
    for (const std::string& phrase : rule.words) add(phrase, trigger, false);
  }
  for (const auto& pack : packs_) {
    if (!pack->isBuiltin()) continue;
    if (rules_.builtinWords) addWordsOf(*pack, false);
    if (!unknown.empty()) warn(warnings, {}, "no pack has these gestures of the rules: " + joined(unknown));
  }
}

void Triggers::addWordsOf(const Pack& pack, bool isOwn) {
  for (const MapEntry& entry : pack.entries) {
    if (entry.alias || entry.words.empty()) continue;
    const Suggestion own{.gesture = GestureBehavior{.lexeme = entry.lexeme, .type = entry.type},
                         .weight = isOwn ? kOwnWordWeight : kBuiltinWordWeight};
    for (const std::string& phrase : entry.words)
      add(phrase, {.suggestion = own, .anyLanguage = isOwn}, true);
  }
}

void Triggers::add(std::string_view phrase, Trigger trigger, bool onlyIfNew) {
  trigger.opensClause = phrase.starts_with('^');
  trigger.closesClause = phrase.ends_with('$');
  if (trigger.closesClause) phrase.remove_suffix(1);
  for (const Word& word : splitWords(phrase)) trigger.words.push_back(wordKey(word.text));
  if (trigger.words.empty()) return;
  if (!phrases_.insert(joined(trigger.words, " ")).second && onlyIfNew) return;
  std::string key = trigger.words[0];
  // A greeting is still one where the user's own pack has a gesture for it.
  for (auto [entry, end] = triggers_.equal_range(key); trigger.suggestion.keep && entry != end; ++entry) {
    if (entry->second.anyLanguage && entry->second.words == trigger.words)
      entry->second.suggestion.keep = true;
  }
  triggers_.emplace(std::move(key), std::move(trigger));
}

std::optional<GestureBehavior> Triggers::choose(const GestureNames& names) const {
  for (const auto& pack : packs_) {
    for (const std::string& name : names) {
      const std::vector<std::string_view> parts = split(name);
      if (parts.empty()) continue;
      GestureBehavior choice{.lexeme = parts[0], .type = parts.size() > 1 ? parts[1] : ""};
      if (!findGesture({pack}, {choice.lexeme, choice.type}).matches.empty()) return choice;
    }
  }
  return std::nullopt;
}

const Trigger* Triggers::findUnder(std::string_view first, std::span<const Token> tokens,
                                   bool inLanguage) const {
  const Trigger* longest = nullptr;
  for (auto [entry, end] = triggers_.equal_range(first); entry != end; ++entry) {
    const Trigger& trigger = entry->second;
    if ((!inLanguage && !trigger.anyLanguage) || !matches(trigger, tokens)) continue;
    if (longest != nullptr && longest->anyLanguage && !trigger.anyLanguage) break;
    if (longest == nullptr || trigger.words.size() > longest->words.size()) longest = &trigger;
  }
  return longest;
}

const Trigger* Triggers::find(std::span<const Token> tokens, bool inLanguage) const {
  constexpr std::size_t kShortestStem = 4;
  const std::string& key = tokens[0].key;
  if (const Trigger* trigger = findUnder(key, tokens, inLanguage)) return trigger;
  if (!inLanguage || rules_.unstressed.contains(key)) return nullptr;
  for (const std::string& suffix : rules_.suffixes) {
    if (!key.ends_with(suffix) || key.size() < suffix.size() + kShortestStem) continue;
    const std::string stem = key.substr(0, key.size() - suffix.size());
    for (const std::string& form : {stem, stem + 'e'}) {
      const Trigger* trigger = findUnder(form, tokens, true);
      if (trigger != nullptr && !trigger->opensClause) return trigger;
    }
  }
  return nullptr;
}

}  // namespace gestura::impl::inline speech
