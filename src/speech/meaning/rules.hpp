#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace gestura::impl::inline speech {

/// Names for one gesture, each a lexeme with or without a type after it: "YOU", "DEICTIC YOU". The one that
/// the earliest pack knows is played.
using GestureNames = std::vector<std::string>;

/// What some words call for. With nothing to do, it keeps shorter phrases within them from firing.
struct Rule {
  std::vector<std::string> words;  ///< Phrases. "^" ties one to the start of a clause, and "$" to its end.
  GestureNames gesture;
  std::string head;
  std::string face;
  float weight = 0.6F;  ///< Who wins where there is not room for all.
  bool negates = false;
  bool keep = false;  ///< As a tag is kept: it is a greeting, a yes or a no.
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

/// How one language is gestured. docs/speech.md describes the file. Words are wordKey()s.
struct Rules {
  float wordsPerGesture = 4.5F;
  bool builtinWords = false;  ///< The words of the built-in pack, which are English, are triggers too.
  std::vector<Rule> triggers;
  std::vector<BeatRule> beats;  ///< Only the first may come twice running.
  Rule question;                ///< On a question's last stressed word.
  Rule exclamation;
  std::vector<GestureNames> list;  ///< For the first item of a list, the second, and so on.
  WordSet conjunctions;            ///< Before a list's last item.
  WordSet unstressed;
  std::vector<std::string> suffixes;  ///< With which a trigger still fires.
  WordSet notWhenNegated;             ///< Lexemes, in upper case.
};

}  // namespace gestura::impl::inline speech
