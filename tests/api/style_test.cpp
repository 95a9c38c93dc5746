#include <nlohmann/json.hpp>

#include "api/positions.hpp"
#include "gestura/gestura.hpp"
#include "support/files.hpp"

namespace gestura::test {
namespace {
using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

Animation render(const std::string& bml, const Settings& settings) {
  static const Repertoire kRepertoire(Rig::mannequin());
  return Animation::render(kRepertoire, {{Script::parse(bml)}}, {{settings}});
}

TEST(LockedPlan, KeepsGesturesAndStrokesWhileTheStyleVaries) {
  const Scratch scratch;
  const std::string script =
      "<gesture id='a' lexeme='BEAT' stroke='2'/><gesture lexeme='BEAT' stroke='a:end+1'/><gesture "
      "lexeme='YOU' start='8'/>";
  const Animation first = render(script, Settings().setSeed(1));
  first.savePlan(scratch.path("plan.json"));
  const json before = json::parse(first.plan())["gestures"];
  const json after = json::parse(
      render(script, Settings().setSeed(2).setStyle("punch", "").lockPlan(scratch.path("plan.json")))
          .plan())["gestures"];
  for (std::size_t i = 0; i < 3; ++i) {
    EXPECT_EQ(after[i]["animation"], before[i]["animation"]);
    EXPECT_EQ(after[i]["sync"]["stroke"], before[i]["sync"]["stroke"]);
    EXPECT_GT(after[i]["peakWristJerk"], before[i]["peakWristJerk"]);
  }
}

TEST(LockedPlan, FailsAndNamesTheConflict) {
  const Scratch scratch;
  const std::string wave = "<gesture id='a' lexeme='WAVE' stroke='3'/>";
  const std::string script = wave + "<gesture id='b' lexeme='YOU' stroke='4.8'/>";
  render(script, {}).savePlan(scratch.path("plan.json"));
  const auto failure = [&](const std::string& bml, const char* effort) {
    return errorOf([&] { render(bml, Settings().setStyle(effort, "").lockPlan(scratch.path("plan.json"))); });
  };
  EXPECT_THAT(failure(script, "time=-1"),
              AllOf(HasSubstr("b1:b cannot be kept"), HasSubstr("too soon after b1:a")));
  EXPECT_THAT(failure(wave, ""), HasSubstr("b1:b cannot be kept"));
  EXPECT_THAT(failure(wave + "<gesture id='b' lexeme='YOU' stroke='6'/>", ""),
              HasSubstr("the script puts it at 6.000 s"));
}

TEST(StyledClip, ConvertChangesItsPaceAndZeroChangesNothing) {
  const Scratch scratch;
  render("<gesture lexeme='SWEEP'/>", {}).save(scratch.path("clip.glb"));
  const auto convert = [&](const std::string& effort, const std::string& shape) {
    const Animation animation =
        Animation::convert(scratch.path("clip.glb"), {.effort = effort, .shape = shape});
    animation.save(scratch.path("out.csv"));
    return std::pair(json::parse(animation.plan())["duration"].get<double>(), scratch.read("out.csv"));
  };
  const auto plain = convert("", "");
  EXPECT_TRUE(convert("time=0", "reach=0") == plain);
  EXPECT_NEAR(convert("time=-1", "").first, 2 * plain.first, 0.05);
  EXPECT_EQ(convert("", "vertical=-1").first, plain.first);
  EXPECT_FALSE(convert("", "vertical=-1").second == plain.second);
}

TEST(StyledClip, KeepsTheLimitsOfStyleInTheWorld) {
  const Scratch scratch;
  render(
      "<gesture lexeme='THROW_AWAY' stroke='1'/><gesture lexeme='BOW' stroke='3'/><gesture lexeme='CHOP' "
      "stroke='5'/>",
      {})
      .save(scratch.path("clip.glb"));
  for (const char* effort : {"punch", "slash", "time=1 flow=-1"}) {
    const Positions positions(
        Animation::convert(scratch.path("clip.glb"), {.effort = effort, .shape = "sagittal=1 reach=1"})
            .encode(".csv"));
    const auto& path = positions["rightHand"];
    for (std::size_t frame = 1; frame < path.size(); ++frame)
      ASSERT_LT(60 * distance(path[frame - 1], path[frame]), 4) << effort << " in frame " << frame;
  }
}

}  // namespace
}  // namespace gestura::test
