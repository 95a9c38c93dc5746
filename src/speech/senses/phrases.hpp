#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gestura::impl::inline speech {

/// Numbers for the ways in which rules name a word: "fall", "~fall", "fal*", "<verb>".
using Symbols = std::vector<int>;

/// A word as the rules see it.
struct Token {
  std::string key;  ///< Its wordKey().
  Symbols symbols;  ///< All that name it.
  bool opensClause = false;
  bool closesClause = false;
  bool inQuestion = false;

  bool isAnyOf(const Symbols& choices) const;
};

/// How a language's words go back to their base forms.
struct Inflection {
  std::multimap<std::string, std::string, std::less<>> irregular;  ///< From a form to its base.
  std::vector<std::pair<std::string, std::string>> endings;        ///< And what replaces each.
  std::size_t shortestBase = 3;

  /// `key` itself comes first. Most of the others are no words, which does no harm.
  std::vector<std::string> basesOf(const std::string& key, bool isRegular) const;
};

/// docs/rules.md gives the syntax.
struct Wording {
  struct Part {
    Symbols choices;  ///< None stands for any word.
    bool isGap = false;
    bool takesStroke = false;
  };

  std::vector<Part> parts;
  bool opensClause = false;
  bool closesClause = false;
  bool inQuestion = false;
  int sense = 0;  ///< What its owner means by it.
  int rank = 0;   ///< The higher wins.
};

class Vocabulary {
 public:
  /// As a choice in a condition: the clause has no word there.
  static constexpr int kEdge = -1;

  /// "up|~go|<det>|^". A choice of several words is left out.
  Symbols choicesOf(std::string_view written);

  /// More than one where a choice has several words, as in Chinese. With `inflected`, the first word is as if
  /// it had a "~". Throws Error.
  std::vector<Wording> phrasesOf(std::string_view written, bool inflected = false);

  void addToClass(std::string_view name, std::string_view member);

  /// A class that a phrase names and that has no members.
  std::optional<std::string> emptyClass() const;

  Symbols symbolsOf(const std::string& key, std::span<const std::string> bases) const;

 private:
  int symbol(std::string name);

  /// One for each word of a choice.
  Symbols wordsOf(std::string_view choice, bool inflected);

  std::map<std::string, int, std::less<>> symbols_;
  std::multimap<int, int> classes_;  ///< Of each member.
  bool hasPrefixes_ = false;
};

/// A phrase in a text.
struct Occurrence {
  const Wording* phrase = nullptr;
  std::vector<std::size_t> words;  ///< Without those of its gaps.
  std::optional<std::size_t> stroke;
};

class PhraseIndex {
 public:
  void add(Wording phrase);
  bool empty() const { return phrases_.empty(); }

  /// The best that starts at word `first` and keeps within its clause. Of equals, the first that was added.
  std::optional<Occurrence> find(std::span<const Token> tokens, std::size_t first,
                                 const std::function<bool(const Occurrence&)>& accepts = {}) const;

 private:
  std::vector<Wording> phrases_;
  std::multimap<int, int> byFirstWord_;
};

}  // namespace gestura::impl::inline speech
