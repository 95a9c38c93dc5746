#include "speech/text/stage_directions.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "speech/text/spelling.hpp"
#include "speech/text/syntax.hpp"
#include "speech/text/words.hpp"

namespace gestura::impl::inline speech {
namespace {

constexpr std::size_t kMostWordsInPhrase = 5;

std::vector<std::string> keysOf(std::string_view text) {
  std::vector<std::string> keys;
  for (const Word& word : splitWords(text)) keys.push_back(wordKey(word.text));
  return keys;
}

bool startsInLowerCase(std::string_view text) {
  if (text.empty()) return false;
  const char32_t base = baseOf(codePointAt(text, 0).code);
  return base >= 'a' && base <= 'z';
}

/// How an aside stands to the words around it.
struct Setting {
  std::string lastWord;       ///< Its key, if no punctuation follows it.
  bool opensSentence = true;  ///< Nothing of its sentence is spoken before it.
  bool isClosed = true;       ///< The sentence does not run on from it.
};

Setting settingOf(const Aside& aside) {
  Setting setting;
  if (const std::vector<Word> words = splitWords(aside.before); !words.empty()) {
    const std::string_view gap = gapAfter(aside.before, words, words.size() - 1);
    if (gap.find_first_not_of(' ') == std::string_view::npos) setting.lastWord = wordKey(words.back().text);
    setting.opensSentence = breakIn(gap, "") == Break::Sentence || gap.find('\n') != std::string_view::npos;
  }
  const std::string_view after =
      aside.after.substr(std::min(aside.after.find_first_not_of(' '), aside.after.size()));
  setting.isClosed = after.empty() || !(startsInLowerCase(after) || isOneOf(after[0], ",.;:!?-'"));
  return setting;
}

}  // namespace

bool isEmoji(char32_t code) {
  const auto in = [&](char32_t first, char32_t last) { return code >= first && code <= last; };
  return (in(0x1F000, 0x1FAFF) || in(0x2600, 0x27BF) || in(0x2B00, 0x2BFF) || in(0x231A, 0x23FF) ||
          in(0xE0020, 0xE007F) || code == 0xFE0F || code == 0x20E3 || code == 0x2139) &&
         !in(0x2776, 0x2793);  // Those are numbers in circles.
}

void StageDirections::add(std::string_view phrase, Role role, std::string_view tags) {
  Entry& entry = entries_[joined(keysOf(phrase), " ")];
  entry.roles |= role;
  if (!tags.empty()) entry.tags = tags;
}

void StageDirections::addEmoji(std::string_view emoji, std::string_view tags) {
  entries_[std::string(emoji)].tags = tags;
}

const StageDirections::Entry& StageDirections::find(const std::string& key) const {
  static const Entry kUnknown;
  const auto found = entries_.find(key);
  return found == entries_.end() ? kUnknown : found->second;
}

std::string_view StageDirections::tagsOfEmoji(std::string_view emoji) const {
  const Entry& entry = find(std::string(emoji));
  return entry.roles == 0 ? std::string_view(entry.tags) : "";
}

std::pair<const StageDirections::Entry*, std::size_t> StageDirections::phraseAt(
    const std::vector<std::string>& keys, std::size_t first) const {
  for (std::size_t count = std::min(kMostWordsInPhrase, keys.size() - first); count > 0; --count) {
    const Entry& entry = find(joined(std::span(keys).subspan(first, count), " "));
    if ((entry.roles & (Action | Reaction)) != 0) return {&entry, count};
  }
  return {nullptr, 0};
}

std::optional<std::string> StageDirections::tagsOf(const Aside& aside) const {
  const std::string_view text = trimmed(aside.text);
  const std::vector<std::string> all = keysOf(text);
  if (all.empty() || text.ends_with(':')) return std::nullopt;
  const auto is = [&](const std::string& key, Role role) { return (find(key).roles & role) != 0; };
  std::vector<std::string> keys = all;
  std::erase_if(keys, [&](const std::string& key) { return is(key, Skipped); });

  std::string tags;
  bool hasPhrase = false;
  for (std::size_t i = 0; i < keys.size();) {
    const auto [entry, count] = phraseAt(keys, i);
    if (entry != nullptr) tags += entry->tags + " ";
    hasPhrase |= entry != nullptr;
    i += std::max<std::size_t>(count, 1);
  }
  const auto [opening, length] = phraseAt(keys, 0);
  const bool isWhole = opening != nullptr && length == keys.size();
  const bool reacts = opening != nullptr && (opening->roles & Reaction) != 0;
  // Chinese and Japanese may say how or at whom before they say what.
  const bool isUncased = isUnspaced(codePointAt(text, 0).code);
  const bool acts = (opening != nullptr || (isUncased && hasPhrase && keys.size() <= 12)) &&
                    std::ranges::none_of(text, isDigit) && !asksQuestion(text);
  const bool isLower = startsInLowerCase(text);
  const Setting setting = settingOf(aside);
  const bool isApart = setting.opensSentence && setting.isClosed;

  bool isDirection = false;
  if (aside.marks == Aside::Marks::Parentheses) {
    const bool isShort = keys.size() <= 4 && text.find(',') == std::string_view::npos && !isUncased;
    isDirection = acts && (setting.opensSentence || (reacts && (isWhole || isShort)));
  } else if (aside.marks == Aside::Marks::Strong) {
    isDirection = acts && isLower && isApart && !aside.isInItem;
  } else if (acts && setting.lastWord.empty()) {
    // "*Smiles* are free", "*smile* for me" and "So, *looks* matter" are spoken.
    isDirection = setting.isClosed || (isLower && (reacts || keys.size() > 1));
  } else if (acts) {
    isDirection =
        !is(setting.lastWord, Leading) && (isUncased ? reacts && isWhole : reacts || setting.isClosed);
  } else if (isApart && !aside.isInItem && !is(all[0], Speech) && !isOneOf(text.back(), "!?")) {
    const bool hasVerb = all[0].ends_with('s') && (all.size() == 1 ? isLower : is(all[1], Determiner));
    isDirection = hasVerb || (isLower && (all.size() > 1 || all[0].ends_with("ing")));
  }
  return isDirection ? std::optional(tags) : std::nullopt;
}

}  // namespace gestura::impl::inline speech
