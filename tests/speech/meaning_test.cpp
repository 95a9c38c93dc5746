#include "speech/meaning/behavior_selector.hpp"

#include <fmt/core.h>

#include <set>

#include "core/text.hpp"
#include "formats/script/style_text.hpp"
#include "formats/speech/read_rules.hpp"
#include "speech/timing/estimate.hpp"
#include "support/packs.hpp"
#include "support/show.hpp"

namespace gestura::impl {
namespace {

using namespace testing;

const Triggers& english() {
  static const Triggers kEnglish(builtinRules("en"), {test::builtinPack()});
  return kEnglish;
}

std::vector<WordBehavior> tagged(std::string_view written, const WarningHandler& warnings,
                                 const Packs& packs = english().packs()) {
  const TaggedText text = splitTags(written, {}, {}, warnings);
  const StyleParser styleOf = [](auto effort, auto shape) {
    return applied({}, parseStyle(effort, shape, {}));
  };
  TaggedLine line{text.spoken};
  addTags(text.tags, packs, styleOf, warnings, line);
  return line.tagged;
}

TEST(TagBehaviors, AreWrittenInManyWays) {
  test::Warnings warnings;
  const std::vector<WordBehavior> behaviors =
      tagged("a [thumbs up left] b [POINT target=door effort=punch] c [Deictic You] [nod amount=1] d [SMILE]",
             warnings.handler());
  EXPECT_THAT(warnings.messages, IsEmpty());
  ASSERT_THAT(behaviors, ElementsAre(Field(&WordBehavior::word, 1), Field(&WordBehavior::word, 2),
                                     Field(&WordBehavior::word, 3), Field(&WordBehavior::word, 3),
                                     Field(&WordBehavior::word, 3)));
  EXPECT_EQ(behaviors[0].gesture()->lexeme, "THUMBS_UP");
  EXPECT_EQ(behaviors[0].gesture()->hand, Hands::Left);
  EXPECT_EQ(behaviors[1].gesture()->target, "door");
  EXPECT_EQ((*behaviors[1].behavior.style)[kRightArm].effort.weight, 1);
  EXPECT_EQ(behaviors[2].gesture()->type, "YOU");
  EXPECT_EQ(std::get<HeadBehavior>(behaviors[3].behavior.action).amount, 1);
  EXPECT_EQ(std::get<FaceBehavior>(behaviors[4].behavior.action).units[0].lexeme, "SMILE");
}

TEST(TagBehaviors, NameLexemesWithSpacesAndPunctuation) {
  const std::vector<std::string> odd{"WELL, YES", "A=B", "RE: \"THAT\"", "'TIS  SO", "DON'T KNOW", "[X]"};
  std::vector<std::string> lexemes{"Good morning", "turn left", "thumbs up"};
  lexemes.insert(lexemes.end(), odd.begin(), odd.end());
  Pack mine{"mine"};
  for (const std::string& lexeme : lexemes) {
    MapEntry& entry = mine.entries.emplace_back(test::builtinPack()->entries[0]);
    std::tie(entry.lexeme, entry.type, entry.hand) = std::tuple(lexeme, "very big", Hands::Right);
  }
  const auto own = test::indexed(mine);
  test::Warnings warnings;
  const auto read = [&](const std::string& tag) {
    const std::vector<WordBehavior> behaviors =
        tagged(tag + " a", warnings.handler(), {own, test::builtinPack()});
    if (behaviors.empty()) return std::string("nothing");
    const GestureBehavior& gesture = *behaviors[0].gesture();
    return std::string(gesture.lexeme) + "/" + std::string(gesture.type) +
           (gesture.hand == Hands::Left ? "/left" : "");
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

TEST(TagBehaviors, PlayWhatTheyCanAndWarnOfTheRest) {
  test::Warnings warnings;
  EXPECT_THAT(tagged("[WAEV] a [BIG hand=left effort=smash colour=red] b [GAZE] [] c", warnings.handler()),
              SizeIs(1));
  EXPECT_THAT(warnings.messages,
              ElementsAre(StartsWith("[WAEV] is left out: there is no such tag; did you mean WAVE"),
                          HasSubstr("no form for the hand \"left\""), HasSubstr("unknown Effort \"smash\""),
                          HasSubstr("takes no \"colour\""), HasSubstr("needs a target"),
                          StartsWith("[] is left out")));
}

const test::RepertoirePtr& repertoire() {
  static const test::RepertoirePtr kRepertoire = test::repertoireOf();
  return kRepertoire;
}

bool playsAll(const CharacterSettings& settings,
              const std::vector<std::pair<std::string, Seconds>>& strokes) {
  std::string bml;
  for (const auto& [lexeme, time] : strokes)
    bml += fmt::format(R"(<gesture lexeme="{}" mode="BOTH_HANDS" stroke="{}"/>)", lexeme, time);
  return test::Show(repertoire(), settings).send(bml).warnings().empty();
}

TEST(Spacing, AgreesWithThePlannerAtAnySpeedLimit) {
  for (const float limit : {0.8F, 1.5F}) {
    const CharacterSettings settings{.policy = GesturePolicy::First,
                                     .plan = {.gestureSpeedThreshold = limit}};
    const Spacing spacing(*repertoire(), settings.plan, Onset::FromRest);
    for (const char* first : {"BIG", "SHRUG", "WHY"}) {
      const StrokeWindow opening = spacing.windowOf({.lexeme = first, .hand = Hands::Both}, {"a", 0, 0, 2});
      EXPECT_TRUE(playsAll(settings, {{first, opening.earliest + 0.02}})) << first << limit;
      EXPECT_FALSE(playsAll(settings, {{first, opening.earliest - 0.06}})) << first << limit;
      for (const char* second : {"BIG", "SHRUG", "WHY"}) {
        SCOPED_TRACE(fmt::format("{} to {} at {} m/s", first, second, limit));
        std::array windows{StrokeWindow{3, 3, 3, opening.gesture},
                           spacing.windowOf({.lexeme = second, .hand = Hands::Both}, {"b", 0, 3, 3})};
        while (!spacing.fit(windows, Join::Partial)) windows[1].latest += 0.01;
        EXPECT_TRUE(playsAll(settings, {{first, 3}, {second, windows[1].latest}}));
        if (windows[1].latest > 3.32) {
          EXPECT_FALSE(playsAll(settings, {{first, 3}, {second, windows[1].latest - 0.04}}));
        }
      }
    }
  }
}

TEST(Spacing, MovesCloseStrokesApartWithinTheirWords) {
  const Spacing spacing(*repertoire(), {}, Onset::Delayed);
  const GestureBehavior twoHanded{.lexeme = "BIG"};
  const std::vector<Seconds> times = spacing.strokeTimes(std::array{
      spacing.windowOf(twoHanded, {"a", 0, 1, 1.3}), spacing.windowOf(twoHanded, {"b", 0, 1.5, 1.9}),
      spacing.windowOf(twoHanded, {"c", 0, 5, 5.4})});
  EXPECT_THAT(times[0], AllOf(Ge(0.8), Lt(1)));
  EXPECT_THAT(times[1], AllOf(Ge(times[0] + 0.7), Le(1.9)));
  EXPECT_NEAR(times[2], 5.1, 1e-9);
}

TEST(BehaviorSelector, ThinsBeatsFirstAndVariesWithTheSeed) {
  const std::string text =
      "The harbour was quiet that morning, and the boats lay still against the wall. You could smell the tar "
      "from the station. Fishermen mended their nets in the sunshine while children chased pigeons along the "
      "pier. Then a huge steamer rounded the headland, sounding its horn, and people poured from their "
      "houses.";
  const std::vector<Word> words = estimateUtterance(text).words;
  const auto gestured = [&](std::uint64_t seed, float restraint) {
    GestureHistory history;
    std::set<std::string> found;
    for (const WordBehavior& placed :
         selectBehaviors({text}, words, english(), Spacing(*repertoire(), {}, Onset::Delayed),
                         {seed, restraint}, history)) {
      if (placed.gesture() != nullptr || restraint == 1) found.insert(words[placed.word].text);
    }
    return found;
  };
  EXPECT_EQ(gestured(1, 0), gestured(1, 0));
  EXPECT_NE(gestured(1, 0), gestured(2, 0));
  EXPECT_THAT(gestured(1, 0.3F),
              AllOf(IsSubsetOf(gestured(1, 0)), SizeIs(Lt(gestured(1, 0).size())), SizeIs(Gt(3))));
  EXPECT_THAT(gestured(1, 0.8F), ElementsAre("You", "chased", "huge"));
  EXPECT_THAT(gestured(1, 1), IsEmpty());
}

}  // namespace
}  // namespace gestura::impl
