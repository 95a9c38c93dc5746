#include "speech/senses/places.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "speech/text/words.hpp"

namespace gestura::impl::inline speech {
namespace {

constexpr float kPlacingWeight = 0.87F;
constexpr float kReferringWeight = 0.85F;
constexpr std::size_t kForgottenAfter = 120;  ///< Words.

class PlaceFinder {
 public:
  PlaceFinder(const ParsedText& parsed, const Clauses& sentence, Places& places,
              std::vector<Suggestion>& suggestions)
      : parsed_(parsed), sentence_(sentence), places_(places), suggestions_(suggestions) {}

  void find() {
    const WordSpan whole{sentence_.front().first, sentence_.back().last};
    places_.idleWords += whole.size();
    if (places_.idleWords > kForgottenAfter) places_.things.clear();
    const std::optional<Occurrence> pair = parsed_.find(parsed_.rules.pairs, whole);
    for (std::size_t i = 0; i < sentence_.size(); ++i) {
      const WordSpan clause = sentence_[i];
      std::optional<Occurrence> joint = parsed_.find(parsed_.rules.alternatives, clause);
      if (!joint && pair && pair->words.back() < clause.last &&
          pair->words.back() + kLongestOption * 2 > clause.first)
        joint = parsed_.find(parsed_.rules.conjunctions,
                             {std::max(clause.first, pair->words.back() + 1), clause.last});
      const std::size_t middle = joint ? joint->words.front() : 0;
      const bool placed =
          joint && !parsed_.used[middle] &&
          place(middle == clause.first && i > 0 ? sentence_[i - 1] : WordSpan{clause.first, middle},
                {joint->words.back() + 1, clause.last});
      if (!placed) refer(clause);
    }
  }

 private:
  static constexpr std::size_t kLongestOption = 5;

  /// By which a later mention is known: a word without its plural, or two characters of Chinese or Japanese.
  std::string nameOf(std::size_t word) const {
    const std::string& key = parsed_.tokens[word].key;
    if (isUnspaced(codePointAt(key, 0).code))
      return word > 0 && !parsed_.tokens[word].opensClause && !parsed_.isUnstressed(word - 1)
                 ? parsed_.tokens[word - 1].key + key
                 : key;
    return key.size() > 3 && key.ends_with('s') ? key.substr(0, key.size() - 1) : key;
  }

  bool isNumber(std::size_t word) const {
    return isDigit(parsed_.tokens[word].key[0]) || parsed_.rules.numbers.find(parsed_.tokens, word);
  }

  bool suggest(std::size_t word, const char* lexeme, Side side, float weight) {
    std::optional<GestureBehavior> gesture = parsed_.triggers.choose({lexeme});
    if (!gesture) return false;
    gesture->place = side == kLeft ? kOwnSide : -kOwnSide;
    suggestions_.push_back({.word = word, .gesture = gesture, .weight = weight, .isLiteral = true});
    places_.idleWords = 0;
    return true;
  }

  bool place(WordSpan left, WordSpan right) {
    // An option that does not end its clause ends with its first run of stressed words.
    const std::optional<std::size_t> opening = parsed_.firstStressed(right);
    if (!opening || *opening > right.first + kLongestOption) return false;
    if (right.size() > kLongestOption ||
        parsed_.firstStressed({right.last - 1, right.last}) == std::nullopt) {
      std::size_t end = *opening + 1;
      while (end < std::min(right.last, *opening + 2) && !parsed_.isUnstressed(end)) ++end;
      right.last = end;
    }
    // "The red one or the blue one" differ before they end.
    while (left.size() > 1 && right.size() > 1 &&
           parsed_.tokens[left.last - 1].key == parsed_.tokens[right.last - 1].key) {
      --left.last;
      --right.last;
    }
    const PerSide<std::optional<std::size_t>> heads{parsed_.lastStressed(left), parsed_.lastStressed(right)};
    if (!heads[kLeft] || !heads[kRight] || *heads[kLeft] + 3 < left.last || isNumber(*heads[kLeft]) ||
        isNumber(*opening) || nameOf(*heads[kLeft]) == nameOf(*heads[kRight]))
      return false;
    // Nothing is on offer in "not tea or coffee".
    if (std::ranges::any_of(suggestions_, [&](const Suggestion& other) {
          return other.negates && other.word >= left.first && other.word < left.last;
        }))
      return false;
    // "Up or down" and "yes or no" have gestures of their own.
    if (std::ranges::any_of(suggestions_, [&](const Suggestion& other) {
          return other.gesture && other.weight >= kPlacingWeight &&
                 (other.word == heads[kLeft] || other.word == heads[kRight]);
        }))
      return false;
    // Two that are named again keep their sides, in either order.
    const bool isSwapped = sideOf(*heads[kLeft]) == kRight || sideOf(*heads[kRight]) == kLeft;
    places_.things.clear();
    for (const Side side : kSides) {
      const Side own = isSwapped ? opposite(side) : side;
      if (suggest(*heads[side], "PLACE", own, kPlacingWeight))
        places_.things.push_back({nameOf(*heads[side]), own});
    }
    return true;
  }

  std::optional<Side> sideOf(std::size_t word) const {
    const auto thing = std::ranges::find(places_.things, nameOf(word), &Places::Thing::name);
    return thing != places_.things.end() ? std::optional(thing->side) : std::nullopt;
  }

  void refer(WordSpan clause) {
    for (std::size_t i = clause.first; i < clause.last && !places_.things.empty(); ++i) {
      const std::optional<Occurrence> reference = parsed_.rules.references.find(parsed_.tokens, i);
      const std::optional<Side> side = reference ? static_cast<Side>(reference->phrase->sense) : sideOf(i);
      if (!side) continue;
      const std::size_t word =
          reference ? parsed_.firstStressed({i, reference->words.back() + 1}).value_or(i) : i;
      std::erase_if(suggestions_, [&](const Suggestion& other) { return reference && other.word == word; });
      for (Suggestion& other : suggestions_) {
        if (other.gesture && other.isLiteral && other.word > i && other.word < clause.last)
          other.gesture->place = *side == kLeft ? kDepictedAt : -kDepictedAt;
      }
      suggest(word, "REFER", *side, kReferringWeight);
    }
  }

  static constexpr float kOwnSide = 0.1F;  ///< These gestures are on their hand's side as they are written.
  static constexpr float kDepictedAt = 0.7F;

  const ParsedText& parsed_;
  const Clauses& sentence_;
  Places& places_;
  std::vector<Suggestion>& suggestions_;
};

}  // namespace

void findPlaces(const ParsedText& parsed, const Clauses& sentence, Places& places,
                std::vector<Suggestion>& suggestions) {
  PlaceFinder(parsed, sentence, places, suggestions).find();
}

}  // namespace gestura::impl::inline speech
