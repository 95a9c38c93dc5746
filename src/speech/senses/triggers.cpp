#include "speech/senses/triggers.hpp"

#include "core/text.hpp"
#include "gesture/asset/lookup.hpp"

namespace gestura::impl::inline speech {
namespace {

constexpr float kOwnWordWeight = 1.2F;
constexpr float kBuiltinWordWeight = 0.6F;

void addWordsOf(const Pack& pack, float weight, PackWords& words) {
  for (const MapEntry& entry : pack.entries) {
    if (entry.alias || entry.words.empty() || !entry.offends.empty()) continue;
    for (const std::string& written : entry.words) {
      for (Wording& phrase : words.vocabulary.phrasesOf(written, true)) {
        phrase.sense = static_cast<int>(words.suggestions.size());
        words.phrases.add(std::move(phrase));
      }
    }
    words.suggestions.push_back(
        {.gesture = GestureBehavior{.lexeme = entry.lexeme, .type = entry.type}, .weight = weight});
  }
}

}  // namespace

/// Never inlined, so that bindings/wasm/split.mjs can set it aside.
[[gnu::noinline, gnu::used]] Triggers::Triggers(std::shared_ptr<const Rules> rules, Packs packs,
                                                const WarningHandler& warnings)
    : rules_(std::move(rules)), packs_(std::move(packs)) {
  for (const auto& pack : packs_) {
    if (!pack->isBuiltin()) addWordsOf(*pack, kOwnWordWeight, ownWords_);
    if (pack->isBuiltin() && rules_->builtinWords) addWordsOf(*pack, kBuiltinWordWeight, builtinWords_);
  }
  if (rules_->isBuiltin || std::ranges::none_of(packs_, &Pack::isBuiltin)) return;
  std::vector<std::string> unknown;
  for (const Sense& sense : rules_->senses) {
    if (!sense.gesture.empty() && !choose(sense.gesture)) unknown.push_back(sense.gesture.front());
  }
  if (!unknown.empty()) warn(warnings, {}, "no pack has these gestures of the rules: " + joined(unknown));
}

std::optional<GestureBehavior> Triggers::choose(const GestureNames& names) const {
  for (const auto& pack : packs_) {
    for (const std::string& name : names) {
      const std::vector<std::string_view> parts = split(name);
      if (parts.empty()) continue;
      GestureBehavior choice{.lexeme = parts[0], .type = parts.size() > 1 ? parts[1] : ""};
      const std::vector<Match> matches = findGesture({pack}, {choice.lexeme, choice.type}).matches;
      if (!matches.empty() && (!rules_->isBuiltin || matches[0].entry->offends.empty())) return choice;
    }
  }
  return std::nullopt;
}

Suggestion Triggers::suggestionOf(const Sense& sense, std::size_t word) const {
  std::optional<GestureBehavior> gesture = choose(sense.gesture);
  if (gesture) {
    gesture->amount = sense.amount;
    if (sense.hand && !findGesture(packs_, {gesture->lexeme, gesture->type, sense.hand}).matches.empty())
      gesture->hand = sense.hand;
  }
  return {word, gesture, sense.head, sense.face, sense.weight, sense.keep, sense.isLiteral, sense.negates};
}

}  // namespace gestura::impl::inline speech
