#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>

#include "behavior/block.hpp"
#include "speech/meaning/rules.hpp"

namespace gestura::impl::inline speech {

/// What a word calls for, whether or not there is room. A beat has no gesture yet.
struct Suggestion {
  std::size_t word = 0;
  std::optional<GestureBehavior> gesture;
  std::string head;
  std::string face;
  float weight = 0;
  bool keep = false;
};

/// A rule's phrase, or one of a pack's words.
struct Trigger {
  std::vector<std::string> words;
  bool opensClause = false;
  bool closesClause = false;
  Suggestion suggestion;
  bool negates = false;
  bool anyLanguage = false;  ///< It is a word of the user's own pack.
};

/// A word as the rules see it.
struct Token {
  std::string key;  ///< Folded.
  bool opensClause = false;
  bool closesClause = false;
};

/// Rules joined to packs: which words call for which of their gestures.
class Triggers {
 public:
  /// A word of the user's own packs comes before a rule, and a rule before a word of the built-in pack.
  Triggers(Rules rules, Packs packs, const WarningHandler& warnings = {});

  const Rules& rules() const { return rules_; }
  const Packs& packs() const { return packs_; }

  std::optional<GestureBehavior> choose(const GestureNames& names) const;
  Suggestion suggestionOf(const Rule& rule, std::size_t word) const {
    return {word, choose(rule.gesture), rule.head, rule.face, rule.weight, rule.keep};
  }

  /// The longest that `tokens` starts with, within its clause, or null.
  const Trigger* find(std::span<const Token> tokens, bool inLanguage) const;

 private:
  void add(std::string_view phrase, Trigger trigger, bool onlyIfNew);
  void addWordsOf(const Pack& pack, bool isOwn);
  const Trigger* findUnder(std::string_view first, std::span<const Token> tokens, bool inLanguage) const;

  Rules rules_;
  Packs packs_;
  std::multimap<std::string, Trigger, std::less<>> triggers_;  ///< By first word, in order of precedence.
  std::set<std::string> phrases_;
};

}  // namespace gestura::impl::inline speech
