#include "speech/meaning/director.hpp"

#include <fmt/core.h>

#include <set>

#include "core/text.hpp"
#include "formats/script/style_text.hpp"
#include "formats/speech/read_rules.hpp"
#include "speech/timing/estimate.hpp"
#include "speech/text/reading.hpp"
#include "support/show.hpp"

namespace gestura::impl {
namespace {

using namespace testing;

const Triggers& english() {
  static const Triggers kEnglish(englishRules(), {test::builtinPack()});
  return kEnglish;
}

/// "word=LEXEME" for all that the text calls for.
std::vector<std::string> calledFor(std::string_view text, const Triggers& triggers = english()) {
  const std::vector<Word> words = estimateUtterance(text).words;
  TextReading reading = readText(text, words, triggers);
  for (const auto& list : reading.lists)
    reading.promptings.insert(reading.promptings.end(), list.begin(), list.end());
  std::vector<std::string> found;
  for (const Prompting& prompting : reading.promptings) {
    if (prompting.gesture)
      found.push_back(words[prompting.word].text + "=" + prompting.gesture->lexeme + prompting.gesture->type);
  }
  return found;
}

TEST(Reading, TakesTheLongestPhraseInItsContext) {
  EXPECT_THAT(calledFor("No one came. Thank you. No, one came."),
              ElementsAre("No=NOTHING", "Thank=THANKS", "No=NEGATE"));
  EXPECT_THAT(calledFor("Stop! The bus will stop on the left."), ElementsAre("Stop=STOP", "left=LEFT"));
  EXPECT_THAT(calledFor("It was, you know, growing."), ElementsAre("growing=GROW"));
  EXPECT_THAT(calledFor("That is great. That isn’t great."), ElementsAre("great=THUMBS_UP", "isn’t=NEGATE"));
  EXPECT_THAT(calledFor("Is the soup in the pot?"), ElementsAre("pot=OFFER"));
}

TEST(Reading, CountsOutListsButNotClauses) {
  for (const char* text :
       {"They sell red apples, pears, and the plums from Kent.", "They sell apples, pears and plums."})
    EXPECT_THAT(calledFor(text), ElementsAre("apples=ONE", "pears=TWO", "plums=THREE")) << text;
  for (const char* text : {"It rained, and they left.", "When it rained, it was cold and wet.",
                           "Yes, salt and pepper.", "Well, salt and pepper."})
    EXPECT_THAT(calledFor(text), IsEmpty()) << text;
}

TEST(Reading, LeavesAnotherLanguageToTheUsersOwnWords) {
  auto own = std::make_shared<Pack>(
      Pack{"mine", {test::builtinPack()->entries[0], test::builtinPack()->entries[0]}});
  std::tie(own->entries[0].lexeme, own->entries[0].words) =
      std::tuple("SALUTE", std::vector<std::string>{"Käpt'n", "huge", "船长"});
  std::tie(own->entries[1].lexeme, own->entries[1].type, own->entries[1].words) =
      std::tuple("DEICTIC", "YOU", std::vector<std::string>());
  const Triggers triggers(englishRules(), {own, test::builtinPack()});
  EXPECT_THAT(calledFor("Der KÄPT’N warf den Ball weit über das kleine Boot hinaus.", triggers),
              ElementsAre("KÄPT’N=SALUTE"));
  EXPECT_THAT(calledFor("你好船长", triggers), ElementsAre("船=SALUTE"));
  EXPECT_THAT(calledFor("You are huge.", triggers), ElementsAre("You=DEICTICYOU", "huge=SALUTE"));
}

TEST(Rules, NameOnlyGesturesThatTheBuiltInPackHas) {
  const Rules& rules = english().rules();
  for (const Rule& rule : rules.triggers)
    EXPECT_TRUE(rule.gesture.empty() || english().choose({rule.gesture[0]})) << rule.words[0];
  for (const BeatRule& beat : rules.beats) EXPECT_TRUE(english().choose({beat.gesture[0]}));
  for (const std::string& lexeme : rules.notWhenNegated) EXPECT_TRUE(english().choose({lexeme})) << lexeme;
}

std::vector<Accent> tagged(std::string_view written, const WarningHandler& warnings,
                           const Packs& packs = english().packs()) {
  const TaggedText text = splitTags(written, {}, {}, warnings);
  const StyleParser styleOf = [](auto effort, auto shape) {
    return applied({}, parseStyle(effort, shape, {}));
  };
  return accentsOfTags(text.tags, estimateUtterance(text.spoken).words, packs, styleOf, warnings);
}

TEST(TagAccents, AreWrittenInManyWays) {
  test::Warnings warnings;
  const std::vector<Accent> accents =
      tagged("a [thumbs up left] b [POINT target=door effort=punch] c [Deictic You] [nod amount=1] d [SMILE]",
             warnings.handler());
  EXPECT_THAT(warnings.messages, IsEmpty());
  ASSERT_THAT(accents, ElementsAre(Field(&Accent::word, 1), Field(&Accent::word, 2), Field(&Accent::word, 3),
                                   Field(&Accent::word, 3), Field(&Accent::word, 3)));
  EXPECT_EQ(accents[0].gesture()->lexeme, "THUMBS_UP");
  EXPECT_EQ(accents[0].gesture()->hand, Hands::Left);
  EXPECT_EQ(accents[1].gesture()->target, "door");
  EXPECT_EQ((*accents[1].behavior.style)[kRightArm].effort.weight, 1);
  EXPECT_EQ(accents[2].gesture()->type, "YOU");
  EXPECT_EQ(std::get<HeadBehavior>(accents[3].behavior.action).amount, 1);
  EXPECT_EQ(std::get<FaceBehavior>(accents[4].behavior.action).units[0].lexeme, "SMILE");
}

TEST(TagAccents, NameLexemesWithSpacesAndPunctuation) {
  const std::vector<std::string> odd{"WELL, YES", "A=B", "RE: \"THAT\"", "'TIS  SO", "DON'T KNOW", "[X]"};
  std::vector<std::string> lexemes{"Good morning", "turn left", "thumbs up"};
  lexemes.insert(lexemes.end(), odd.begin(), odd.end());
  auto own = std::make_shared<Pack>(Pack{"mine"});
  for (const std::string& lexeme : lexemes) {
    MapEntry& entry = own->entries.emplace_back(test::builtinPack()->entries[0]);
    std::tie(entry.lexeme, entry.type, entry.hand) = std::tuple(lexeme, "very big", Hands::Right);
  }
  test::Warnings warnings;
  const auto read = [&](const std::string& tag) {
    const std::vector<Accent> accents = tagged(tag + " a", warnings.handler(), {own, test::builtinPack()});
    if (accents.empty()) return std::string("nothing");
    const GestureBehavior& gesture = *accents[0].gesture();
    return std::string(gesture.lexeme) + "/" + std::string(gesture.type) + (gesture.hand == Hands::Left ? "/left" : "");
  };
  EXPECT_EQ(read("[good morning]"), "GOOD MORNING/");
  EXPECT_EQ(read("[GOOD_MORNING hand=left]"), "GOOD MORNING//left");
  EXPECT_EQ(read("[good morning very big left]"), "GOOD MORNING/VERY BIG/left");
  EXPECT_EQ(read("[good morning, left]"), "GOOD MORNING//left");
  EXPECT_EQ(read("[good morning effort='time=1 flow=1' hand=left]"), "GOOD MORNING//left");
  EXPECT_EQ(read("[turn left]"), "TURN LEFT/");
  EXPECT_EQ(read("[turn left left]"), "TURN LEFT//left");
  EXPECT_EQ(read("[thumbs up]"), "THUMBS UP/");
  EXPECT_EQ(read("[thumbs_up]"), "THUMBS_UP/");
  for (const std::string& lexeme : odd)
    EXPECT_EQ(read("[" + nameInTag(lexeme) + " left]"), lexeme + "//left");
  EXPECT_EQ(nameInTag("DON'T KNOW"), "DON'T KNOW");
  EXPECT_THAT(warnings.messages, IsEmpty());
}

TEST(TagAccents, PlayWhatTheyCanAndWarnOfTheRest) {
  test::Warnings warnings;
  EXPECT_THAT(tagged("[WAEV] a [BIG hand=left effort=smash colour=red] b [GAZE] [] c", warnings.handler()),
              SizeIs(1));
  EXPECT_THAT(warnings.messages,
              ElementsAre(StartsWith("[WAEV] is left out: there is no such tag; did you mean WAVE"),
                          HasSubstr("no form for the hand \"left\""), HasSubstr("unknown Effort \"smash\""),
                          HasSubstr("takes no \"colour\""), HasSubstr("needs a target"),
                          StartsWith("[] is left out")));
}

TEST(Spacing, MovesCloseStrokesApartWithinTheirWords) {
  const Footprint twoHanded{0.3, 0.2, false};
  const std::vector<Slot> slots{slotOn({"a", 0, 1, 1.3}, twoHanded, 0),
                                slotOn({"b", 0, 1.5, 1.9}, twoHanded, 0),
                                slotOn({"c", 0, 5, 5.4}, twoHanded, 0)};
  const std::vector<Seconds> times = strokeTimes(slots);
  EXPECT_THAT(times[0], AllOf(Ge(0.8), Lt(1)));
  EXPECT_THAT(times[1], AllOf(Ge(times[0] + 0.7), Le(1.9)));
  EXPECT_NEAR(times[2], 5.1, 1e-9);
}

TEST(Director, ThinsBeatsFirstAndVariesWithTheSeed) {
  const std::string text =
      "The harbour was quiet that morning, and the boats lay still against the wall. You could smell the tar "
      "from the station. Fishermen mended their nets in the sunshine while children chased pigeons along the "
      "pier. Then a huge steamer rounded the headland, sounding its horn, and people poured from their "
      "houses.";
  const std::vector<Word> words = estimateUtterance(text).words;
  const auto gestured = [&](std::uint64_t seed, float restraint) {
    Momentum momentum;
    std::set<std::string> found;
    for (const Accent& accent : direct(text, words, {}, english(), {seed, restraint}, momentum)) {
      if (accent.gesture() != nullptr || restraint == 1) found.insert(words[accent.word].text);
    }
    return found;
  };
  EXPECT_EQ(gestured(1, 0), gestured(1, 0));
  EXPECT_NE(gestured(1, 0), gestured(2, 0));
  EXPECT_THAT(gestured(1, 0.3F),
              AllOf(IsSubsetOf(gestured(1, 0)), SizeIs(Lt(gestured(1, 0).size())), SizeIs(Gt(3))));
  EXPECT_THAT(gestured(1, 0.8F), ElementsAre("You", "huge"));
  EXPECT_THAT(gestured(1, 1), IsEmpty());
}

}  // namespace
}  // namespace gestura::impl
