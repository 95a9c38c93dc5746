#include "speech/meaning/text_analysis.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "speech/text/spelling.hpp"
#include "speech/text/words.hpp"
#include "speech/visemes.hpp"

namespace gestura::impl::inline speech {
namespace {

/// From word `first` up to word `last`.
struct Span {
  std::size_t first = 0;
  std::size_t last = 0;

  std::size_t size() const { return last - first; }
};

class Analyser {
 public:
  Analyser(std::string_view text, std::span<const Word> words, const Triggers& triggers)
      : text_(text), words_(words), triggers_(triggers), rules_(triggers.rules()) {}

  TextAnalysis read() && {
    std::vector<std::vector<Span>> sentences(1);
    for (std::size_t i = 0, first = 0; i < words_.size(); ++i) {
      const Break after = breakAfter(text_, words_, i);
      analysis_.tokens.push_back({wordKey(words_[i].text), i == first, after != Break::None});
      if (after == Break::None) continue;
      sentences.back().push_back({first, i + 1});
      first = i + 1;
      if (after == Break::Sentence) sentences.emplace_back();
    }
    sentences.pop_back();
    inLanguage_ = isInLanguage();
    analysis_.stress.resize(words_.size());
    for (const std::vector<Span>& clauses : sentences) {
      for (const Span clause : clauses) {
        weighStress(clause);
        findTriggers(clause);
      }
      markEnding(clauses.back());
      if (inLanguage_) findList(clauses);
    }
    return std::move(analysis_);
  }

 private:
  const std::string& key(std::size_t word) const { return analysis_.tokens[word].key; }
  bool isUnstressed(std::size_t word) const { return inLanguage_ && rules_.unstressed.contains(key(word)); }

  /// A third or more of any prose is unstressed words. A few words prove nothing either way.
  bool isInLanguage() const {
    constexpr std::size_t kTooFew = 8;
    const auto known = std::ranges::count_if(analysis_.tokens, [&](const Token& token) {
      return token.key.size() > 1 && rules_.unstressed.contains(token.key);
    });
    return words_.size() < kTooFew || rules_.unstressed.empty() ||
           9 * static_cast<std::size_t>(known) >= words_.size();
  }

  std::optional<std::size_t> lastStressed(Span span) const {
    for (std::size_t i = span.last; i-- > span.first;) {
      if (!isUnstressed(i)) return i;
    }
    return std::nullopt;
  }

  /// Long words carry more news than short ones, and a clause's main stress falls on its last.
  void weighStress(Span clause) {
    const std::optional<std::size_t> nucleus = lastStressed(clause);
    for (std::size_t i = clause.first; i < clause.last; ++i) {
      const std::string& text = words_[i].text;
      const bool shouted = text.size() > 1 && text == uppered(text) && text != lowered(text);
      const auto length = static_cast<float>(spokenLength(text));
      if (!isUnstressed(i)) analysis_.stress[i] = std::min(length, 0.6F) + (i == nucleus ? 0.4F : 0);
      if (shouted) analysis_.stress[i] = std::min(analysis_.stress[i] + 0.5F, 1.0F);
      if (words_[i].accent) analysis_.stress[i] = words_[i].accent->strength;
    }
  }

  void findTriggers(Span clause) {
    constexpr std::size_t kNegationReach = 4;
    std::size_t negatedUntil = 0;
    for (std::size_t i = clause.first; i < clause.last;) {
      const Trigger* trigger =
          triggers_.find(std::span(analysis_.tokens).subspan(i, clause.last - i), inLanguage_);
      const Span phrase{i, i + (trigger != nullptr ? trigger->words.size() : 1)};
      i = phrase.last;
      if (trigger == nullptr) continue;
      const bool contradicted = phrase.first < negatedUntil && trigger->suggestion.gesture &&
                                rules_.notWhenNegated.contains(uppered(trigger->suggestion.gesture->lexeme));
      if (trigger->negates) negatedUntil = phrase.last + kNegationReach;
      if (contradicted) continue;
      std::size_t word = phrase.first;
      while (word < phrase.last && isUnstressed(word)) ++word;
      analysis_.suggestions.emplace_back(trigger->suggestion).word = word < phrase.last ? word : phrase.first;
    }
  }

  void markEnding(Span clause) {
    const std::string_view gap = gapAfter(text_, words_, clause.last - 1);
    const bool exclaims = gap.find('!') != gap.npos || gap.find("！") != gap.npos;
    if (!asksQuestion(gap) && !exclaims) return;
    const Rule& rule = asksQuestion(gap) ? rules_.question : rules_.exclamation;
    analysis_.suggestions.push_back(
        triggers_.suggestionOf(rule, lastStressed(clause).value_or(clause.last - 1)));
  }

  /// "A, B and C" or "A, B, and C": the end of one clause, then short ones up to a conjunction.
  void findList(std::span<const Span> clauses) {
    constexpr std::size_t kLongestItem = 3;
    std::vector<Span> items;
    for (const Span clause : clauses) {
      std::size_t joint = clause.first;
      while (joint < clause.last && !rules_.conjunctions.contains(key(joint))) ++joint;
      const Span before{clause.first, joint};
      const bool continues =
          !items.empty() && before.size() <= kLongestItem &&
          (before.size() == 0 ||
           (!opensStatement(before) && (before.size() < kLongestItem || !isUnstressed(before.last - 1))));
      if (continues && before.size() > 0) items.push_back(before);
      const Span after{std::min(joint + 1, clause.last), clause.last};
      if (continues && items.size() >= 2 && after.size() > 0 && after.size() <= kLongestItem + 1 &&
          !opensStatement(after)) {
        items.push_back(after);
        return addList(items);
      }
      // A lone word before the first comma is more often "Well" or "Yes" than an item.
      if (!continues || joint < clause.last)
        items.assign(clause.size() > 1 || !hasTrigger(clause) ? 1 : 0, clause);
    }
  }

  bool hasTrigger(Span span) const {
    return triggers_.find(std::span(analysis_.tokens).subspan(span.first, span.size()), true) != nullptr;
  }

  /// As "it was" and "you can" do, and "the sea" does not.
  bool opensStatement(Span span) const {
    return span.size() > 1 && isUnstressed(span.first) && isUnstressed(span.first + 1);
  }

  void addList(std::span<const Span> items) {
    std::vector<Suggestion> list;
    for (std::size_t i = 0; i < std::min(items.size(), rules_.list.size()); ++i) {
      Span item = items[i];
      // The last item runs on into the rest of its clause, so it is taken to be as long as the one before.
      if (i + 1 == items.size())
        item.last =
            std::min(item.last, item.first + items[i - 1].size() + (isUnstressed(item.first) ? 1 : 0));
      const std::optional<std::size_t> word = lastStressed(item);
      const std::optional<GestureBehavior> gesture = triggers_.choose(rules_.list[i]);
      if (!word || !gesture) return;
      list.push_back({*word, gesture});
    }
    if (list.size() == items.size()) analysis_.lists.push_back(std::move(list));
  }

  std::string_view text_;
  std::span<const Word> words_;
  const Triggers& triggers_;
  const Rules& rules_;
  bool inLanguage_ = true;
  TextAnalysis analysis_;
};

}  // namespace

TextAnalysis analyseText(std::string_view text, std::span<const Word> words, const Triggers& triggers) {
  return Analyser(text, words, triggers).read();
}

}  // namespace gestura::impl::inline speech
