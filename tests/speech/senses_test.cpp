#include <fmt/core.h>

#include "core/text.hpp"
#include "formats/speech/read_rules.hpp"
#include "gesture/asset/lookup.hpp"
#include "speech/senses/text_analysis.hpp"
#include "speech/text/language.hpp"
#include "speech/text/words.hpp"
#include "support/packs.hpp"
#include "support/show.hpp"

namespace gestura::impl {
namespace {

using namespace testing;

Triggers triggersOf(std::string_view json) {
  return {std::make_shared<const Rules>(readRules(json, "rules")), {test::builtinPack()}};
}

Triggers builtinTriggers(std::string_view language) {
  return {builtinRules(language), {test::builtinPack()}};
}

/// "word=LEXEME" for all that the text calls for with at least that weight, with any amount and side.
std::string calledFor(std::string_view text, const Triggers& triggers, float weight = 0) {
  const std::vector<Word> words = splitWords(text);
  Places places;
  TextAnalysis analysis = analyseText({text, languageOf(text)}, words, triggers, places);
  std::erase_if(analysis.suggestions, [&](const Suggestion& suggested) { return suggested.weight < weight; });
  for (const auto& list : analysis.lists)
    analysis.suggestions.insert(analysis.suggestions.end(), list.begin(), list.end());
  std::vector<std::string> found;
  for (const Suggestion& suggested : analysis.suggestions) {
    if (!suggested.gesture) continue;
    const GestureBehavior& gesture = *suggested.gesture;
    std::string& name =
        found.emplace_back(fmt::format("{}={}{}", words[suggested.word].text, gesture.lexeme, gesture.type));
    if (gesture.amount != kPlainAmount) name += fmt::format("({:.2})", gesture.amount);
    if (gesture.place != 0) name += gesture.place > 0 ? "<" : ">";
  }
  return joined(found, " ");
}

const Triggers& small() {
  static const Triggers kSmall = triggersOf(R"json({
    "capitalsMarkNames": true,
    "classes": {"det": "a, the", "drink": "water, ~wine"},
    "forms": {"fall": "fell, fallen"},
    "endings": "s>, ed>, ing>, ing>e",
    "partsOfSpeech": {"verb": {"notAfter": "<det>"}},
    "unstressed": "a, the, it, is, in, of, or, and, I, he, was, we, have, can, one",
    "triggers": [
      {"words": "~fall", "gesture": "FALL", "as": "verb", "literal": true},
      {"words": "~spin", "gesture": "SPIN", "notNear": "story"},
      {"words": "big, enorm*", "gesture": "BIG", "literal": true},
      {"words": "~pour ... <drink>", "gesture": "POUR"},
      {"words": "~go !up|skyward", "gesture": "UP"},
      {"words": "^stop", "gesture": "STOP"},
      {"words": "really?", "gesture": "WHY"},
      {"words": "巨大|很大", "gesture": "BIG"},
      {"words": "not, never", "negates": true}],
    "idioms": "~fall in love, big deal",
    "intensifiers": "very", "softeners": "a bit",
    "numbers": ["", "", "two", "three"], "notCounted": "hundred", "labels": "room",
    "list": ["FIRST", "SECOND", "THIRD"], "conjunctions": "and, or", "statementOpeners": "never, it",
    "alternatives": "or", "pairs": "between", "former": "the former", "latter": "the latter"})json");
  return kSmall;
}

void expectCalls(const Triggers& triggers, std::initializer_list<std::pair<const char*, const char*>> cases,
                 float weight = 0) {
  for (const auto& [text, expected] : cases) EXPECT_EQ(calledFor(text, triggers, weight), expected) << text;
}

TEST(Senses, MatchInflectionsClassesGapsAndAnchors) {
  expectCalls(small(), {{"It fell. It is spinning.", "fell=FALL spinning=SPIN"},
                        {"He poured the big wines.", "poured=POUR big=BIG"},
                        {"He poured, water ran.", ""},
                        {"Enormously so. It is going... It went, go skyward.", "Enormously=BIG skyward=UP"},
                        {"Stop it. The bus will stop.", "Stop=STOP"},
                        {"Really? It really is.", "Really=WHY"},
                        {"房子很大。", "很=BIG"}});
}

TEST(Senses, KeepOutOfIdiomsNamesNegationsAndOtherSenses) {
  for (const char* text :
       {"He fell in love.", "It is a big deal.", "We met in the fall.", "He spins a story.", "It is not big.",
        "I saw Big Ben there.", "Big Ben is striking."})
    EXPECT_EQ(calledFor(text, small()), "") << text;
  expectCalls(small(), {{"It is not red, it is big.", "big=BIG"}, {"It is not red and is big.", "big=BIG"}});
}

TEST(Senses, DepictAVerbOnlyWhereItIsMeantLiterally) {
  const auto depicted = [](const char* text, const char* language = "en") {
    return calledFor(text, builtinTriggers(language), 0.84F);
  };
  for (const char* text :
       {"Just let it slide.", "She let the remark slide.", "Go to the next slide.", "Slide, please.",
        "Standards are sliding.", "Drill down.", "They drilled into the accounts.", "Dig into the data.",
        "She dug into his background.", "Dive into the topic.", "He raced through the agenda.",
        "They flipped the narrative.", "Pull the report."})
    EXPECT_EQ(depicted(text), "") << text;
  for (const auto& [text, lexeme] : {std::pair("The box slid on the floor.", "SLOPE"),
                                     {"Slide the drawer.", "SLOPE"},
                                     {"She dug into the sand.", "DEEP"},
                                     {"He drilled into the wall.", "TURN"},
                                     {"They raced through the wood.", "DASH"},
                                     {"In the report, prices soared.", "RISE"}})
    EXPECT_THAT(depicted(text), HasSubstr(lexeme)) << text;
  for (const char* text : {"El arquero es de Lima.", "Estudia arqueología."})
    EXPECT_EQ(depicted(text, "es"), "");
  EXPECT_THAT(depicted("El gato arqueó el lomo.", "es"), HasSubstr("ARCH"));
}

TEST(Senses, GoByDegree) {
  expectCalls(small(), {{"It is very big.", "big=BIG(0.75)"}, {"It is a bit big.", "big=BIG(0.25)"}});
}

TEST(Senses, ShowNumbersThatCountAndCountOutLists) {
  expectCalls(small(),
              {{"I have three cats and 2 dogs.", "three=THREE 2=TWO"},
               {"Room three holds two hundred.", ""},
               {"We have apples, pears and plums.", "apples=FIRST pears=SECOND plums=THIRD"},
               {"We have red apples, pears, and the plums of Kent.", "apples=FIRST pears=SECOND plums=THIRD"},
               {"Fine, take the money, and never come back.", ""},
               {"When it rained, it was cold and wet.", ""}});
}

TEST(Senses, GiveAlternativesASideEachAndGoBackThere) {
  expectCalls(small(), {{"We have tea or coffee. The coffee is big. I like the former.",
                         "tea=PLACE< coffee=PLACE> coffee=REFER> big=BIG> former=REFER<"},
                        {"It is not tea or coffee.", ""},
                        {"The red one or the blue one?", "red=PLACE< blue=PLACE>"},
                        {"It is between cats and dogs. Dogs or cats?",
                         "cats=PLACE< dogs=PLACE> Dogs=PLACE> cats=PLACE<"}});
}

TEST(Senses, TakeEmphasisFromCapitalsButNotFromAcronymsOrShouting) {
  const auto emphasised = [](std::string_view text) {
    Places places;
    return analyseText({text}, splitWords(text), small(), places).emphasised;
  };
  EXPECT_THAT(emphasised("it is THEIR cable"), ElementsAre(false, false, true, false));
  EXPECT_THAT(emphasised("it is a USB cable"), Each(false));
  EXPECT_THAT(emphasised("IT IS THEIR CABLE"), Each(false));
}

TEST(Senses, OfTheFirstFormatStillFire) {
  const Triggers triggers = triggersOf(R"({"version": 1, "builtinWords": true, "suffixes": "s, ing",
    "notWhenNegated": "thumbs_up", "triggers": [{"words": "climb, rise", "gesture": "UP"},
    {"words": "great$", "gesture": "THUMBS_UP"}, {"words": "isn't", "negates": true}]})");
  expectCalls(triggers, {{"Rising, he climbs.", "Rising=UP climbs=UP"},
                         {"That is great. That isn’t great.", "great=THUMBS_UP"},
                         {"It is huge.", "huge=BIG"}});
}

TEST(Senses, LeaveAnotherLanguageToTheUsersOwnWords) {
  Pack own{"mine", {test::builtinPack()->entries[0], test::builtinPack()->entries[0]}};
  std::tie(own.entries[0].lexeme, own.entries[0].words) =
      std::tuple("AHOY", std::vector<std::string>{"Käpt'n", "huge", "船长"});
  std::tie(own.entries[1].lexeme, own.entries[1].type, own.entries[1].words) =
      std::tuple("DEICTIC", "YOU", std::vector<std::string>());
  expectCalls({builtinRules("en"), {test::indexed(own), test::builtinPack()}},
              {{"Der KÄPT’N warf den Ball weit über das kleine Boot hinaus.", "KÄPT’N=AHOY"},
               {"你好船长", "船=AHOY"},
               {"You are huge.", "You=DEICTICYOU huge=AHOY"}});
}

TEST(Rules, NameTheCauseOfAFault) {
  for (const auto& [json, cause] : {std::pair(R"({"idioms": "<pet> food"})", "<pet> is not among"),
                                    {R"({"endings": "ing"})", "what replaces it"},
                                    {R"({"triggers": [{"words": "a", "as": "verb"}]})", "partsOfSpeech"},
                                    {R"({"idioms": "a ... b ... c ... d ... e"})", "three gaps"}})
    EXPECT_THAT([&] { readRules(json, "rules"); }, ThrowsMessage<Error>(HasSubstr(cause)));
}

TEST(Rules, ThatAreBuiltInNameOnlyGesturesThatExistAndDoNotOffend) {
  for (const std::string_view language : kLanguages) {
    const Triggers triggers = builtinTriggers(language);
    EXPECT_EQ(triggers.rules().language, language);
    for (const Sense& sense : triggers.rules().senses)
      EXPECT_TRUE(sense.gesture.empty() || triggers.choose({sense.gesture[0]}))
          << language << " " << sense.gesture[0];
    for (const BeatRule& beat : triggers.rules().beats) EXPECT_TRUE(triggers.choose({beat.gesture[0]}));
    EXPECT_FALSE(triggers.choose({"THUMBS_UP"}));
  }
}

TEST(Rules, OfEachLanguageRefuseAndShowSize) {
  for (const char* text :
       {"No, the house is enormous.", "No, la casa es enorme.", "Non, la maison est énorme.",
        "Nein, das Haus ist riesig.", "いいえ、その家は巨大です。", "不，那个房子非常巨大。"})
    EXPECT_THAT(calledFor(text, builtinTriggers(languageOf(text)), 0.8F),
                AllOf(HasSubstr("=NEGATE"), HasSubstr("=BIG")))
        << text;
}

TEST(Language, IsRecognisedFromAFewWords) {
  for (const auto& [text, language] :
       {std::pair("No.", "en"),
        {"No, gracias.", "es"},
        {"Meet me at the café, José.", "en"},
        {"Je ne sais pas.", "fr"},
        {"Nein, danke.", "de"},
        {"Coupez les courgettes en rondelles.", "fr"},
        {"はい。", "ja"},
        {"你好。", "zh"},
        {"The word 大 means big.", "en"},
        {"Non lo so, grazie mille.", "it"},
        {"Привет, как дела?", ""},
        {"Wczoraj poszliśmy razem na długi spacer do starego lasu obok naszego domu rodzinnego.", ""}})
    EXPECT_EQ(languageOf(text), language) << text;
  EXPECT_EQ(languageOf("No.", "es"), "es");
  EXPECT_EQ(languageOf("Yes, that is it.", "es"), "en");
}

}  // namespace
}  // namespace gestura::impl
