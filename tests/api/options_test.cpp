#include "api/options.hpp"

#include <set>

#include "api/output_formats.hpp"
#include "formats/model/read_model.hpp"
#include "gestura/gestura.hpp"
#include "support/files.hpp"

namespace gestura {
namespace {

using test::errorOf;
using testing::HasSubstr;

Animation pointAtTheDoor(const Settings& settings) {
  static const Repertoire kRepertoire(Rig::mannequin());
  const Script script = Script::parse("<gesture lexeme='BEAT'/><pointing target='door' start='3'/>");
  return Animation::render(kRepertoire, {{script}}, {.character = {settings}, .fps = 2});
}

TEST(Options, ByNameDoWhatTheMembersOfSettingsDo) {
  Settings typed;
  typed.setStyle("time=1", "vertical=0.5").setSeed(7).setTarget("door", {1, 1, 2}).set("mask", "head");
  Settings named;
  named.setOptions(
      {{"style", "time=1 vertical=0.5"}, {"Seed", "7"}, {"target", "door=1,1,2"}, {"mask", "head"}});
  EXPECT_EQ(pointAtTheDoor(named).encode(".csv"), pointAtTheDoor(typed).encode(".csv"));
}

TEST(Options, ThatFailChangeNothing) {
  Settings settings;
  EXPECT_THAT(errorOf([&] { settings.setOptions({{"effort", "punch"}, {"seed", "x"}}); }),
              HasSubstr("seed is \"x\""));
  EXPECT_THAT(errorOf([&] { settings.setOptions({{"effort", "punch"}, {"fps", "30"}}); }),
              HasSubstr("\"fps\" is not an option"));
  EXPECT_EQ(styleOf(settings), styleOf(Settings()));
}

TEST(Options, EachNameLeadsToItsOwnRow) {
  for (const impl::OptionSpec& spec : impl::kOptions) {
    if (spec.scope == impl::OptionSpec::Derived) {
      EXPECT_FALSE(impl::optionNamed(spec.name)) << spec.name;
      continue;
    }
    EXPECT_TRUE(impl::optionNamed(spec.name) == impl::OptionId(spec)) << spec.name;
    EXPECT_TRUE(spec.alias.empty() || impl::optionNamed(spec.alias) == impl::OptionId(spec)) << spec.alias;
  }
}

TEST(Options, AFileAndItsTakeMayBothHoldAHash) {
  EXPECT_EQ(impl::withoutTake("walks.glb#Walk"), "walks.glb");
  EXPECT_EQ(impl::withoutTake("v1.0#2/walk#1.BVH"), "v1.0#2/walk#1.BVH");
  EXPECT_EQ(impl::withoutTake("walk#1.fbx#Take #2"), "walk#1.fbx");
}

TEST(OutputFormats, EachMotionHasItsOwnBytesAndNoReportIsSaved) {
  const Animation animation = pointAtTheDoor(Settings().setTarget("door=1,1,2"));
  std::set<std::string> written;
  for (const impl::OutputFormat& format : impl::kOutputFormats) {
    const std::string extension(format.extension);
    if (format.content == impl::OutputFormat::Motion) {
      EXPECT_TRUE(written.insert(animation.encode(extension)).second) << extension;
    } else if (format.content == impl::OutputFormat::Report) {
      EXPECT_THAT(errorOf([&] { animation.encode(extension); }), HasSubstr("unknown output format"));
    }
  }
}

}  // namespace
}  // namespace gestura
