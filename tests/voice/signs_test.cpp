#include "voice/signs.hpp"

#include <gmock/gmock.h>

#include "core/text.hpp"
#include "speech/text/words.hpp"
#include "voice/embedded_voice.hpp"

namespace gestura::impl {
namespace {

std::string said(std::string_view text) {
  const std::vector<Word> words = splitWords(text);
  std::vector<std::string> parts;
  parts.reserve(words.size());
  for (std::size_t i = 0; i < words.size(); ++i) parts.push_back(joined(spokenForm(text, words, i), " "));
  return joined(parts, " ");
}

Utterance timed(std::string_view text) { return embeddedVoice()->deferring()->speak(text); }

TEST(Signs, AreSaid) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"-7 or (−3.5) or -$8", "minus 7 or minus 3.5 or minus $8"},
      {"2¼ or 3 1/2 or ⅔", "2 and a quarter or 3 and a half or two thirds"},
      {"4 * 5 = 20, 8÷2 ≠ 3, 2^8",
       "4 times 5 equals 20 8 divided by 2 is not equal to 3 2 to the power of 8"},
      {"1 < 2 and x >= -1", "1 is less than 2 and x is greater than or equal to minus 1"},
      {"9 - 4 = 5, 2+2", "9 minus 4 equals 5 2 plus 2"},
      {"5–8 or 5-8% or $5 - $8", "5 to 8 or 5 to 8 percent or $5 to $8"},
      {"-4°C, ~30 m², #1, .5", "minus 4 degrees Celsius about 30 m squared number 1 point 5"},
      {"€1, 20€, £3k, $2 million", "1 euro 20 euros 3 thousand pounds 2 million dollars"},
      {"№ 4 is 20 ℃", "number 4 is 20 degrees Celsius"},
      {"a 3 x 4 R&D room", "a 3 times 4 R and D room"}};
  for (const auto& [written, spoken] : cases) EXPECT_EQ(said(written), spoken);
}

TEST(Signs, PunctuationIsNotSaid) {
  EXPECT_EQ(
      said("Well - 5 came, so...6 is well-known. I <3 it: 2024-05-01, 555-1234, 24/7, File > Open\n- 8"),
      "Well 5 came so 6 is well-known I 3 it 2024-05-01 555-1234 24/7 File Open 8");
}

TEST(Signs, TakeTimeWithinTheWordsOfTheText) {
  const Utterance plain = timed("It is 8 outside.");
  const Utterance minus = timed("It is -8 outside.");
  ASSERT_TRUE(std::ranges::equal(plain.words, minus.words, {}, &Word::text, &Word::text));
  EXPECT_GT(minus.words[2].end - minus.words[2].start, plain.words[2].end - plain.words[2].start + 0.25);
  const Utterance range = timed("Wait 30–40 days.");
  EXPECT_EQ(range.words[1].end, range.words[2].start);
}

TEST(Pauses, AreSilentInTheVoice) {
  const Utterance spoken = embeddedVoice()->speak("Ready " + pauseMarks(1.5) + " go");
  EXPECT_NEAR(spoken.words[1].start - spoken.words[0].end, 1.5, 0.01);
  EXPECT_NEAR(spoken.audio->duration(), spoken.duration, 1e-6);
  const auto loudest = [&](Seconds start, Seconds end) {
    const auto first = spoken.audio->samples.begin();
    return *std::max_element(first + std::lround(start * spoken.audio->rate),
                             first + std::lround(end * spoken.audio->rate));
  };
  EXPECT_LT(20 * loudest(spoken.words[0].end + 0.2, spoken.words[1].start - 0.2),
            loudest(spoken.words[1].start, spoken.words[1].end));
}

}  // namespace
}  // namespace gestura::impl
