#include "formats/script/bml.hpp"

#include <fmt/core.h>

#include "support/files.hpp"

namespace gestura::impl {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

std::string spelt(const TimeRef& ref) {
  if (ref.behavior.empty()) return fmt::format("{}", ref.offset);
  return fmt::format("{}{}{}/{}{}", ref.block, ref.block.empty() ? "" : "/", ref.behavior,
                     kSyncNames[ref.point], ref.offset == 0 ? "" : fmt::format(" {:+}", ref.offset));
}

class Bml : public testing::Test {
 protected:
  Block parse(std::string_view text) { return parseBml(text, "a.bml", warnings.handler()); }

  GestureBehavior gestureIn(std::string_view text) {
    return std::get<GestureBehavior>(parse(text).behaviors.at(0).action);
  }

  std::vector<std::string> equationsIn(std::string_view text) {
    const Block block = parse(text);
    std::vector<std::string> equations(block.equations.size());
    std::ranges::transform(block.equations, equations.begin(), [](const Equation& equation) {
      return spelt(equation.subject) + " = " + spelt(equation.reference);
    });
    return equations;
  }

  std::string errorIn(std::string_view text) {
    return test::errorOf([&] { parse(text); });
  }

  test::Warnings warnings;
};

TEST_F(Bml, ReadsTheSameBehavioursInAnyWrapper) {
  const std::string behaviors =
      R"(<gesture lexeme="YOU"/><sbm:animation name="bow" speed="2"/><body posture="seated"/>)";
  for (const std::string& text :
       {behaviors, "<bml>" + behaviors + "</bml>", "<bml><required>" + behaviors + "</required></bml>",
        "\xEF\xBB\xBF<?xml version=\"1.0\"?>\r\n<!-- a -->\r\n<act><participant id=\"Brad\"/><bml>" +
            behaviors + "</bml></act>"}) {
    const Block block = parse(text);
    ASSERT_EQ(block.behaviors.size(), 3U) << text;
    EXPECT_EQ(std::get<GestureBehavior>(block.behaviors[0].action).lexeme, "YOU");
    EXPECT_EQ(std::get<AnimationBehavior>(block.behaviors[1].action).name, "bow");
    EXPECT_EQ(std::get<AnimationBehavior>(block.behaviors[1].action).speed, 2);
    EXPECT_EQ(std::get<PostureBehavior>(block.behaviors[2].action).name, "seated");
  }
  EXPECT_THAT(parse("<bml/>").behaviors, IsEmpty());
  EXPECT_THAT(warnings.messages, IsEmpty());
}

TEST_F(Bml, ReadsBothSpellingsAndUndeclaredPrefixes) {
  for (
      const char* text :
      {R"(<gesture id="a" type="ME" hand="left" style="shy" emotion="sad" priority="3" strokeStart="1" strokeEnd="2" end="3"
             prestrokeHold="0.25" poststrokeHold="0.5" noise_joints="leftLowerArm" noise_scale="0.04" noise_frequency="0.01"/>)",
       R"(<gesture id="a" type="ME" mode="LEFT_HAND" sbm:style="shy" emotion="sad" priority="3" stroke_start="1" stroke_end="2" stop="3"
             prestroke_hold="0.25" poststroke_hold="0.5" sbm:joint-range="l_elbow" sbm:scale="0.04" sbm:frequency="0.01"/>)"}) {
    const GestureBehavior gesture = gestureIn(text);
    EXPECT_EQ(gesture.type, "ME");
    EXPECT_EQ(gesture.hand, Hands::Left);
    EXPECT_EQ(gesture.style, "shy");
    EXPECT_EQ(gesture.emotion, "sad");
    EXPECT_EQ(gesture.priority, 3);
    EXPECT_EQ(gesture.preStrokeHold, 0.25);
    EXPECT_EQ(gesture.postStrokeHold, 0.5);
    EXPECT_EQ(gesture.noise.joints, std::bitset<kBoneCount>().set(kLeftLowerArm));
    EXPECT_EQ(gesture.noise.scale, 0.04F);
    EXPECT_EQ(gesture.noise.frequency, 0.01F);
    EXPECT_THAT(equationsIn(text), ElementsAre("a/strokeStart = 1", "a/strokeEnd = 2", "a/end = 3"));
  }
  EXPECT_THAT(warnings.messages, IsEmpty());
}

TEST_F(Bml, ReadsReferencesAndOffsets) {
  const std::pair<const char*, const char*> cases[] = {{" 1.5 ", "1.5"},
                                                       {"bml:start+2.5", "2.5"},
                                                       {"talk:start + 2.5", "2.5"},
                                                       {"g:end", "g/end"},
                                                       {"g:stroke_end + 0.25", "g/strokeEnd +0.25"},
                                                       {"g:strokeEnd-1e-1", "g/strokeEnd -0.1"},
                                                       {"wave-1:relax", "wave-1/relax"},
                                                       {"wave-1:relax-0.5", "wave-1/relax -0.5"},
                                                       {"b-1:g-2:end+.5", "b-1/g-2/end +0.5"}};
  for (const auto& [written, meant] : cases) {
    EXPECT_THAT(equationsIn(fmt::format(R"(<bml id="talk"><gesture id="a" lexeme="YOU" stroke="{}"/></bml>)",
                                        written)),
                ElementsAre(std::string("a/stroke = ") + meant));
  }
  EXPECT_THAT(warnings.messages, IsEmpty());
}

TEST_F(Bml, ReadsSynchronizeConstraints) {
  EXPECT_THAT(equationsIn(R"(<bml><constraint><synchronize><sync ref="a:end"/><sync ref="b:start+1"/>
                             <sync ref="c:stroke"/></synchronize></constraint></bml>)"),
              ElementsAre("b/start +1 = a/end", "c/stroke = a/end"));
}

TEST_F(Bml, NamesBehavioursByPositionWithoutClashing) {
  const Block block = parse("<gesture lexeme='A'/>\n<gesture lexeme='B' id='g0'/>\n<gesture lexeme='C'/>");
  EXPECT_EQ(block.behaviors.at(0).id, "g0_");
  EXPECT_EQ(block.behaviors.at(1).id, "g0");
  EXPECT_EQ(block.behaviors.at(2).id, "g2");
  EXPECT_EQ(block.behaviors.at(2).line, 3);
}

TEST_F(Bml, ErrorsNameFileLineAndCause) {
  const std::pair<const char*, const char*> cases[] = {
      {"<bml><gesture lexeme=\"YO", "malformed XML"},
      {"<bml><gesture lexeme='YOU'></bml>", "malformed XML"},
      {"<gesture lexeme='YOU' lexeme='ME'/>", "two lexeme attributes"},
      {"<gesture lexeme='YOU' stroke='1,5'/>", "\"1,5\" is not a time"},
      {"<gesture lexeme='YOU' stroke='a:end+x'/>", "\"a:end+x\" is not a time"},
      {"<gesture lexeme='YOU' stroke='nan'/>", "\"nan\" is not a time"},
      {"<gesture lexeme='YOU' stroke='1e9'/>", "beyond the limit of 3600"},
      {"<gesture lexeme='YOU' priority='high'/>", "priority=\"high\" must be a number"},
      {"<gesture id='a' lexeme='YOU'/><gesture id='a' lexeme='ME'/>", "\"a\" is used twice"},
      {"<animation/>", "name is missing"},
      {"<bml/><bml/>", "one <bml> block"}};
  for (const auto& [text, cause] : cases)
    EXPECT_THAT(errorIn(std::string("\r\n\n") + text), AllOf(StartsWith("a.bml:3: "), HasSubstr(cause)));
  EXPECT_THAT(errorIn(""), StartsWith("a.bml:1: holds no BML"));
  EXPECT_THAT(errorIn("\xFF\xFE<"), HasSubstr("UTF-16"));
}

TEST_F(Bml, WarnsOnceOfWhatItLeavesOutAndKeepsTheRest) {
  const std::pair<const char*, const char*> cases[] = {
      {"<speech id='s'/><gesture lexeme='YOU' stroke='s:T1'/>", "skipped <speech>"},
      {"<gesture lexeme='YOU' strok='1'/>", "did you mean stroke?"},
      {"<gesture lexeme='YOU' stroke='a:relx'/>", "did you mean relax?"},
      {"<gesture lexeme='YOU' mode='FOOT'/>", "ignored the hand \"FOOT\""},
      {"<gesture lexeme='YOU' noise_joints='l_shouder'/>", "\"l_shouder\" (using l_shoulder)"},
      {"<gesture lexeme='YOU'><description/><gesture lexeme='ME'/></gesture>", "<gesture> inside <gesture>"},
      {"<bml><gesture lexeme='YOU'/>gesture lexeme='ME'/></bml>", "ignored the text"},
      {"<gesture mode='LEFT_HAND' other:colour='red'/>", "no lexeme"},
      {"<bml composition='APPEND'><gesture lexeme='YOU'/></bml>", "the block is merged"}};
  for (const auto& [text, cause] : cases) {
    warnings.messages.clear();
    const Block block = parse(std::string("\n") + text);
    EXPECT_EQ(block.behaviors.size(), 1U) << text;
    EXPECT_EQ(block.equations.size(), 0U) << text;
    EXPECT_THAT(warnings.messages, ElementsAre(AllOf(StartsWith("a.bml:2: "), HasSubstr(cause))));
  }
}

}  // namespace
}  // namespace gestura::impl
