#include <fmt/core.h>

#include <numeric>
#include <thread>

#include "core/random.hpp"
#include "core/text.hpp"
#include "speech/lips.hpp"
#include "speech/text/words.hpp"
#include "speech/timing/estimate.hpp"
#include "speech/timing/narration.hpp"
#include "speech/timing/stretches.hpp"
#include "support/files.hpp"
#include "voice/embedded_voice.hpp"

namespace gestura::impl {
namespace {

using namespace testing;
using test::Warnings;

constexpr std::string_view kProse =
    "We spent the whole summer building a new kind of engine, and nobody believed that it would work. "
    "The first test was a disaster. Smoke filled the room, the lights went out, and my brother ran for the "
    "door. Would you have tried again? We did, because the idea was too good to leave on the shelf. Three "
    "weeks later it ran for an hour without a sound.";

#define REQUIRE_VOICE() \
  if (!embeddedVoice()) GTEST_SKIP() << "built without flite"

/// Word n lasts from n seconds to n.5.
Timings everySecond(std::string_view heard) {
  Timings timings;
  for (const std::string_view word : split(heard)) {
    const auto start = static_cast<double>(timings.size());
    timings.push_back({std::string(word), start, start + 0.5});
  }
  return timings;
}

auto timed(const std::string& text, Seconds start, Seconds end) {
  return AllOf(Field(&Word::text, text), Field(&Word::start, DoubleNear(start, 1e-9)),
               Field(&Word::end, DoubleNear(end, 1e-9)));
}

TEST(Alignment, FollowsNumbersMishearingsAndAddedWords) {
  const Timings heard =
      everySecond("um I paid forty two dollars for Grey's well known colour wheel uh yesterday .");
  EXPECT_THAT(alignText("I paid $42 for Gray’s well-known color wheel, yesterday.", heard).utterance.words,
              ElementsAre(timed("I", 1, 1.5), timed("paid", 2, 2.5), timed("$42", 3, 5.5),
                          timed("for", 6, 6.5), timed("Gray’s", 7, 7.5), timed("well-known", 8, 9.5),
                          timed("color", 10, 10.5), timed("wheel", 11, 11.5), timed("yesterday", 13, 13.5)));
}

TEST(Alignment, EstimatesWordsThatWereNotHeard) {
  const std::vector<Word> words =
      alignText("This is really a huge house by the sea.", everySecond("this is huge house")).utterance.words;
  EXPECT_THAT(words[4], timed("huge", 2, 2.5));
  EXPECT_GE(words[2].start, 1.5);
  EXPECT_GT(words[3].end, words[3].start);
  EXPECT_LE(words[3].end, 2);
  EXPECT_NEAR(words[6].start, 3.5, 1e-9);
  EXPECT_THAT(words[8].end, AllOf(Gt(4), Lt(5)));
}

TEST(Alignment, TakesCharactersAndScriptsWithoutSpaces) {
  Timings characters;
  for (const char c : std::string("[laughs] Go, 42 x")) {
    const double start = 0.1 * static_cast<double>(characters.size());
    characters.push_back({std::string(1, c), start, start + 0.1});
  }
  EXPECT_THAT(alignText("Go, 42 x", characters).utterance.words,
              ElementsAre(timed("Go", 0.9, 1.1), timed("42", 1.3, 1.5), timed("x", 1.6, 1.7)));
  EXPECT_THAT(
      alignText("房子很大。", everySecond("房子 很 大")).utterance.words,
      ElementsAre(timed("房", 0, 0.25), timed("子", 0.25, 0.5), timed("很", 1, 1.5), timed("大", 2, 2.5)));
}

TEST(Alignment, LetsAWordThatIsStillArrivingRunOn) {
  const Word word = alignText("It is enormous", {{"It is", 0, 1}, {"en", 1, 1.1}}, true).utterance.words[2];
  EXPECT_DOUBLE_EQ(word.start, 1);
  EXPECT_GT(word.end, 1.4);
}

TEST(Alignment, StaysInStepThroughALongRepetitiveTextWithErrors) {
  std::string text;
  for (int i = 0; i < 25; ++i) text += fmt::format("{} ", kProse);
  const std::vector<Word> script = splitWords(text);
  Random random(3);
  Timings heard = everySecond(
      "good evening ladies gentlemen please silence your phones unwrap any sweets kindly note exits behind "
      "you photography prohibited during tonight's show programmes available from ushers interval lasts "
      "twenty "
      "minutes drinks may be ordered beforehand latecomers wait outside until suitable pause enjoy "
      "yourselves");
  std::vector<std::size_t> kept;
  for (std::size_t i = 0; i < script.size(); ++i) {
    const auto start = static_cast<double>(100 + i);
    const std::size_t luck = random.below(30);
    if (luck > 2) kept.push_back(i);
    if (luck > 0) heard.push_back({luck == 1 ? "blip" : script[i].text, start, start + 0.5});
    if (luck == 2) heard.push_back({"uh", start + 0.6, start + 0.9});
  }
  const std::vector<Word> words = alignText(text, heard).utterance.words;
  const auto exact = std::ranges::count_if(
      kept, [&](std::size_t i) { return std::abs(words[i].start - static_cast<double>(100 + i)) < 1e-9; });
  RecordProperty("exact", fmt::format("{} of {}", exact, kept.size()));
  EXPECT_GT(exact, 0.98 * static_cast<double>(kept.size()));
}

TEST(Narration, FallsBackOnTheStretchesOfTimingsForAnotherText) {
  Warnings warnings;
  const Utterance utterance = timeNarration(
      "Yesterday we walked along the beach",
      {.timings = Timings{{"guten", 2, 3}, {"Morgen", 3, 4}}, .timingsFile = {"w.json"}}, warnings.handler());
  EXPECT_THAT(warnings.messages, ElementsAre(StartsWith("w.json: only")));
  EXPECT_NEAR(utterance.words.front().start, 2, 1e-9);
  EXPECT_NEAR(utterance.words.back().end, 4, 1e-9);
}

TEST(Narration, PutsSentencesOnTheBurstsOfNoisyAudio) {
  auto audio = std::make_shared<Audio>();
  Random random(5);
  for (int i = 0; i < 7 * audio->rate; ++i) {
    const double time = static_cast<double>(i) / audio->rate;
    const bool speaking = (time > 1 && time < 1.6) || (time > 3.5 && time < 5.5);
    audio->samples.push_back(static_cast<std::int16_t>(900 + random.between(-200, 200) +
                                                       (speaking ? 6000 * std::sin(1200 * time) : 0)));
  }
  Warnings warnings;
  const Utterance utterance =
      timeNarration("Hello! I think you will love this.", {audio, {"a.wav"}}, warnings.handler());
  EXPECT_THAT(warnings.messages, IsEmpty());
  EXPECT_NEAR(utterance.words[0].start, 1, 0.02);
  EXPECT_NEAR(utterance.words[0].end, 1.6, 0.02);
  EXPECT_NEAR(utterance.words[1].start, 3.5, 0.02);
  EXPECT_NEAR(utterance.words[6].end, 5.5, 0.02);
  EXPECT_DOUBLE_EQ(utterance.duration, 7);
}

TEST(Narration, FindsTheWordsInTheVoicesOwnAudio) {
  REQUIRE_VOICE();
  const Utterance truth = embeddedVoice()->speak(kProse);
  const Utterance fitted = timeNarration(kProse, {truth.audio}, {});
  double total = 0;
  double worst = 0;
  for (std::size_t i = 0; i < truth.words.size(); ++i) {
    const double error = std::abs(fitted.words[i].start - truth.words[i].start);
    total += error;
    worst = std::max(worst, error);
  }
  const double mean = total / static_cast<double>(truth.words.size());
  const double length = estimateUtterance(kProse).duration / truth.duration;
  fmt::print(
      "Word starts are off by {:.0f} ms on average and {:.0f} ms at most; the estimate alone is {:.2f} times "
      "as long\n",
      1000 * mean, 1000 * worst, length);
  EXPECT_LT(mean, 0.1);
  EXPECT_LT(worst, 0.35);
  EXPECT_NEAR(length, 1, 0.15);
}

TEST(Voice, TimesEveryWordWithinItsAudioOnAnyThread) {
  REQUIRE_VOICE();
  const std::string text =
      fmt::format("Müller’s café costs $42 & more. {} 1e999 a.b.c 0/0", std::string(300, 'q'));
  Utterance other;
  std::thread thread([&] { other = embeddedVoice()->speak(text); });
  const Utterance utterance = embeddedVoice()->speak(text);
  thread.join();
  EXPECT_EQ(other.duration, utterance.duration);
  Seconds last = 0;
  for (const Word& word : utterance.words) {
    EXPECT_GE(word.start, last) << word.text;
    EXPECT_GT(last = word.end, word.start) << word.text;
  }
  EXPECT_LE(last, utterance.audio->duration());
  EXPECT_EQ(embeddedVoice()->speak("这个房子很大").audio, nullptr);
  EXPECT_THAT(embeddedVoice()->speak(" ... ").words, IsEmpty());
}

FacePose lipsAt(const Utterance& utterance, Seconds time) {
  FacePose face;
  addLips(utterance, time, 1, face);
  return face;
}

TEST(Lips, CloseOnEveryPBAndMInAnyAlphabet) {
  for (const auto& [text, closures] :
       {std::pair("a map of Berlin", 3), {"папа дома", 3}, {"さんぽします", 2}, {"the sea is easy", 0}}) {
    const Utterance utterance = estimateUtterance(text);
    int count = 0;
    bool closed = false;
    for (int step = 0; step < 600; ++step) {
      const bool now = lipsAt(utterance, step / 200.0)[Viseme::PP] > 0.99F;
      count += now && !closed ? 1 : 0;
      closed = now;
    }
    EXPECT_EQ(count, closures) << text;
  }
}

TEST(Lips, MoveSmoothlyAndRestInPauses) {
  const Utterance utterance = estimateUtterance(kProse.substr(0, 130));
  FacePose before;
  float fastest = 0;
  float widest = 0;
  for (int step = -200; step < 1000 * (utterance.duration + 0.2); ++step) {
    const FacePose face = lipsAt(utterance, step / 1000.0);
    ASSERT_LE(std::accumulate(face.visemes.begin(), face.visemes.end(), 0.0F), 1.0001F);
    for (int i = 0; i < kVisemeCount; ++i)
      fastest = std::max(fastest, std::abs(face.visemes[i] - before.visemes[i]));
    widest = std::max(widest, face[Viseme::Aa]);
    before = face;
  }
  EXPECT_LT(fastest, 0.035F);
  EXPECT_GT(widest, 0.75F);
  const auto work = std::ranges::find(utterance.words, "work", &Word::text);
  EXPECT_THAT(lipsAt(utterance, (work->end + (work + 1)->start) / 2).visemes, Each(0));
}

}  // namespace
}  // namespace gestura::impl
