#include "gestura/speech.hpp"

#include <fmt/core.h>

#include "api/watched.hpp"
#include "formats/sound/wav_writer.hpp"

namespace gestura {
namespace {

using namespace testing;
using namespace test::spoken;
using impl::Json;
using test::errorOf;
using test::Warnings;

/// Returns the fewest and the most words for each gesture.
std::pair<double, double> checkPlainEnglish(const char* speaker) {
  std::size_t asked = 0;
  std::size_t played = 0;
  std::pair<double, double> density{99, 0};
  std::pair<float, float> peaks{0, 0};
  for (const std::string& text : kParagraphs) {
    for (const auto& [seed, pace] : {std::pair(0, 1.0), {1, 0.85}, {2, 1.15}}) {
      SCOPED_TRACE(fmt::format("{:.20}, seed {}", text, seed));
      Watched watched(Settings().setSeed(seed).set("speech.delay", "true").set("speaker", speaker));
      watched.character.perform(
          Speech(text).setTimings(jsonOf(timingsOf(text, pace))).script(watched.character));
      const Json plan = watched.plan();
      const std::vector<Stroke> strokes = strokesOf(plan);
      const double wordsEach =
          static_cast<double>(plan["words"].size()) / static_cast<double>(strokes.size());
      density = {std::min(density.first, wordsEach), std::max(density.second, wordsEach)};
      asked += plan["gestures"].size();
      played += strokes.size();

      EXPECT_THAT(lexemesOn(plan, "you"), Contains("YOU"));
      EXPECT_THAT(lexemesOn(plan, "me"), Contains("ME"));
      EXPECT_THAT(lexemesOn(plan, text.find("No,") == std::string::npos ? "no" : "No"), Contains("NEGATE"));
      EXPECT_THAT(lexemesOn(plan, "huge"), Contains("BIG"));
      for (std::size_t i = 2; i < strokes.size(); ++i)
        EXPECT_FALSE(strokes[i].lexeme == strokes[i - 1].lexeme &&
                     strokes[i].lexeme == strokes[i - 2].lexeme);
      for (const Json& gesture : plan["gestures"]) {
        const std::string id = gesture["id"];
        const Json& word = plan["words"][std::stoul(id.substr(id.find(":g") + 2))];
        EXPECT_THAT(gesture["sync"]["stroke"].get<double>(),
                    AllOf(Ge(word["start"].get<double>() - 0.2), Le(word["end"].get<double>())));
      }
      EXPECT_THAT(watched.warnings.messages, IsEmpty());
      watched.runUntil(plan["duration"]);
      peaks = {std::max(peaks.first, watched.peakSpeed), std::max(peaks.second, watched.peakAcceleration)};
    }
  }
  fmt::print(
      "A gesture every {:.1f} to {:.1f} words; {} of {} played; wrists peak at {:.2f} m/s and {:.0f} m/s²\n",
      density.first, density.second, played, asked, peaks.first, peaks.second);

  EXPECT_GE(20 * played, 19 * asked);
  EXPECT_LT(peaks.first, 3);
  EXPECT_LT(peaks.second, 50);
  return density;
}

TEST(Speech, GesturesPlainEnglishAsAPersonWould) {
  const auto [fewest, most] = checkPlainEnglish("none");
  EXPECT_GE(fewest, 3);
  EXPECT_LE(most, 6);
  EXPECT_GT(checkPlainEnglish("default").first, most) << "the beats are the speaker's";
}

TEST(Speech, WaitsForItsFirstGestureOnlyWhereItMay) {
  Speech speech("[BIG] Enormous, it was.");
  speech.setTimings(jsonOf({{"Enormous", 0, 0.8}, {"it", 1, 1.1}, {"was", 1.1, 1.4}}));
  const auto baked = [&](const Settings& settings) {
    return Json::parse(Animation::render(repertoire(), {{speech.script(repertoire(), settings)}}).plan());
  };
  Character live(repertoire());
  live.perform(speech.script(live));
  EXPECT_GT(baked({})["words"][0]["start"], 0.5);
  for (const Json& plan : {baked(Settings().set("speech.delay", "off")), Json::parse(live.plan())}) {
    EXPECT_EQ(plan["words"][0]["start"], 0);
    EXPECT_THAT(lexemesOn(plan, "Enormous"), ElementsAre("BIG"));
  }
}

/// Each word takes 0.2 s, from the very start. With `sound`, Gestura has a recording to play.
Speech brisk(const std::string& text, bool sound = false) {
  std::string spoken = text;
  for (std::size_t at = spoken.find('['); at != std::string::npos; at = spoken.find('['))
    spoken.erase(at, spoken.find(']', at) + 1 - at);
  std::vector<TimedText> timings = timingsOf(spoken, 1);
  double time = 0;
  for (TimedText& word : timings) {
    word.start = time;
    word.end = time += 0.2;
  }
  Speech speech(text);
  speech.setTimings(jsonOf(timings));
  if (sound) {
    impl::Audio silence;
    silence.samples.resize(static_cast<std::size_t>(time * silence.rate));
    speech.setAudio(impl::wavBytes(silence));
  }
  return speech;
}

const std::vector<std::pair<std::string, std::string>> kReplies{
    {"Hi!", "WAVE"}, {"No!", "NEGATE"}, {"[WAVE] Hello there!", "WAVE"}, {"[BIG] Oh!", "BIG"}};

TEST(ShortReply, MakesTheVoiceWaitIfGesturaPlaysIt) {
  for (const auto& [text, lexeme] : kReplies) {
    SCOPED_TRACE(text);
    Watched watched;
    watched.character.perform(brisk(text, true).script(watched.character));
    const Json plan = watched.plan();
    const Json& word = plan["words"][0];
    EXPECT_THAT(word["start"].get<double>() - watched.now, AllOf(Gt(0.1), Le(0.4001)));
    EXPECT_THAT(lexemesOn(plan, word["text"]), ElementsAre(lexeme));
    watched.runUntil(3);
    EXPECT_LT(watched.peakAcceleration, 50);
    EXPECT_THAT(watched.warnings.messages, IsEmpty());
  }
  for (const char* text : {"You see.", "It was all so very [BIG] big."}) {
    Character character(repertoire());
    character.perform(brisk(text, true).script(character));
    EXPECT_EQ(Json::parse(character.plan())["words"][0]["start"], 0) << text;
  }
}

TEST(ShortReply, FollowsItsWordIfTheVoiceCannotWait) {
  for (const auto& [text, lexeme] : kReplies) {
    for (const std::string way : {"timings", "no delay", "stream"}) {
      SCOPED_TRACE(text + way);
      Watched watched(way == "no delay" ? Settings().set("speech.delay", "off") : Settings());
      SpeechStream stream(watched.character);
      const double origin = watched.now;
      if (way == "stream") {
        const Sentence sentence = stream.push(text + " ").at(0);
        stream.addTimings(sentence.id, jsonOf({{sentence.text.substr(0, sentence.text.find(' ')), 0, 0.2}}));
        stream.finish();
        stream.audioStarted(sentence.id);
        watched.runUntil(origin + 0.19);
        stream.audioEnded();
      } else {
        watched.character.perform(brisk(text, way == "no delay").script(watched.character));
      }
      const Json plan = watched.plan();
      EXPECT_NEAR(plan["words"][0]["start"], origin, 1e-5);
      EXPECT_THAT(lexemesOn(strokesOf(plan), origin, origin + 0.2 + 0.5), Contains(lexeme));
      watched.runUntil(3);
      EXPECT_LT(watched.peakAcceleration, 50);
      EXPECT_THAT(watched.warnings.messages, IsEmpty());
    }
  }
}

TEST(ShortReply, NodsForYes) {
  for (const bool sound : {false, true}) {
    Character character(repertoire());
    character.perform(brisk("Yes.", sound).script(character));
    const Json plan = Json::parse(character.plan());
    const auto nod =
        std::ranges::find_if(plan["behaviors"], [](const Json& b) { return b["element"] == "head"; });
    ASSERT_NE(nod, plan["behaviors"].end());
    EXPECT_EQ((*nod)["lexeme"], "NOD");
    EXPECT_LE((*nod)["sync"]["stroke"], plan["words"][0]["end"].get<double>() + (sound ? 0 : 0.5));
  }
}

TEST(ShortReply, LetsCrowdedTagsFollowTheirWordsInOrder) {
  Watched watched;
  watched.character.perform(brisk("It was all so very [BIG] big and [SHRUG] odd.")
                                .script(watched.character, {SpeechRules::none()}));
  const std::vector<Stroke> strokes = strokesOf(watched.plan());
  ASSERT_THAT(strokes, ElementsAre(Field(&Stroke::lexeme, "BIG"), Field(&Stroke::lexeme, "SHRUG")));
  EXPECT_LE(strokes[0].time, watched.now + 1.2);
  EXPECT_LE(strokes[1].time, watched.now + 1.6 + 0.5);
}

TEST(ShortReply, NamesTheTagAndTheWordOfWhatItDrops) {
  for (const char* text : {"[WAVE] Hi!", "Hi!"}) {
    Watched watched(Settings().set("gestureRequest.gestureSpeedThreshold", "0.4"));
    const Script script = brisk(text).script(watched.character);
    watched.character.perform(script);
    EXPECT_THAT(watched.warnings.messages, ElementsAre(StartsWith(R"([WAVE] on "Hi" (b1:g0) is pruned: )")));
  }
}

TEST(ShortReply, LeavesATimeInBmlKeptOrPruned) {
  Watched watched;
  watched.character.perform(
      Script::parse("<speech id='s' start='0' wordTimes='0 0.2'><text><sync id='m'/>Hi</text></speech>"
                    "<gesture id='g0' lexeme='WAVE' stroke='s:m+0.1'/>"));
  EXPECT_THAT(strokesOf(watched.plan()), IsEmpty());
  EXPECT_THAT(watched.warnings.messages, ElementsAre(HasSubstr("b1:g0 is pruned")));
}

/// A block whose speech takes two seconds.
Script twoSeconds(std::string_view attributes, std::string_view ofSpeech = "", std::string_view more = "") {
  return Script::parse(
      fmt::format("<bml {}><speech id='s' wordTimes='0 2' duration='2' {}><text>Ah</text></speech>{}</bml>",
                  attributes, ofSpeech, more));
}

double timeIn(const Character& character, const std::string& id, const char* point = "start") {
  const Json plan = Json::parse(character.plan());
  for (const char* list : {"behaviors", "gestures"}) {
    for (const Json& behavior : plan[list]) {
      if (behavior["id"] == id && behavior["status"] == "played") return behavior["sync"][point];
    }
  }
  return -1;
}

TEST(OneMouth, QueuesALineWithItsGestures) {
  Watched watched;
  for (const char* text : {"It was all so very [BIG] big today.", "No!", "[WAVE] Bye now."})
    watched.character.perform(brisk(text, true).script(watched.character));
  const Json plan = watched.plan();
  ASSERT_THAT(plan["words"], SizeIs(10));
  for (std::size_t i = 1; i < 10; ++i) {
    EXPECT_THAT(plan["words"][i]["start"].get<double>() - plan["words"][i - 1]["end"].get<double>(),
                AllOf(Gt(-1e-4), Lt(0.5)));
  }
  for (const auto& [word, lexeme] : {std::pair(5, "BIG"), {7, "NEGATE"}, {8, "WAVE"}}) {
    EXPECT_THAT(lexemesOn(strokesOf(plan), plan["words"][word]["start"],
                          plan["words"][word]["end"].get<double>() + 0.5),
                Contains(lexeme));
  }
  EXPECT_THAT(watched.warnings.messages, IsEmpty());
}

TEST(OneMouth, DelaysOnlyWhatWouldSpeakOverAnother) {
  const auto startAfter = [](const Script& second) {
    Character character(repertoire());
    character.perform(twoSeconds("id='a'", "", "<wait duration='9'/>"));
    character.advance(0.5);
    character.perform(second);
    character.advance(0.01);
    return timeIn(character, "b:s");
  };
  EXPECT_EQ(startAfter(twoSeconds("id='b'")), 2);
  EXPECT_EQ(startAfter(twoSeconds("id='b'", "start='1'")), 3);
  EXPECT_EQ(startAfter(twoSeconds("id='b'", "start='4'")), 4.5);
  EXPECT_EQ(startAfter(twoSeconds("id='b'", "start='a:s:end+1'")), 3);
  EXPECT_EQ(startAfter(twoSeconds("id='b' composition='APPEND'")), 9);
  EXPECT_EQ(startAfter(twoSeconds("id='b' composition='REPLACE'")), 0.5);
  EXPECT_EQ(startAfter(twoSeconds("id='b' interrupt='a'")), 0.5);
  EXPECT_EQ(startAfter(twoSeconds("id='b'", "", "<interrupt target='a'/>")), 0.5);
  EXPECT_EQ(startAfter(Script::parse("<bml id='b'><gesture id='s' lexeme='YOU' start='0'/></bml>")), 0.5);
}

TEST(OneMouth, MovesTheQueueUpAtAnInterrupt) {
  Character character(repertoire());
  for (const char* id : {"id='a'", "id='b'", "id='c'"})
    character.perform(twoSeconds(id, "", "<gesture id='g' lexeme='YOU' stroke='1'/>"));
  EXPECT_EQ(timeIn(character, "c:g", "stroke"), 5);
  character.advance(0.5);
  character.perform(Script::parse("<bml interrupt='a'/>"));
  EXPECT_EQ(timeIn(character, "b:s"), 0.5);
  EXPECT_EQ(timeIn(character, "c:g", "stroke"), 3.5);
}

TEST(OneMouth, GoesToTheHostsAudio) {
  Character character(repertoire());
  SpeechStream stream(character, {SpeechRules::none()});
  character.perform(twoSeconds("id='a'"));
  character.advance(0.5);
  const Sentence sentence = stream.push("Well. ").at(0);
  stream.addTimings(sentence.id, jsonOf({{"Well", 0, 1}}));
  stream.audioStarted(sentence.id);
  EXPECT_EQ(timeIn(character, "a:s", "end"), 0.5);
  EXPECT_EQ(timeIn(character, "sentence1_1:speech"), 0.5);
  character.perform(twoSeconds("id='b'"));
  EXPECT_THAT(timeIn(character, "b:s"), AllOf(Ge(1.5), Lt(2)));
}

TEST(Speech, TakesTagsInAnyLanguageAndOtherRules) {
  const std::string timings =
      jsonOf({{"私", 0, 0.4}, {"の", 0.4, 0.5}, {"家", 0.5, 0.9}, {"は", 0.9, 1.1}, {"大きい", 1.5, 2.1}});
  const auto planOf = [&](const std::string& text, const SpeechRules& rules) {
    Warnings warnings;
    const Script script =
        Speech(text).setTimings(timings).script(repertoire(), {}, {rules, {}, warnings.handler()});
    EXPECT_THAT(warnings.messages, IsEmpty());
    return Json::parse(Animation::render(repertoire(), {{script}}).plan());
  };
  const Json tagged = planOf("私の家は[BIG]大きい。", SpeechRules::none());
  EXPECT_THAT(lexemesOn(tagged, "大"), ElementsAre("BIG"));
  EXPECT_THAT(tagged["gestures"], SizeIs(1));
  const SpeechRules rules =
      SpeechRules::parse(R"({"triggers": [{"words": "私", "gesture": "ME", "weight": 1}]})");
  EXPECT_THAT(lexemesOn(planOf("私の家は大きい。", rules), "私"), ElementsAre("ME"));
}

TEST(Speech, RefusesWhatItCannotSpeak) {
  const auto errorIn = [](const Speech& speech) { return errorOf([&] { speech.script(repertoire()); }); };
  EXPECT_THAT(errorIn(Speech(" [WAVE] ... ")), HasSubstr("no words to speak"));
  EXPECT_THAT(errorIn(Speech("caf\xE9 au lait")), HasSubstr("not UTF-8"));
  EXPECT_THAT(errorIn(Speech(std::string(600'000, 'a'))), HasSubstr("speak it in parts"));
  EXPECT_THAT(errorIn(Speech("Hi").setTimings(R"({"text": "Hi"})")),
              StartsWith("timings: there are no word timings"));
}

}  // namespace
}  // namespace gestura
