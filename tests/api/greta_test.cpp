#include <fmt/core.h>

#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/json.hpp"
#include "gestura/gestura.hpp"
#include "support/files.hpp"

namespace gestura {
namespace {

using namespace testing;
using impl::Json;

/// The plan of behaviours in Greta's dialect, after the script has been saved and read again.
Json planOf(const std::string& behaviors, const Repertoire& repertoire = Repertoire(Rig::mannequin())) {
  test::Warnings warnings;
  Character character(repertoire, {.onWarning = warnings.handler()});
  const Script script = Script::parse("<bml character='Greta'>" + behaviors + "</bml>", warnings.handler());
  character.perform(Script::parse(script.text(ScriptFormat::Json), warnings.handler()));
  EXPECT_THAT(warnings.messages, IsEmpty()) << behaviors;
  return Json::parse(character.plan());
}

TEST(Greta, ItsGesturesPlayByTheirFirstWords) {
  const std::vector<std::pair<std::string, std::string>> cases{{"performative=Ask_Ges_L", "WHY"},
                                                               {"INFORM_GES_B_DROP", "OFFER"},
                                                               {"future_Ges_R", "FUTURE"},
                                                               {"BeatLowBt2", "BEAT"},
                                                               {"Large_Ges_R", "BIG"},
                                                               {"on_my_left_Ges_L", "LEFT"},
                                                               {"DontKnow_Pos_B", "SHRUG"},
                                                               {"THUMBS_DOWN", "THUMBS_DOWN"},
                                                               {"GO_AWAY", "GO_AWAY"}};
  for (const auto& [name, lexeme] : cases)
    EXPECT_EQ(planOf(fmt::format("<gesture lexeme='{}'/>", name))["gestures"][0]["lexeme"], lexeme) << name;
}

TEST(Greta, ANameOfNoLibraryIsStillUnknown) {
  test::Warnings warnings;
  Character character(Repertoire(Rig::mannequin()), {.onWarning = warnings.handler()});
  character.perform(Script::parse("<bml character='Greta'><gesture lexeme='invite_Ges_R'/></bml>"));
  EXPECT_THAT(warnings.messages, ElementsAre(HasSubstr("unknown lexeme \"invite_Ges\"")));
}

TEST(Greta, HeadsKeepTheirDirectionAndSize) {
  const auto headOf = [](std::string_view name) {
    const Script script =
        Script::parse(fmt::format("<bml character='Greta'><head lexeme='{}'/></bml>", name));
    const Json head = Json::parse(script.text(ScriptFormat::Json))["behaviors"][0];
    return std::pair(head["lexeme"].get<std::string>(), head.value("amount", 0.5));
  };
  EXPECT_THAT(headOf("Down_Aside_Right"), Pair("TILT", Gt(0)));
  EXPECT_THAT(headOf("Down_Aside_Left"), Pair("TILT", Lt(0)));
  EXPECT_THAT(headOf("Up_Left"), Pair("NOD", Lt(0)));
  EXPECT_THAT(headOf("ShakeRightLeft"), Pair("SHAKE", Gt(0)));
  EXPECT_GT(headOf("Nod_Big").second, 2 * headOf("Nod_Small").second);
}

TEST(Greta, EveryEntryOfTheTablePlays) {
  const Json table = Json::parse(impl::readFile(test::sourceRoot() / "packs/greta.json"));
  const std::map<std::string, std::string> elements{{"gestures", "gesture lexeme='"},
                                                    {"postures", "gesture lexeme='rest="},
                                                    {"heads", "head lexeme='"},
                                                    {"faces", "faceLexeme lexeme='"},
                                                    {"torsos", "torso lexeme='"}};
  const Repertoire repertoire(Rig::mannequin());
  for (const auto& [section, element] : elements) {
    for (const auto& [own, stems] : table.at(section).items()) {
      const std::string_view stem = impl::split(stems.get_ref<const std::string&>()).back();
      const Json plan = planOf(fmt::format("<{}{}_1'/>", element, stem), repertoire);
      EXPECT_THAT(plan.dump(),
                  AllOf(HasSubstr("played"), HasSubstr(own.substr(own.starts_with('-') ? 1 : 0))))
          << stem;
    }
  }
}

}  // namespace
}  // namespace gestura
