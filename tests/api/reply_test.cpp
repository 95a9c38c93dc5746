#include "formats/json.hpp"
#include "gestura/gestura.hpp"
#include "gestura/speech.hpp"
#include "gestura/voice.hpp"
#include "support/files.hpp"

namespace gestura {
namespace {

using namespace testing;
using impl::Json;

/// A character that follows tags alone, and all that it is warned of.
struct Replier {
  test::Warnings warnings;
  Character character{Repertoire(Rig::mannequin()), {.onWarning = warnings.handler()}};
  SpeechOptions options{.rules = SpeechRules::none(), .onWarning = warnings.handler(), .deferSound = true};

  void say(const std::string& text) { character.perform(Speech(text, "reply").script(character, options)); }

  std::vector<std::string> listed(const char* list, const char* key) const {
    std::vector<std::string> found;
    const Json plan = Json::parse(character.plan());
    for (const Json& item : plan.value(list, Json::array())) {
      if (item.value("status", "played") == "played") found.push_back(item[key]);
    }
    return found;
  }

  std::vector<std::string> gestures() const { return listed("gestures", "lexeme"); }
  std::vector<std::string> words() const { return listed("words", "text"); }
};

TEST(Replies, OneWithNoWordsIsPerformedEverywhere) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"👍", "THUMBS_UP"},
      {"<think>Hm.</think>\n*shrugs*\n", "SHRUG"},
      {"```xml\n<bml><gesture lexeme=\"BOW\"/></bml>\n```", "BOW"},
      {"~~~json\r\n{\"behaviors\": [{\"kind\": \"gesture\", \"lexeme\": \"CLAP\"}]}\r\n~~~\r\n", "CLAP"}};
  for (const auto& [text, lexeme] : cases) {
    std::array<Replier, 3> repliers;
    repliers[0].say(text);
    SpeechStream stream(repliers[1].character, repliers[1].options);
    VoiceStream voice(repliers[2].character, 16000, VoiceOf::Self, repliers[2].options);
    for (const char byte : text) {
      EXPECT_THAT(stream.push({&byte, 1}), IsEmpty());
      voice.transcript({&byte, 1});
    }
    EXPECT_THAT(stream.finish(), IsEmpty());
    voice.finish();
    for (const Replier& replier : repliers) {
      EXPECT_THAT(replier.gestures(), ElementsAre(lexeme)) << text;
      EXPECT_THAT(replier.words(), IsEmpty()) << text;
      EXPECT_THAT(replier.warnings.messages, IsEmpty()) << text;
    }
  }
}

TEST(Replies, WhatIsImpliedYieldsToATagAndNeverWarns) {
  Replier replier;
  replier.say("*dusts the shelf* Well then, my friend, it is [BIG] huge 👍👍 [1], a 👏 b 👋 c 🤷 d 🦄.");
  EXPECT_THAT(replier.gestures(), AllOf(Contains("BIG"), Not(Contains("THUMBS_UP"))));
  EXPECT_THAT(replier.words(),
              ElementsAre("Well", "then", "my", "friend", "it", "is", "huge", "a", "b", "c", "d"));
  replier.say("*dusts the shelf*");
  EXPECT_THAT(replier.warnings.messages, IsEmpty());
}

TEST(Replies, AnEmojiThatEndsAStreamJoinsTheSentenceThatIsPlaying) {
  for (const double late : {0.2, 6.0}) {
    Replier replier;
    SpeechStream stream(replier.character, replier.options);
    stream.audioStarted(stream.push("That was a really fine piece of work. ").at(0).id);
    replier.character.advance(late);
    stream.push("👏");
    EXPECT_THAT(stream.finish(), IsEmpty());
    ASSERT_THAT(replier.gestures(), ElementsAre("CLAP"));
    const Json plan = Json::parse(replier.character.plan());
    EXPECT_GT(plan["gestures"][0]["sync"]["stroke"], std::max(late, 1.5));
  }
}

TEST(Replies, AScriptIsFoundInItsFenceAndKeepsItsLines) {
  const std::string text =
      "Here it is:\n\n```bml\n<bml>\n<gesture lexeme=\"BOW\" speed=\"2\"/>\n</bml>\n```\n";
  EXPECT_EQ(scriptFormatOf(text), ScriptFormat::Bml);
  test::Warnings warnings;
  Script::parse(text, warnings.handler());
  EXPECT_THAT(warnings.messages,
              ElementsAre(HasSubstr("words around it are not spoken"), StartsWith("script:5:")));
  EXPECT_EQ(scriptFormatOf("<think>A wave.</think>\n<bml/>"), ScriptFormat::Bml);
  EXPECT_EQ(scriptFormatOf("A wave.</think>\n<bml/>"), ScriptFormat::Bml);
  for (const char* prose : {"<think>a</think> Hi", "<p>Hi</p>", "<speak>Hi</speak>",
                            "Use:\n```html\n<head></head>\n```", "```json\n{\"a\": 1}\n```"})
    EXPECT_EQ(scriptFormatOf(prose), std::nullopt) << prose;
}

TEST(Replies, ABrokenScriptInAStreamIsAWarning) {
  Replier replier;
  SpeechStream stream(replier.character, replier.options);
  EXPECT_EQ(stream.push("Look.\n```\n<bml><gesture></bml>\n```\nDone. ").size(), 2);
  EXPECT_THAT(replier.warnings.messages, ElementsAre(HasSubstr("malformed XML")));
}

TEST(Replies, ABreakLastsInASavedScriptAndInBml) {
  Replier writer;
  const Script spoken = Speech("Ready <break time=\"2s\"/> go").script(writer.character, writer.options);
  for (const std::string& text :
       {spoken.text(ScriptFormat::Bml), spoken.text(ScriptFormat::Json),
        std::string("<speech><text>Ready <break time=\"2s\"/> go</text></speech>")}) {
    Replier reader;
    reader.character.perform(Script::parse(text));
    const Json words = Json::parse(reader.character.plan())["words"];
    EXPECT_NEAR(words[1]["start"].get<double>() - words[0]["end"].get<double>(), 2, 0.01) << text;
  }
}

}  // namespace
}  // namespace gestura
