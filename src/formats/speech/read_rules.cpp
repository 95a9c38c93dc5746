#include "formats/speech/read_rules.hpp"

#include <fmt/core.h>

#include "body/face/face_lexicon.hpp"
#include "core/embedded_file.hpp"
#include "core/text.hpp"
#include "formats/json.hpp"
#include "formats/json_field.hpp"
#include "speech/meaning/accents.hpp"
#include "speech/text/spelling.hpp"

namespace gestura::impl {

std::span<const EmbeddedFile> englishFiles();

namespace {

constexpr int kRulesVersion = 1;

/// A list, or one text with commas between its items.
std::vector<std::string> listOf(const std::optional<JsonField>& field, const Limit& limit = kListLimit) {
  std::vector<std::string> items;
  if (!field) return items;
  for (const JsonField& part : field->isText() ? std::vector{*field} : field->items()) {
    const std::string text = part.text();
    for (const std::string_view item : split(text, ",")) {
      if (!kNameLimit.allows(item.size())) kNameLimit.refuse(part.where());
      if (!trimmed(item).empty()) items.emplace_back(trimmed(item));
    }
  }
  limit.check(items.size(), field->where());
  return items;
}

WordSet setOf(const std::optional<JsonField>& field, std::string (*normalise)(std::string_view)) {
  WordSet words;
  for (const std::string& word : listOf(field, kWordLimit)) words.insert(normalise(word));
  return words;
}

float numberOr(const JsonField& field, const std::string& key, double low, double high, float fallback) {
  return field.find(key) ? static_cast<float>(field[key].number(low, high)) : fallback;
}

std::string oneOf(const JsonField& field, const std::string& key, const std::vector<std::string>& names) {
  std::string name = uppered(trimmed(field.textOr(key, "")));
  if (!name.empty() && std::ranges::count(names, name) == 0)
    field[key].reject(fmt::format("unknown lexeme \"{}\"{}", name, suggestion(name, names)));
  return name;
}

Rule readRule(const JsonField& field, bool hasWords) {
  field.allowOnly(hasWords ? "words gesture head face weight negates" : "gesture head face weight");
  return {hasWords ? listOf(field["words"], kPhraseLimit) : std::vector<std::string>(),
          listOf(field.find("gesture")),
          oneOf(field, "head", {kHeadLexemes.begin(), kHeadLexemes.end()}),
          oneOf(field, "face", faceLexemeNames()),
          numberOr(field, "weight", 0, 1, Rule().weight),
          field.isSet("negates")};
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
  rules.wordsPerGesture = numberOr(root, "wordsPerGesture", 1, 100, rules.wordsPerGesture);
  rules.builtinWords = root.isSet("builtinWords");
  std::size_t phrases = 0;
  for (const JsonField& trigger : root.itemsAt("triggers", kPhraseLimit)) {
    phrases += rules.triggers.emplace_back(readRule(trigger, true)).words.size();
    kPhraseLimit.check(phrases, root.where());
  }
  for (const JsonField& beat : root.itemsAt("beats", kListLimit)) {
    beat.allowOnly("gesture share anyHand");
    rules.beats.push_back(
        {listOf(beat["gesture"]), numberOr(beat, "share", 0.001, 1000, 1), beat.isSet("anyHand")});
  }
  if (const auto question = root.find("question")) rules.question = readRule(*question, false);
  if (const auto exclamation = root.find("exclamation")) rules.exclamation = readRule(*exclamation, false);
  for (const JsonField& item : root.itemsAt("list", kListLimit)) rules.list.push_back(listOf(item));
  rules.conjunctions = setOf(root.find("conjunctions"), wordKey);
  rules.unstressed = setOf(root.find("unstressed"), wordKey);
  for (const std::string& suffix : listOf(root.find("suffixes"))) rules.suffixes.push_back(wordKey(suffix));
  rules.notWhenNegated = setOf(root.find("notWhenNegated"), uppered);
  return rules;
}

Rules englishRules() { return readRules(englishFiles().front().content, "english.json"); }

}  // namespace gestura::impl
