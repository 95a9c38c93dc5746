#include <fmt/core.h>

#include <set>

#include "api/allocations.hpp"
#include "api/watched.hpp"

namespace gestura {
namespace {

using namespace testing;
using namespace test::spoken;
using impl::Json;
using test::errorOf;
using test::Warnings;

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
