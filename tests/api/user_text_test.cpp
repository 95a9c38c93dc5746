#include "formats/user_text.hpp"

#include <fmt/core.h>

#include "formats/json.hpp"
#include "gestura/gestura.hpp"
#include "support/files.hpp"

namespace gestura {
namespace {

using test::errorOf;
using testing::HasSubstr;

TEST(Rules, ThatNameAGestureOfNoPackGiveAWarning) {
  const Repertoire repertoire(Rig::mannequin());
  test::Warnings warnings;
  Speech speech("Go on");
  const Settings mute = Settings().set("speech.voice", "false");
  speech.script(repertoire, mute, {.onWarning = warnings.handler()});
  speech.script(
      repertoire, mute,
      {SpeechRules::parse(R"({"triggers": [{"words": "go", "gesture": "YOU."}]})"), {}, warnings.handler()});
  EXPECT_THAT(warnings.messages, testing::ElementsAre(HasSubstr("gestures of the rules: YOU.")));
}

TEST(JsonMistakes, AreNamed) {
  EXPECT_THAT(errorOf([] { impl::parseJson("[1,\n]", "a"); }),
              HasSubstr("a:2: malformed JSON: nothing follows"));
  EXPECT_THAT(errorOf([] { impl::parseJson("```json\n{}\n```", "a"); }), HasSubstr("Markdown fence"));
}

TEST(JsonObjects, KeepTheirOrderAndTheLastValueOfAKey) {
  for (const int count : {3, 300}) {
    std::string text = "{";
    for (int key = count; key > 0; --key) text += fmt::format(R"("k{0}": [{0}, {{"in": null}}], )", key);
    text += R"("k2": "again"})";
    EXPECT_EQ(impl::parseJson(text, "").dump(), impl::Json::parse(text).dump());
  }
}

TEST(UserText, StaysTextInASpreadsheet) {
  for (const auto& [text, cell] :
       std::vector<std::pair<std::string, std::string>>{{"plain é", "plain é"},
                                                        {"=1+1", "'=1+1"},
                                                        {"  @SUM(A1)", "'  @SUM(A1)"},
                                                        {"\t1", "\"'\t1\""},
                                                        {"a;=1", "\"a;=1\""},
                                                        {"\x01=1\xFF", "\uFFFD=1\uFFFD"},
                                                        {"say \"hi\"\n", "\"say \"\"hi\"\"\n\""}})
    EXPECT_EQ(impl::csvCell(text), cell);
}

TEST(UserText, IsUtf8OnlyInItsShortestFormAndWithinUnicode) {
  EXPECT_EQ(impl::firstFaultIn("a\u00E9\uFFFD\U0010FFFF"), std::string::npos);
  for (const char* bad : {"a\xC0\xAF", "a\xED\xA0\x80", "a\xF4\x90\x80\x80", "a\xE2\x82", "a\xE9 "}) {
    EXPECT_EQ(impl::firstFaultIn(bad), 1U);
    EXPECT_EQ(impl::firstFaultIn(impl::legible(bad)), std::string::npos);
  }
}

TEST(UserText, InLatin1IsReadOnlyWhereXmlDeclaresIt) {
  const std::string speech = "<speech>\n<text>Caf\xE9</text></speech>";
  const std::string declaration = R"(<?xml version="1.0" encoding="ISO-8859-1"?>)";
  EXPECT_THAT(errorOf([&] { Script::parse(speech); }), HasSubstr("script:2: the text is not UTF-8"));
  EXPECT_THAT(Script::parse(declaration + speech).text(ScriptFormat::Json), HasSubstr("Café"));
  EXPECT_THAT(Script::parse(declaration + "<speech text='Café'/>").text(ScriptFormat::Json),
              HasSubstr("Café"));
}

}  // namespace
}  // namespace gestura
