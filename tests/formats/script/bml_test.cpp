#include "formats/script/bml.hpp"

#include <fmt/core.h>

#include "formats/file.hpp"
#include "formats/script/block_writer.hpp"
#include "formats/script/json_markup.hpp"
#include "formats/script/xml.hpp"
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
                     ref.mark.empty() ? kSyncNames[ref.point] : std::string_view(ref.mark),
                     ref.offset == 0 ? "" : fmt::format(" {:+}", ref.offset));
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
    EXPECT_EQ(gesture.noise->joints, std::bitset<kBoneCount>().set(kLeftLowerArm));
    EXPECT_EQ(gesture.noise->scale, 0.04F);
    EXPECT_EQ(gesture.noise->frequency, 0.01F);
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
      {"<gesture lexeme='YOU' stroke='1e9'/>", "beyond the limit of 14,400"},
      {"<gesture lexeme='YOU' priority='high'/>", "priority=\"high\" must be a number"},
      {"<gesture id='a' lexeme='YOU'/><gesture id='a' lexeme='ME'/>", "\"a\" is used twice"},
      {"<animation/>", "name is missing"},
      {"<bml/><bml/>", "one <bml> block"}};
  for (const auto& [text, cause] : cases)
    EXPECT_THAT(errorIn(std::string("\r\n\n") + text), AllOf(StartsWith("a.bml:3: "), HasSubstr(cause)));
  EXPECT_THAT(errorIn(""), StartsWith("a.bml:1: holds no BML"));
  EXPECT_THAT(errorIn("\xFF\xFE<"), HasSubstr("UTF-16"));
}

TEST_F(Bml, WhatIsLeftOpenIsReportedWhereItBegins) {
  const std::pair<const char*, const char*> cases[] = {
      {"<gesture lexeme='A'>", "<gesture> is not closed"},
      {"<gesture lexeme='A'>\n<gesture lexeme='B'>", "<gesture> is not closed"},
      {"<speech>\n<text>Hi</text>", "<speech> is not closed"},
      {"<speech><text>Hi\nthere\n</speech>", "<text> is not closed"},
      {"<gesture\n lexeme='A'", "<gesture is not closed"},
      {"<gesture lexeme=\"A/>", "has no closing quote"},
      {"<gesture lexeme='A/>", "has no closing quote"},
      {"<gesture lexeme='A\n stroke='1'/>", "has no closing quote"},
      {"<gesture lexeme\n\n/>", "name=\"value\""},
      {"<speech>Hi</speech", "</speech is not closed"},
      {"<speech>Hi</spech>", "</spech> closes no element; the open one is <speech>"},
      {"<speech>I <3 you</speech>", "&lt;"},
      {"<!-- a --> <!-- b", "\"<!--\" is not closed"},
      {"<speech><![CDATA[Hi</speech>", "\"<![CDATA[\" is not closed"}};
  const std::string latin1 =
      "<?xml version='1.0' encoding='ISO-8859-1'?><bml id='" + std::string(60, '\xE9') + "'>";
  for (const std::string& start : {std::string("<bml id='é'>"), latin1}) {
    for (const auto& [text, cause] : cases) {
      for (const char* rest : {"\n</bml>", "\n<head lexeme='NOD'/>\n\n</bml>\n"}) {
        EXPECT_THAT(errorIn(start + "\r\n<wait/>\n" + text + rest),
                    AllOf(StartsWith("a.bml:3: "), HasSubstr(cause)))
            << text << rest;
      }
    }
  }
  EXPECT_THAT(errorIn("\n<bml>\n<wait></wait>"), StartsWith("a.bml:2: malformed XML: <bml> is not closed"));
}

TEST_F(Bml, ABadAttributeIsReportedAtItsOwnLine) {
  const auto with = [](const char* attribute) {
    return fmt::format("<wait id='w'/><gesture lexeme='YOU' style='a\r\nb'\n {}\n type='x'/>", attribute);
  };
  for (const char* attribute :
       {"stroke='1,5'", "priority='high'", "effort='pnuch' \nshape='reach=1'", "id='w'",
        "shape='tall' \neffort='punch'", "automatic='perhaps'", "lexeme='ME'", "hand=left"})
    EXPECT_THAT(errorIn(with(attribute)), StartsWith("a.bml:3: ")) << attribute;
  for (const char* attribute : {"strok='1'", "mode='foot'", "start='w:middle'"}) {
    warnings.messages.clear();
    parse(with(attribute));
    EXPECT_THAT(warnings.messages, ElementsAre(StartsWith("a.bml:3: "))) << attribute;
  }
  EXPECT_EQ(parse("<gesture id='a'\r lexeme='WAEV'/>").behaviors.at(0).line, 2);
}

TEST_F(Bml, WarnsOnceOfWhatItLeavesOutAndKeepsTheRest) {
  const std::pair<const char*, const char*> cases[] = {
      {"<locomotion id='s'/><gesture lexeme='YOU' stroke='s:end'/>", "skipped <locomotion>"},
      {"<gesture lexeme='YOU' strok='1'/>", "did you mean stroke?"},
      {"<gesture lexeme='YOU' stroke='a:relx'/>", "did you mean relax?"},
      {"<gesture lexeme='YOU' mode='FOOT'/>", "ignored the hand \"FOOT\""},
      {"<gesture lexeme='YOU' noise_joints='l_shouder'/>", "\"l_shouder\" (using l_shoulder)"},
      {"<gesture lexeme='YOU'><description/><gesture lexeme='ME'/></gesture>", "<gesture> inside <gesture>"},
      {"<bml><gesture lexeme='YOU'/>gesture lexeme='ME'/></bml>", "ignored the text"},
      {"<gesture mode='LEFT_HAND' other:colour='red'/>", "no lexeme"},
      {"<bml composition='LATER'><gesture lexeme='YOU'/></bml>", "the block is merged"}};
  for (const auto& [text, cause] : cases) {
    warnings.messages.clear();
    const Block block = parse(std::string("\n") + text);
    EXPECT_EQ(block.behaviors.size(), 1U) << text;
    EXPECT_EQ(block.equations.size(), 0U) << text;
    EXPECT_THAT(warnings.messages, ElementsAre(AllOf(StartsWith("a.bml:2: "), HasSubstr(cause))));
  }
}

template <typename Action>
const Action& actionAt(const Block& block, std::size_t index) {
  return std::get<Action>(block.behaviors.at(index).action);
}

TEST_F(Bml, ReadsSpeechWithTheMarksOfEachDialect) {
  for (const char* text :
       {"<speech id='s'><text>Hi <sync id='stroke'/>you &amp; me<sync id='my-mark'/></text></speech>",
        "<speech id='s' type='application/ssml+xml'>Hi <mark name='stroke'/>you &amp; me<mark "
        "name='my-mark'/></speech>",
        "<speech id='s' xmlns=''>Hi <tm id='stroke'/>you &amp; me<tm id='my-mark'/><pitchaccent "
        "id='p'/></speech>",
        "<speech id='s'><text>Plain</text><description priority='9' type='other'>No</description>"
        "<description priority='1' type='application/ssml+xml'>Nor this</description>"
        "<description priority='2' type='application/ssml+xml'><speak>Hi <mark "
        "name='stroke'/><emphasis>you</emphasis>"
        " &amp; me<mark name='my-mark'/></speak></description></speech>"}) {
    const Block block =
        parse(std::string(text) + "<head id='h' lexeme='NOD' start='s:stroke' end='s:my-mark-0.5'/>");
    const auto& speech = actionAt<SpeechBehavior>(block, 0);
    EXPECT_EQ(speech.text, "Hi you & me");
    EXPECT_EQ(speech.marks.at(0).offset, 3U);
    EXPECT_EQ(speech.marks.at(1).offset, 11U);
    EXPECT_EQ(block.equations.at(0).reference.mark, "stroke");
    EXPECT_EQ(spelt(block.equations.at(1).reference), "s/my-mark -0.5");
  }
  EXPECT_THAT(warnings.messages, IsEmpty());
}

TEST_F(Bml, ReadsSmartBodysHeadGazeAndFace) {
  const Block block =
      parse(R"(<act><bml><gaze target="Rachel" sbm:joint-range="EYES CHEST" direction="UPLEFT"/>
      <gaze sbm:target-pos="1 2 3" start="1" end="3"/><head type="SHAKE" repeats="2" amount="-0.3" sbm:smooth="0.4"/>
      <face type="facs" au="12" side="left" amount="0.8"/><gesture lexeme="YOU" target="Rachel"/></bml></act>)");
  const auto& gaze = actionAt<GazeBehavior>(block, 0);
  EXPECT_TRUE(gaze.shift);
  EXPECT_EQ(gaze.influence, Influence::Shoulder);
  EXPECT_NEAR(gaze.offset.x / kDegree, 21.21, 0.01);
  EXPECT_NEAR(gaze.offset.y / kDegree, 21.21, 0.01);
  EXPECT_FALSE(actionAt<GazeBehavior>(block, 1).shift);
  EXPECT_EQ(actionAt<GazeBehavior>(block, 1).target, "1 2 3");
  EXPECT_EQ(actionAt<HeadBehavior>(block, 2).repetition, 2);
  EXPECT_EQ(actionAt<FaceBehavior>(block, 3).units.at(0).actionUnit, 12);
  EXPECT_EQ(actionAt<FaceBehavior>(block, 3).units.at(0).side, kLeft);
  EXPECT_EQ(actionAt<GestureBehavior>(block, 4).target, "");
  EXPECT_THAT(warnings.messages, IsEmpty());
}

TEST_F(Bml, TurnsGretasExpressivityIntoEffortAndShape) {
  const Block block =
      parse(R"(<bml xmlns="http://www.mindmakers.org/projects/BML" character="Greta" composition="blend">
      <Gesture id="g" lexeme="Beat_L" mode="RIGHT_HAND" ready="1" relax="2"><description priority="1" type="gretabml">
        <reference>beat=Beat_L</reference><intensity>1</intensity><SPC.value>0.5</SPC.value><TMP.value>-0.25</TMP.value>
        <FLD.value>0.75</FLD.value><PWR.value>1</PWR.value><REP.value>0</REP.value><OPN.value>0.25</OPN.value>
        <TEN.value>0</TEN.value></description></Gesture>
      <torso id="t" lexeme="forward"/><laugh id="l"/></bml>)");
  EXPECT_EQ(actionAt<GestureBehavior>(block, 0).lexeme, "Beat");
  EXPECT_EQ(actionAt<GestureBehavior>(block, 0).hand, Hands::Left);
  EXPECT_EQ((*block.behaviors[0].style)[kLeftArm],
            (Manner{{.weight = 1, .time = -0.25F, .flow = -0.75F}, {.horizontal = 0.5F, .reach = 0.5F}}));
  EXPECT_EQ(actionAt<PostureBehavior>(block, 1).poses.at(0).lexeme, "LEANING_FORWARD");
  EXPECT_THAT(warnings.messages, ElementsAre(HasSubstr("skipped <laugh>")));
}

TEST_F(Bml, TakesGretasRepeatedIdsWithAWarning) {
  const Block block = parse(R"(<bml character="Greta"><gesture id="p" lexeme="YOU"/>
      <head id="p" lexeme="NOD" start="1"/><head id="h" lexeme="NOD" start="p:end"/></bml>)");
  ASSERT_EQ(block.behaviors.size(), 3);
  EXPECT_EQ(block.behaviors[0].id, "p");
  EXPECT_NE(block.behaviors[1].id, "p");
  EXPECT_EQ(block.equations.at(0).subject.behavior, block.behaviors[1].id);
  EXPECT_THAT(warnings.messages, ElementsAre(HasSubstr(":2: the id \"p\" is used twice")));
}

TEST_F(Bml, TheJsonAndXmlOfTheTourSayTheSameAndSurviveWriting) {
  const std::filesystem::path examples = test::sourceRoot() / "examples";
  const auto canonical = [&](std::string_view text) { return xmlText(blockMarkup(parse(text)), true); };
  const std::string xml = canonical(readFile(examples / "tour.bml"));
  EXPECT_EQ(canonical(readFile(examples / "tour.json")), xml);
  EXPECT_EQ(canonical(xml), xml);
  EXPECT_EQ(canonical(jsonBlockText(blockMarkup(parse(xml)))), xml);
  EXPECT_THAT(xml, AllOf(HasSubstr(R"(stroke="line:there")"), HasSubstr(R"(<before ref="line:start">)"),
                         HasSubstr("<required>"), HasSubstr("R&amp;D. The lift is <sync")));
  EXPECT_THAT(warnings.messages, IsEmpty());
}

TEST_F(Bml, WritingKeepsEveryAttribute) {
  const Block block = parse(
      R"(<bml id="b" characterId="Ann" composition="APPEND" chunkAfter="x,y" preplan="true" shape="left.reach=1">
      <speech id="s" wordTimes="0.1 0.4, 0.5 0.9" duration="1.25"><text>Hi <sync id="m"/>there</text></speech>
      <gesture id="g" lexeme="YOU" effort="arms.time=0.5 torso.ti=0.7" priority="-2" slack="0.3" automatic="true" noise_joints="l_elbow"/>
      <gaze id="z" target="t" influence="WAIST" offsetAngle="20" offsetDirection="DOWNLEFT"/>
      <phrase id="p" effort="time=0"/><interrupt id="i" target="x" exclude="a,b" start="x:s:m+0.25"/></bml>)");
  for (const std::string& text : {xmlText(blockMarkup(block), true), jsonBlockText(blockMarkup(block))}) {
    const Block again = parse(text);
    EXPECT_EQ(std::tie(again.character, again.composition, again.chunkAfter, again.preplan, *again.style),
              std::tie(block.character, block.composition, block.chunkAfter, block.preplan, *block.style));
    EXPECT_EQ(actionAt<SpeechBehavior>(again, 0).utterance->words.at(1).start, 0.5);
    EXPECT_EQ(actionAt<SpeechBehavior>(again, 0).utterance->duration, 1.25);
    const auto& gesture = actionAt<GestureBehavior>(again, 1);
    EXPECT_EQ(std::tie(gesture.priority, gesture.slack, gesture.automatic), std::tuple(-2, 0.3, true));
    EXPECT_EQ(gesture.noise->joints, std::bitset<kBoneCount>().set(kLeftLowerArm));
    EXPECT_EQ(*again.behaviors[1].style, *block.behaviors[1].style);
    EXPECT_NEAR(actionAt<GazeBehavior>(again, 2).offset.y / kDegree, -14.14, 0.01);
    EXPECT_EQ(actionAt<PhraseBehavior>(again, 3).change->effort[kTorso], Effort{});
    EXPECT_THAT(actionAt<InterruptBehavior>(again, 4).exclude, ElementsAre("a", "b"));
    EXPECT_EQ(spelt(again.equations.at(0).reference), "x/s/m +0.25");
  }
  EXPECT_THAT(warnings.messages, IsEmpty());
}

TEST_F(Bml, JsonErrorsNameThePlace) {
  const std::pair<const char*, const char*> cases[] = {
      {R"({"behaviors": [{"lexeme": "YOU"}]})", "behaviors[0]"},
      {R"({"behaviors": [{"kind": "wait"}, {"kind": "gesture", "lexeme": "YOU", "stroke": "soon"}]})",
       "behaviors[1]"},
      {R"({"behaviors": [], "constraints": [{"before": "a:end", "after": "a:end"}]})", "one of synchronize"},
      {R"({"version": 2, "behaviors": []})", "version"},
      {R"([{"kind": "gesture"}])", "is no block"}};
  for (const auto& [text, cause] : cases)
    EXPECT_THAT(errorIn(text), AllOf(StartsWith("a.bml"), HasSubstr(cause)));
}

}  // namespace
}  // namespace gestura::impl
