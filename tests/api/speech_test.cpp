#include "gestura/speech.hpp"

#include <fmt/core.h>

#include <set>

#include "api/allocations.hpp"
#include "formats/json.hpp"
#include "formats/sound/wav_writer.hpp"
#include "gestura/gestura.hpp"
#include "speech/timing/estimate.hpp"
#include "support/files.hpp"

namespace gestura {
namespace {

using namespace testing;
using impl::Json;
using test::errorOf;
using test::Warnings;

const Repertoire& repertoire() {
  static const Repertoire kRepertoire(Rig::mannequin());
  return kRepertoire;
}

/// As a speech service would time it, at `pace` times the usual length.
std::vector<TimedText> timingsOf(std::string_view text, double pace) {
  std::vector<TimedText> timings;
  for (const impl::Word& word : impl::estimateUtterance(text).words)
    timings.push_back({word.text, 0.05 + pace * word.start, 0.05 + pace * word.end});
  return timings;
}

std::string jsonOf(const std::vector<TimedText>& timings) {
  Json words = Json::array();
  for (const TimedText& word : timings)
    words.push_back({{"word", word.text}, {"start", word.start}, {"end", word.end}});
  return Json{{"words", words}}.dump();
}

struct Stroke {
  std::string lexeme;
  double time;
};

std::vector<Stroke> strokesOf(const Json& plan) {
  std::vector<Stroke> strokes;
  for (const Json& gesture : plan["gestures"]) {
    if (gesture["status"] == "played") strokes.push_back({gesture["lexeme"], gesture["sync"]["stroke"]});
  }
  std::ranges::sort(strokes, {}, &Stroke::time);
  return strokes;
}

std::vector<std::string> lexemesOn(const std::vector<Stroke>& strokes, double start, double end) {
  std::vector<std::string> lexemes;
  for (const Stroke& stroke : strokes) {
    if (stroke.time >= start - 0.2 && stroke.time <= end) lexemes.push_back(stroke.lexeme);
  }
  return lexemes;
}

std::vector<std::string> lexemesOn(const Json& plan, const std::string& text) {
  const auto word = std::ranges::find_if(plan["words"], [&](const Json& w) { return w["text"] == text; });
  return word == plan["words"].end() ? std::vector<std::string>()
                                     : lexemesOn(strokesOf(plan), (*word)["start"], (*word)["end"]);
}

/// A live character, stepped at 60 frames a second, whose wrists are watched.
class Watched {
 public:
  explicit Watched(const Settings& settings = {})
      : character(repertoire(), {.settings = settings,
                                 .onWarning = warnings.handler(),
                                 .onFeedback = [this](const std::string& xml) { feedback += xml; }}) {
    const Rig rig = Rig::mannequin();
    local_.resize(rig.jointCount());
    world_.resize(local_.size());
    for (int joint = 0; joint < rig.jointCount(); ++joint) {
      if (rig.jointName(joint).ends_with("Hand")) wrists_.push_back({joint});
    }
    runUntil(0.1);
    restHeight = height();
  }

  void runUntil(double end) {
    for (; now + kStep / 2 < end; now += kStep) {
      character.advance(kStep);
      character.pose(local_, world_);
      for (Wrist& wrist : wrists_) {
        const WorldMatrix& matrix = world_[wrist.joint];
        const impl::Vec3 position(matrix[12], matrix[13], matrix[14]);
        const impl::Vec3 velocity = (position - wrist.position) * 60.0F;
        if (now > 2 * kStep) {
          peakSpeed = std::max(peakSpeed, glm::length(velocity));
          peakAcceleration = std::max(peakAcceleration, glm::distance(velocity, wrist.velocity) * 60);
        }
        wrist = {wrist.joint, position, velocity};
      }
    }
  }

  /// Of the higher wrist.
  float height() const { return std::max(wrists_[0].position.y, wrists_[1].position.y); }
  Json plan() const { return Json::parse(character.plan()); }

  Warnings warnings;
  std::string feedback;
  Character character;
  double now = 0;
  float restHeight = 0;
  float peakSpeed = 0;
  float peakAcceleration = 0;

 private:
  static constexpr double kStep = 1.0 / 60;
  struct Wrist {
    int joint;
    impl::Vec3 position{0};
    impl::Vec3 velocity{0};
  };
  std::vector<JointPose> local_;
  std::vector<WorldMatrix> world_;
  std::vector<Wrist> wrists_;
};

const std::vector<std::string> kParagraphs{
    "Let me tell you about our new workshop. When we first saw the building, it was a ruin with no roof and "
    "a "
    "huge crack along the wall. Nobody believed it could be saved, but my sister talked the bank into a "
    "loan. We "
    "spent the winter carrying bricks, mixing mortar and learning from our mistakes. Would anyone do it "
    "again?",
    "The report came out on Monday, and it surprised me. Sales in the northern region had fallen for three "
    "quarters, although the number of visitors kept growing. Is there a simple explanation? No, there are "
    "several. "
    "The cost of delivery is huge, the warehouse is far from the railway, and the catalogue is badly out of "
    "date. "
    "That is why the board wants you to lead the review.",
    "To me, and maybe to you, the old lighthouse keeper was an odd man. He kept a huge telescope "
    "pointed at the "
    "village "
    "instead of the sea, and wrote down everything he saw in tiny green letters. People asked him to "
    "explain, and "
    "he always said no. Years later the notebooks turned up in a museum, where historians still argue about "
    "them."};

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

TEST(SpeechStream, GivesCleanSentencesWhereverTheTextIsCut) {
  const std::string text =
      "[WAVE] Grüß dich! [laughs] It is [BIG effort=\"time=0.5\"] **huge** [juggles]. Bye. [BOW]";
  for (const std::size_t size : {1, 2, 5, 200}) {
    Warnings warnings;
    Character character(repertoire());
    SpeechStream stream(character, {.passedTags = {"laughs"}, .onWarning = warnings.handler()});
    std::vector<std::string> sentences;
    for (std::size_t at = 0; at < text.size() + size; at += size) {
      for (const Sentence& sentence : at < text.size() ? stream.push(text.substr(at, size)) : stream.finish())
        sentences.push_back(fmt::format("{} {}", sentence.id, sentence.text));
    }
    EXPECT_THAT(sentences, ElementsAre("1 Grüß dich!", "2 [laughs] It is huge.", "3 Bye."));
    EXPECT_THAT(warnings.messages, ElementsAre(StartsWith("[juggles] is left out")));
    EXPECT_THAT(errorOf([&] { stream.audioStarted(4); }), HasSubstr("there is no sentence 4"));
  }
}

constexpr std::string_view kTagged =
    "Well, it seemed to [ME] me that the hall was [BIG] enormous, and there was [NEGATE] no way for [YOU] "
    "you to fill it.";

TEST(SpeechStream, KeepsStrokesOnTheirWordsAfterAStall) {
  int checked = 0;
  for (const double length : {0.3, 0.1, 1.0, 4.0}) {
    for (double position = 0.05; position < 5.5; position += length == 0.3 ? 0.2 : 1.13) {
      SCOPED_TRACE(fmt::format("{} s at {:.2f} s", length, position));
      Watched watched;
      SpeechStream stream(watched.character, {SpeechRules::none()});
      stream.push(kTagged);
      const Sentence sentence = stream.finish().at(0);
      const std::vector<TimedText> timings = timingsOf(sentence.text, 0.9);
      stream.addTimings(sentence.id, timings);
      watched.runUntil(0.5);
      const double origin = watched.now;
      stream.audioStarted(sentence.id);
      watched.runUntil(origin + position);
      stream.audioPaused();
      const double paused = watched.now;
      watched.runUntil(paused + length);
      if (length > 3.5) {
        EXPECT_LT(watched.height(), watched.restHeight + 0.08);
      }
      stream.audioResumed();
      const std::vector<Stroke> strokes = strokesOf(watched.plan());
      const double shift = origin + watched.now - paused;
      for (const auto& [word, lexeme] :
           {std::pair("me", "ME"), {"enormous", "BIG"}, {"no", "NEGATE"}, {"you", "YOU"}}) {
        const TimedText& timed = *std::ranges::find(timings, word, &TimedText::text);
        // After a long stall, a word that follows at once is too soon.
        if (origin + timed.start < paused + (length > 0.5 ? 0.5 : 0)) continue;
        EXPECT_THAT(lexemesOn(strokes, shift + timed.start, shift + timed.end), Contains(lexeme)) << word;
        ++checked;
      }
      watched.runUntil(watched.now + 1.5);
      EXPECT_LT(watched.peakSpeed, 3);
      EXPECT_LT(watched.peakAcceleration, 50);
    }
  }
  fmt::print("{} strokes after a stall\n", checked);
}

TEST(SpeechStream, FollowsTimingsThatArriveByTheCharacterWhileItSpeaks) {
  Watched watched;
  SpeechStream stream(watched.character, {SpeechRules::none()});
  stream.push(kTagged);
  const Sentence sentence = stream.finish().at(0);
  const double origin = watched.now;
  stream.audioStarted(sentence.id);
  constexpr double kLetter = 0.085;  // Far slower than the estimate.
  constexpr std::size_t kChunk = 7;
  for (std::size_t at = 0; at < sentence.text.size(); at += kChunk) {
    watched.runUntil(origin + kLetter * static_cast<double>(at) - 1);
    Json chunk = Json::parse(R"({"chars": [], "charStartTimesMs": [], "charDurationsMs": []})");
    for (const char letter : sentence.text.substr(at, kChunk)) {
      chunk["charStartTimesMs"].push_back(85 * chunk["chars"].size());
      chunk["charDurationsMs"].push_back(85);
      chunk["chars"].push_back(std::string(1, letter));
    }
    stream.addTimings(sentence.id, Json{{"alignment", chunk}}.dump());
  }
  const std::vector<Stroke> strokes = strokesOf(watched.plan());
  for (const auto& [word, lexeme] : {std::pair<std::string, std::string>(" me ", "ME"),
                                     {" enormous,", "BIG"},
                                     {" no ", "NEGATE"},
                                     {" you ", "YOU"}}) {
    const double start = origin + kLetter * static_cast<double>(sentence.text.find(word) + 1);
    EXPECT_THAT(lexemesOn(strokes, start, start + kLetter * static_cast<double>(word.size() - 2)),
                ElementsAre(lexeme));
  }
  EXPECT_LT(watched.peakAcceleration, 50);
  EXPECT_THAT(watched.warnings.messages, IsEmpty());
}

TEST(SpeechStream, KeepsTheHandsUpBetweenSentencesAndLowersThemAtTheEnd) {
  Watched watched;
  SpeechStream stream(watched.character, {SpeechRules::none()});
  std::vector<Sentence> sentences = stream.push(
      "[WAVE] Hello there. It was a [BEAT] wonderful trip. [YOU] You should go. And take the [OFFER] "
      "children.");
  sentences.push_back(stream.finish().at(0));
  watched.runUntil(0.8);
  float lowest = 9;
  std::set<std::string> played;
  for (const Sentence& sentence : sentences) {
    const std::vector<TimedText> timings = timingsOf(sentence.text, 1);
    stream.addTimings(sentence.id, timings);
    stream.audioStarted(sentence.id);
    for (const Stroke& stroke : strokesOf(watched.plan())) {
      if (stroke.time < watched.now + timings.back().end) played.insert(stroke.lexeme);
    }
    for (const double end = watched.now + timings.back().end + (sentence.id < 4 ? 0.4 : 0);
         watched.now < end;) {
      watched.runUntil(watched.now + 0.05);
      lowest = std::min(lowest, watched.height());
    }
  }
  EXPECT_THAT(played, ElementsAre("BEAT", "OFFER", "WAVE", "YOU"));
  EXPECT_GT(lowest, watched.restHeight + 0.1);
  watched.runUntil(watched.now + 1.5);
  EXPECT_LT(watched.height(), watched.restHeight + 0.03);
  EXPECT_LT(watched.peakAcceleration, 50);
  EXPECT_THAT(watched.warnings.messages, IsEmpty());
}

TEST(SpeechStream, HoldsTheHandsUpForLateAudioWithoutAStroke) {
  for (const char* lexeme : {"WAVE", "BIG", "YOU", "BEAT", "ME"}) {
    SCOPED_TRACE(lexeme);
    Watched watched;
    SpeechStream stream(watched.character, {SpeechRules::none()});
    const Sentence sentence = stream.push(fmt::format("[{}] Hello there. And", lexeme)).at(0);
    watched.runUntil(1);
    const float height = watched.height();
    EXPECT_GT(height, watched.restHeight + 0.1);
    stream.addTimings(sentence.id, timingsOf(sentence.text, 1));  // It waits afresh, from where it is.
    for (const double time : {1.3, 1.6, 2.5, 3.4}) {
      watched.runUntil(time);
      EXPECT_NEAR(watched.height(), height, 0.03) << time;
    }
    const Json plan = watched.plan();
    EXPECT_THAT(plan["gestures"], IsEmpty());
    ASSERT_THAT(plan["behaviors"], SizeIs(1));
    EXPECT_EQ(plan["behaviors"][0]["element"], "hold");
    EXPECT_NEAR(plan["behaviors"][0]["sync"]["relax"], 3.5, 0.02);
    EXPECT_THAT(plan.dump(), AllOf(HasSubstr(R"("kind":"hold")"), Not(HasSubstr("stroke"))));

    watched.runUntil(5);
    EXPECT_LT(watched.height(), watched.restHeight + 0.03);
    EXPECT_THAT(watched.feedback, AllOf(HasSubstr(":g0:ready"), HasSubstr(":g0:end"), HasSubstr("DONE"),
                                        Not(HasSubstr("stroke"))));
    EXPECT_LT(watched.peakAcceleration, 50);
    EXPECT_THAT(watched.warnings.messages, IsEmpty());
  }
}

TEST(SpeechStream, StrikesFromTheHoldWheneverTheAudioComes) {
  for (const double wait : {0.35, 1.0, 2.45}) {
    SCOPED_TRACE(wait);
    Watched watched;
    SpeechStream stream(watched.character, {SpeechRules::none()});
    const Sentence sentence = stream.push("[BIG] Huge, it was. And").at(0);
    stream.addTimings(sentence.id, jsonOf({{"Huge", 0, 0.4}, {"it", 0.6, 0.7}, {"was", 0.7, 1}}));
    watched.runUntil(watched.now + wait);
    stream.audioStarted(sentence.id);
    EXPECT_THAT(lexemesOn(watched.plan(), "Huge"), ElementsAre("BIG"));
    watched.runUntil(watched.now + 4);
    EXPECT_THAT(watched.feedback, ContainsRegex(":g0:ready.*:g0:stroke\".*:g0:relax"));
    EXPECT_LT(watched.peakAcceleration, 50);
  }
}

TEST(SpeechStream, ForgetsEverythingAtAnInterruptAndSpeaksAgain) {
  Watched watched;
  SpeechStream stream(watched.character);
  const std::vector<Sentence> old =
      stream.push("Listen to this [BIG] huge story. [ME] I never told it. And then [WA");
  stream.addTimings(
      old[0].id,
      jsonOf(
          {{"Listen", 0, 0.4}, {"to", 0.4, 0.5}, {"this", 0.5, 0.9}, {"huge", 1.1, 1.5}, {"story", 1.5, 2}}));
  stream.audioStarted(old[0].id);
  watched.runUntil(watched.now + 0.8);
  EXPECT_EQ(stream.interrupt(), "this");
  stream.audioStarted(old[1].id);
  EXPECT_THAT(lexemesOn(strokesOf(watched.plan()), watched.now + 0.2, 99), IsEmpty());
  watched.runUntil(watched.now + 1.5);
  EXPECT_LT(watched.height(), watched.restHeight + 0.03);

  const Sentence next = stream.push("Yes, what can I do for you? ").at(0);
  EXPECT_EQ(next.text, "Yes, what can I do for you?");
  EXPECT_EQ(next.id, 3);
  stream.audioStarted(next.id);
  EXPECT_THAT(lexemesOn(watched.plan(), "you"), Contains("YOU"));
  EXPECT_LT(watched.peakAcceleration, 50);
}

TEST(SpeechStream, CostsNoMoreInItsTenthMinuteThanInItsSecond) {
  Character character(repertoire());
  SpeechStream stream(character);
  std::vector<std::size_t> allocations;
  std::vector<std::size_t> planSizes;
  for (double now = 0; now < 600;) {
    const std::size_t before = test::allocationCount();
    for (const std::string& paragraph : kParagraphs) {
      for (const Sentence& sentence : stream.push(paragraph + " ")) {
        const std::vector<TimedText> timings = timingsOf(sentence.text, 1);
        stream.addTimings(sentence.id, timings);
        stream.audioStarted(sentence.id);
        character.advance(timings.back().end + 0.3);
        now += timings.back().end + 0.3;
      }
    }
    allocations.push_back(test::allocationCount() - before);
    planSizes.push_back(character.plan().size());
  }
  EXPECT_LT(allocations.back(), allocations[1] * 5 / 4);
  EXPECT_LT(planSizes.back(), planSizes[1] * 2);
}

}  // namespace
}  // namespace gestura
