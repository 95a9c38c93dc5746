#pragma once

#include "behavior/block.hpp"
#include "speech/senses/rules.hpp"

namespace gestura::impl::inline speech {

/// What a word calls for, whether or not there is room. A beat has no gesture yet.
struct Suggestion {
  std::size_t word = 0;
  std::optional<GestureBehavior> gesture;
  std::string head;
  std::string face;
  float weight = 0;
  bool keep = false;
  bool isLiteral = false;
  bool negates = false;
};

/// The `words` of packs.
struct PackWords {
  Vocabulary vocabulary;
  PhraseIndex phrases;
  std::vector<Suggestion> suggestions;  ///< By a phrase's sense.
};

/// Rules joined to packs: which words call for which of their gestures.
class Triggers {
 public:
  Triggers(std::shared_ptr<const Rules> rules, Packs packs, const WarningHandler& warnings = {});

  const Rules& rules() const { return *rules_; }
  const Packs& packs() const { return packs_; }

  /// Those of the user's own packs come before the rules, in any language.
  const PackWords& ownWords() const { return ownWords_; }

  /// These come after the rules, if those ask for them.
  const PackWords& builtinWords() const { return builtinWords_; }

  std::optional<GestureBehavior> choose(const GestureNames& names) const;
  Suggestion suggestionOf(const Sense& sense, std::size_t word) const;

 private:
  std::shared_ptr<const Rules> rules_;
  Packs packs_;
  PackWords ownWords_;
  PackWords builtinWords_;
};

}  // namespace gestura::impl::inline speech
