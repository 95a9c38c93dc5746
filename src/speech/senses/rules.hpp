#pragma once

#include <array>
#include <set>

#include "gesture/asset/pack.hpp"
#include "speech/senses/phrases.hpp"

namespace gestura::impl::inline speech {

/// Names for one gesture, each a lexeme with or without a type after it: "YOU", "DEICTIC YOU". The one that
/// the earliest pack knows is played.
using GestureNames = std::vector<std::string>;

/// What must, or must not, stand by a phrase.
struct Condition {
  enum class Where : std::uint8_t { Previous, Next, InSentence };

  Where where = Where::Previous;
  bool isWanted = true;
  Symbols words;
};

/// What some phrases mean for the body. With nothing to do, it keeps the words within them from firing.
struct Sense {
  GestureNames gesture;
  std::string head;
  std::string face;
  float weight = 0.6F;  ///< Who wins where there is not room for all.
  float amount = kPlainAmount;
  std::optional<Hands> hand;
  bool negates = false;
  bool keep = false;       ///< As a tag is kept: it is a greeting, a yes or a no.
  bool isLiteral = false;  ///< It depicts its words, so a negation cancels it.
  std::vector<Condition> conditions;
};

struct BeatRule {
  GestureNames gesture;
  float share = 1;
  bool anyHand = false;  ///< It may be played with the left hand or with both, by chance.
};

/// How a mood or a speaker changes the choice of gestures.
struct Leanings {
  float rate = 1;                      ///< Times as many.
  std::map<std::string, float> likes;  ///< Added to the weight of a lexeme.
};

using WordSet = std::set<std::string, std::less<>>;

/// How one language is gestured. docs/rules.md describes the file.
struct Rules {
  std::string language;
  bool isBuiltin = false;
  float wordsPerGesture = 4.5F;
  bool builtinWords = false;  ///< The words of the built-in pack, which are English, are triggers too.
  bool capitalsMarkNames = false;
  Vocabulary vocabulary;
  Inflection inflection;
  WordSet unstressed;

  std::vector<Sense> senses;
  PhraseIndex triggers;                            ///< Their `sense` is one of those.
  PhraseIndex degrees;                             ///< It is 1 for an intensifier and -1 for a softener.
  std::array<std::size_t, 2> negationReach{0, 4};  ///< Words before, and after.
  WordSet notWhenNegated;  ///< Lexemes, in upper case, that are literal whatever calls for them.
  Sense question;          ///< On a question's last stressed word.
  Sense exclamation;
  std::vector<BeatRule> beats;  ///< Only the first may come twice running.

  PhraseIndex numbers;             ///< Their `sense` is their value.
  PhraseIndex notCounted;          ///< After a number that is no count,
  PhraseIndex labels;              ///< and before one.
  std::vector<GestureNames> list;  ///< For the first item of a list, the second, and so on.
  PhraseIndex conjunctions;        ///< Before a list's last item.
  PhraseIndex statementOpeners;

  PhraseIndex alternatives;
  PhraseIndex pairs;       ///< They make a later conjunction join alternatives.
  PhraseIndex references;  ///< Their `sense` is the Side: the former is on the left.
};

}  // namespace gestura::impl::inline speech
