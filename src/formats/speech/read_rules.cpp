#include "formats/speech/read_rules.hpp"

#include <fmt/core.h>

#include "body/face/face_lexicon.hpp"
#include "core/embedded_file.hpp"
#include "core/shared_cache.hpp"
#include "core/text.hpp"
#include "formats/json.hpp"
#include "formats/json_field.hpp"
#include "speech/meaning/word_behaviors.hpp"
#include "speech/text/spelling.hpp"

namespace gestura::impl::inline formats {

namespace {

constexpr int kRulesVersion = 1;
constexpr std::string_view kConditionKeys = "after notAfter before notBefore near notNear";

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

class RulesReader {
 public:
  explicit RulesReader(const JsonField& root) : root_(root) {}

  Rules read() && {
    root_.requireVersion(kRulesVersion);
    root_.allowOnly(
        "version language description wordsPerGesture builtinWords capitalsMarkNames classes forms endings "
        "suffixes "
        "partsOfSpeech unstressed triggers idioms intensifiers softeners negationReach notWhenNegated beats "
        "question "
        "exclamation numbers notCounted labels list conjunctions statementOpeners alternatives pairs former "
        "latter");
    rules_.language = lowered(root_["language"].textOr());
    rules_.wordsPerGesture = root_["wordsPerGesture"].numberOr(rules_.wordsPerGesture, 1, 100);
    rules_.builtinWords = root_["builtinWords"].flagOr();
    readWords();
    readSenses();
    readCounting();
    add(root_["alternatives"], rules_.alternatives);
    add(root_["pairs"], rules_.pairs);
    add(root_["former"], rules_.references, kLeft);
    add(root_["latter"], rules_.references, kRight);
    for (const JsonField& beat : root_["beats"].items(kListLimit)) {
      beat.allowOnly("gesture share anyHand");
      rules_.beats.push_back({listOf(beat["gesture"].required()), beat["share"].numberOr(1, 0.001, 1000),
                              beat["anyHand"].flagOr()});
    }
    if (const std::optional<std::string> unknown = rules_.vocabulary.emptyClass())
      root_.reject(fmt::format("{} is not among its \"classes\"", *unknown));
    return std::move(rules_);
  }

 private:
  void count(std::size_t phrases) { kPhraseLimit.check(phrases_ += phrases, root_.where()); }

  void add(const JsonField& field, PhraseIndex& index, int sense = 0, int conditions = 0) {
    for (const std::string& written : listOf(field, kPhraseLimit)) {
      std::vector<Wording> phrases;
      try {
        phrases = rules_.vocabulary.phrasesOf(written, root_["suffixes"] && &index == &rules_.triggers);
      } catch (const Error& error) {
        field.reject(error.what());
      }
      count(1 + phrases.size() / 16);
      for (Wording& phrase : phrases) {
        phrase.sense = sense;
        phrase.rank += conditions;
        index.add(std::move(phrase));
      }
    }
  }

  void readWords() {
    rules_.capitalsMarkNames = root_["capitalsMarkNames"].flagOr();
    rules_.unstressed = setOf(root_["unstressed"], wordKey);
    for (const auto& [name, members] : root_["classes"].members()) {
      for (const std::string& member : listOf(members, kWordLimit))
        rules_.vocabulary.addToClass(name, member);
    }
    Inflection& inflection = rules_.inflection;
    for (const auto& [base, forms] : root_["forms"].members()) {
      for (const std::string& form : listOf(forms))
        inflection.irregular.emplace(wordKey(form), wordKey(base));
    }
    for (const std::string& ending : listOf(root_["endings"])) {
      const std::size_t arrow = ending.find('>');
      if (arrow == std::string::npos)
        root_["endings"].reject(fmt::format("\"{}\" must be an ending, \">\" and what replaces it", ending));
      inflection.endings.emplace_back(wordKey(ending.substr(0, arrow)), wordKey(ending.substr(arrow + 1)));
    }
    for (const std::string& suffix : listOf(root_["suffixes"])) {
      inflection.shortestBase = 4;
      for (const char* replacement : {"", "e"}) inflection.endings.emplace_back(wordKey(suffix), replacement);
    }
  }

  void addConditions(const JsonField& field, Sense& sense) {
    const std::vector<std::string_view> keys = split(kConditionKeys);
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const JsonField words = field[keys[i]];
      if (!words) continue;
      Condition& condition =
          sense.conditions.emplace_back(Condition{static_cast<Condition::Where>(i / 2), i % 2 == 0});
      condition.words = rules_.vocabulary.choicesOf(joined(listOf(words, kWordLimit), "|"));
      count(condition.words.size() / 16);
    }
  }

  Sense senseOf(const JsonField& field) {
    Sense sense{.gesture = listOf(field["gesture"]),
                .head = oneOf(field, "head", {kHeadLexemes.begin(), kHeadLexemes.end()}),
                .face = oneOf(field, "face", faces_),
                .weight = field["weight"].numberOr(Sense().weight, 0, 1),
                .amount = field["amount"].numberOr(kPlainAmount, 0, 1),
                .hand = handsNamed(field["hand"].textOr()),
                .negates = field["negates"].flagOr(),
                .keep = field["keep"].flagOr(),
                .isLiteral = field["literal"].flagOr()};
    if (field["hand"] && !sense.hand) field["hand"].reject("must be left, right or both");
    addConditions(field, sense);
    if (const JsonField as = field["as"]) {
      const JsonField conditions = root_["partsOfSpeech"][as.name()];
      if (!conditions) as.reject(fmt::format("\"{}\" is not among the \"partsOfSpeech\"", as.name()));
      conditions.allowOnly(kConditionKeys);
      addConditions(conditions, sense);
    }
    return sense;
  }

  void readSenses() {
    const std::string keys =
        fmt::format("words gesture head face weight amount hand negates keep literal as {}", kConditionKeys);
    // An idiom wins over a trigger of its own length.
    constexpr int kIdiomFirst = 20;
    rules_.senses.push_back({.weight = 0});
    add(root_["idioms"], rules_.triggers, 0, kIdiomFirst);
    for (const JsonField& trigger : root_["triggers"].items(kPhraseLimit)) {
      trigger.allowOnly(keys);
      const Sense& sense = rules_.senses.emplace_back(senseOf(trigger));
      add(trigger["words"].required(), rules_.triggers, static_cast<int>(rules_.senses.size() - 1),
          static_cast<int>(sense.conditions.size()));
    }
    for (const auto& [key, sense] :
         {std::pair("question", &rules_.question), {"exclamation", &rules_.exclamation}}) {
      root_[key].allowOnly("gesture head face weight");
      if (root_[key]) *sense = senseOf(root_[key]);
    }
    add(root_["intensifiers"], rules_.degrees, 1);
    add(root_["softeners"], rules_.degrees, -1);
    rules_.notWhenNegated = setOf(root_["notWhenNegated"], uppered);
    if (const JsonField reach = root_["negationReach"]) {
      const auto [before, after] = reach.numbers<2>(50);
      rules_.negationReach = {static_cast<std::size_t>(std::abs(before)),
                              static_cast<std::size_t>(std::abs(after))};
    }
  }

  void readCounting() {
    constexpr int kLargestShown = 10;
    int value = 0;
    for (const JsonField& names : root_["numbers"].items()) {
      if (value > kLargestShown) names.reject("numbers go from zero to ten");
      add(names, rules_.numbers, value);
      Wording digits = rules_.vocabulary.phrasesOf(std::to_string(value)).front();
      digits.sense = value++;
      if (digits.sense > 1) rules_.numbers.add(std::move(digits));
    }
    add(root_["notCounted"], rules_.notCounted);
    add(root_["labels"], rules_.labels);
    for (const JsonField& item : root_["list"].items(kListLimit)) rules_.list.push_back(listOf(item));
    add(root_["conjunctions"], rules_.conjunctions);
    add(root_["statementOpeners"], rules_.statementOpeners);
  }

  const JsonField& root_;
  const std::vector<std::string> faces_ = faceLexemeNames();
  Rules rules_;
  std::size_t phrases_ = 0;
};

}  // namespace

/// Never inlined, so that bindings/wasm/split.mjs can set it aside.
[[gnu::noinline, gnu::used]] Rules readRules(std::string_view bytes, const std::string& file) {
  kRulesSizeLimit.check(bytes.size(), {file});
  const Json document = parseJson(bytes, file);
  const JsonField root(document, file);
  return RulesReader(root).read();
}

std::shared_ptr<const Rules> builtinRules(std::string_view language) {
  static SharedCache<const EmbeddedFile*, Rules> cache;
  const std::span<const EmbeddedFile> others =
      language.empty() || language == "en" ? englishFiles() : languageFiles();
  const auto own = std::ranges::find(others, fmt::format("{}.json", language), &EmbeddedFile::name);
  const EmbeddedFile* file = own != others.end() ? &*own : englishFiles().data();
  return cache.get(file, [&] {
    Rules rules = readRules(file->content, std::string(file->name));
    rules.isBuiltin = true;
    return rules;
  });
}

}  // namespace gestura::impl::inline formats
