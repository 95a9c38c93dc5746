#include "formats/speech/read_rules.hpp"

#include <fmt/core.h>

#include "body/face/face_lexicon.hpp"
#include "core/embedded_file.hpp"
#include "core/text.hpp"
#include "formats/json.hpp"
#include "formats/json_field.hpp"
#include "speech/meaning/word_behaviors.hpp"
#include "speech/text/spelling.hpp"

namespace gestura::impl::inline formats {

namespace {

constexpr int kRulesVersion = 1;

/// A list, or one text with commas between its items.
std::vector<std::string> listOf(const JsonField& field, const Limit& limit = kListLimit) {
  std::vector<std::string> items;

  for (const JsonField& part : field.isText() ? std::vector{field} : field.items()) {
    for (const std::string_view item : split(part.text(), ",")) {
      if (!kNameLimit.allows(item.size())) kNameLimit.refuse(part.where());
      if (!trimmed(item).empty()) items.emplace_back(trimmed(item));
    }
  }
  limit.check(items.size(), field.where());
  return items;
}

WordSet setOf(const JsonField& field, std::string (*normalise)(std::string_view)) {
  WordSet words;
  for (const std::string& word : listOf(field, kWordLimit)) words.insert(normalise(word));
  return words;
}

std::string oneOf(const JsonField& field, const std::string& key, const std::vector<std::string>& names) {
  std::string name = uppered(trimmed(field[key].textOr()));
  if (!name.empty() && std::ranges::count(names, name) == 0)
    field[key].reject(fmt::format("unknown lexeme \"{}\"{}", name, suggestion(name, names)));
  return name;
}

Rule readRule(const JsonField& field, bool hasWords) {
  field.allowOnly(hasWords ? "words gesture head face weight negates keep" : "gesture head face weight");
  return {hasWords ? listOf(field["words"].required(), kPhraseLimit) : std::vector<std::string>(),
          listOf(field["gesture"]),
          oneOf(field, "head", {kHeadLexemes.begin(), kHeadLexemes.end()}),
          oneOf(field, "face", faceLexemeNames()),
          field["weight"].numberOr(Rule().weight, 0, 1),
          field["negates"].flagOr(),
          field["keep"].flagOr()};
}

}  // namespace

Rules readRules(std::string_view bytes, const std::string& file) {
  kRulesSizeLimit.check(bytes.size(), {file});
  const Json document = parseJson(bytes, file);
  const JsonField root(document, file);
  root.requireVersion(kRulesVersion);
  root.allowOnly(
      "version wordsPerGesture builtinWords triggers beats question exclamation list conjunctions unstressed "
      "suffixes notWhenNegated");
  Rules rules;
  rules.wordsPerGesture = root["wordsPerGesture"].numberOr(rules.wordsPerGesture, 1, 100);
  rules.builtinWords = root["builtinWords"].flagOr();
  std::size_t phrases = 0;
  for (const JsonField& trigger : root["triggers"].items(kPhraseLimit)) {
    phrases += rules.triggers.emplace_back(readRule(trigger, true)).words.size();
    kPhraseLimit.check(phrases, root.where());
  }
  for (const JsonField& beat : root["beats"].items(kListLimit)) {
    beat.allowOnly("gesture share anyHand");
    rules.beats.push_back({listOf(beat["gesture"].required()), beat["share"].numberOr(1, 0.001, 1000),
                           beat["anyHand"].flagOr()});
  }
  if (const JsonField question = root["question"]) rules.question = readRule(question, false);
  if (const JsonField exclamation = root["exclamation"]) rules.exclamation = readRule(exclamation, false);
  for (const JsonField& item : root["list"].items(kListLimit)) rules.list.push_back(listOf(item));
  rules.conjunctions = setOf(root["conjunctions"], wordKey);
  rules.unstressed = setOf(root["unstressed"], wordKey);
  for (const std::string& suffix : listOf(root["suffixes"])) rules.suffixes.push_back(wordKey(suffix));
  rules.notWhenNegated = setOf(root["notWhenNegated"], uppered);
  return rules;
}

Rules englishRules() { return readRules(englishFiles().front().content, "english.json"); }

}  // namespace gestura::impl::inline formats
