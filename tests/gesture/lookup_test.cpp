#include "gesture/asset/lookup.hpp"

#include <gmock/gmock.h>
#include "support/packs.hpp"

namespace gestura::impl {
namespace {
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Look-up never opens a motion, so the description serves as the entry's name.
MapEntry row(const std::string& name, const std::string& lexeme, const std::string& type, Hands hand,
             const std::string& style = "", const std::string& posture = "",
             const std::string& map = "gestureMap") {
  return {.lexeme = lexeme,
          .type = type,
          .hand = hand,
          .style = style,
          .posture = posture,
          .map = map,
          .description = name};
}

const Packs& packs() {
  static const Packs kPacks{
      test::indexed(
          Pack{"first",
               {row("you-left", "DEICTIC", "YOU", Hands::Left, "", "standing"),
                row("you-high", "DEICTIC", "YOU", Hands::Left, "high", "standing"),
                row("you-seated", "DEICTIC", "YOU", Hands::Right, "", "seated"),
                row("you-angry", "DEICTIC", "YOU", Hands::Left, "", "seated", "gestureMapEmphatic"),
                row("why", "WHY", "", Hands::Both, "", "seated"), row("beat", "BEAT", "", Hands::Right)}}),
      test::indexed(Pack{
          "second", {row("other-why", "WHY", "", Hands::Right), row("wave", "WAVE", "", Hands::Right)}})};
  return kPacks;
}

std::vector<std::string> namesOf(const Lookup& lookup) {
  std::vector<std::string> names;
  names.reserve(lookup.matches.size());
  for (const Match& match : lookup.matches) names.push_back(match.entry->description);
  return names;
}

TEST(Lookup, OmittedFieldsMatchAnythingInAnyCase) {
  const Lookup found = findGesture(packs(), {.lexeme = "deictic", .posture = "Standing"});
  EXPECT_THAT(namesOf(found), ElementsAre("you-left", "you-high"));
  EXPECT_THAT(found.relaxations.names(), IsEmpty());
}

TEST(Lookup, MirrorsBeforeItGivesUpThePosture) {
  const Lookup found =
      findGesture(packs(), {.type = "YOU", .hand = Hands::Right, .style = "high", .posture = "standing"});
  EXPECT_THAT(namesOf(found), ElementsAre("you-high"));
  EXPECT_THAT(found.relaxations.names(), ElementsAre("mirrored"));
  EXPECT_TRUE(found.matches[0].mirror());
}

TEST(Lookup, GivesUpStyleBeforePosture) {
  const Lookup found =
      findGesture(packs(), {.type = "YOU", .hand = Hands::Right, .style = "high", .posture = "seated"});
  EXPECT_THAT(namesOf(found), ElementsAre("you-seated"));
  EXPECT_THAT(found.relaxations.names(), ElementsAre("any style"));
}

TEST(Lookup, AnEntryWithoutAPostureSuitsAll) {
  EXPECT_THAT(findGesture(packs(), {.lexeme = "BEAT", .posture = "lying"}).relaxations.names(), IsEmpty());
}

TEST(Lookup, ALoneTypeAlsoMatchesALexeme) {
  EXPECT_THAT(namesOf(findGesture(packs(), {.type = "BEAT"})), ElementsAre("beat"));
  EXPECT_THAT(findGesture(packs(), {.lexeme = "YOU"}).matches, IsEmpty());
  EXPECT_THAT(findGesture(packs(), {.lexeme = "WHY", .type = "BEAT"}).matches, IsEmpty());
}

TEST(Lookup, ARelaxedMatchInAnEarlierPackBeatsAnExactOneLater) {
  const Lookup found = findGesture(packs(), {.lexeme = "WHY", .posture = "standing"});
  EXPECT_THAT(namesOf(found), ElementsAre("why"));
  EXPECT_THAT(found.relaxations.names(), ElementsAre("any posture"));
  EXPECT_EQ(findGesture(packs(), {.lexeme = "WHY", .hand = Hands::Right}).pack->name, "second");
}

TEST(Lookup, TheEmotionsMapComesFirstAndFallsBack) {
  GestureQuery query{.type = "YOU", .posture = "standing", .emotionMap = "gestureMapEmphatic"};
  EXPECT_THAT(namesOf(findGesture(packs(), query)), ElementsAre("you-angry"));
  query.type = "BEAT";
  EXPECT_THAT(findGesture(packs(), query).relaxations.names(), ElementsAre("default map"));
}

TEST(Lookup, AMissSaysWhatIsOnOffer) {
  EXPECT_THAT(explainMiss(packs(), {.lexeme = "WAEV"}), HasSubstr("did you mean WAVE"));
  EXPECT_THAT(explainMiss(packs(), {.lexeme = "DEICTIC", .type = "YUO"}), HasSubstr("did you mean YOU"));
  EXPECT_THAT(explainMiss(packs(), {.lexeme = "WAVE", .hand = Hands::Both}),
              HasSubstr("use LEFT_HAND or RIGHT_HAND"));
}

}  // namespace
}  // namespace gestura::impl
