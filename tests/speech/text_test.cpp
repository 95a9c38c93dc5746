#include "core/text.hpp"
#include "core/random.hpp"
#include "speech/text/sentences.hpp"
#include "speech/text/spelling.hpp"
#include "speech/text/tags.hpp"
#include "speech/text/words.hpp"
#include "support/files.hpp"

namespace gestura::impl {
namespace {

using namespace testing;
using test::Warnings;

std::vector<std::string> wordsOf(std::string_view text) {
  std::vector<std::string> words;
  for (const Word& word : splitWords(text)) {
    EXPECT_EQ(text.substr(word.offset, word.text.size()), word.text);
    words.push_back(word.text);
  }
  return words;
}

TEST(Words, KeepTheirInnerMarksAndLoseThoseAroundThem) {
  EXPECT_THAT(
      wordsOf("“Don’t”—she said—pay $1,200.50, well-known or not, at 9:30… 🙂"),
      ElementsAre("Don’t", "she", "said", "pay", "$1,200.50", "well-known", "or", "not", "at", "9:30"));
  EXPECT_THAT(wordsOf("¿Qué tal? Привет, мир!"), ElementsAre("Qué", "tal", "Привет", "мир"));
  EXPECT_THAT(wordsOf("今日は、ちょっとOK。"), ElementsAre("今", "日", "は", "ちょっ", "と", "OK"));
  EXPECT_THAT(wordsOf("a\xFF\xC3 b\xE2\x82"), ElementsAre("a", "b"));
}

TEST(Words, AreLettersMarksAndNumbersOfAnyScript) {
  EXPECT_THAT(wordsOf("I ❤️ it ½ ™ 1º"), ElementsAre("I", "it", "½", "1º"));
  EXPECT_THAT(wordsOf("բարև՝ աշխարհ नमस्ते॥"), ElementsAre("բարև", "աշխարհ", "नमस्ते"));
  EXPECT_THAT(wordsOf("น้ำดี၊"), ElementsAre("น้ำ", "ดี"));
  EXPECT_THAT(wordsOf("a\xC0\xAF b\xED\xA0\x80 c\xF4\x90\x80\x80"), ElementsAre("a", "b", "c"));
}

TEST(Spelling, ReadsOtherScriptsAndNumbers) {
  EXPECT_EQ(folded("Știință nǐ hǎo Ἀθῆναι Ærø Đà Þór"), "stiinta ni hao athinai aero da thor");
  EXPECT_EQ(folded("façade"), folded("fac\u0327ade"));
  EXPECT_EQ(folded("ÉCOLE’s Łódź Straße Việt"), "ecole's lodz strasse viet");
  const std::vector<std::pair<std::string, std::string>> known{{"Москва", "moskva"},
                                                               {"Πάτρα", "patra"},
                                                               {"さくら", "sakura"},
                                                               {"パン", "pan"},
                                                               {"부산", "busan"},
                                                               {"नमस्ते", "namaste"},
                                                               {"باب", "baaba"},
                                                               {"$42", "fortytwodollars"},
                                                               {"3.5%", "threepointfivepercent"},
                                                               {"1,005", "onethousandfive"}};
  for (const auto& [written, sound] : known) EXPECT_EQ(romanised(written), sound);
}

TEST(Spelling, GivesEveryCharacterPlainLetters) {
  for (unsigned code = 0x80; code < 0x3200; ++code) {
    const auto tail = [&](int shift) { return static_cast<char>(0x80 | (code >> shift & 0x3F)); };
    const std::string character = code < 0x800
                                      ? std::string{static_cast<char>(0xC0 | code >> 6), tail(0)}
                                      : std::string{static_cast<char>(0xE0 | code >> 12), tail(6), tail(0)};
    ASSERT_EQ(codePointAt(character, 0).code, code);
    ASSERT_EQ(romanised(character).find_first_not_of("abcdefghijklmnopqrstuvwxyz"), std::string::npos)
        << code;
  }
}

TEST(Tags, AreTakenOutOfTheTextWithTheirAttributes) {
  const TaggedText text = splitTags(
      "It is [BIG] **huge**,\r\nand [POINT left Target = door effort=\"time=1 weight=1\"]that is it [Laughs] "
      "[NOD].",
      std::vector<std::string>{"[laughs]"}, {"line.txt", 1}, {});
  EXPECT_EQ(text.spoken, "It is huge,\nand that is it.");
  EXPECT_EQ(text.forService, "It is huge,\nand that is it [Laughs].");
  ASSERT_EQ(text.tags.size(), 3);
  EXPECT_EQ(text.tags[0].offset, text.spoken.find("huge"));
  EXPECT_THAT(text.tags[1].words, ElementsAre("POINT", "left"));
  EXPECT_THAT(text.tags[1].attributes,
              ElementsAre(Pair("target", "door"), Pair("effort", "time=1 weight=1")));
  EXPECT_EQ(text.tags[1].where.line, 2);
}

TEST(Tags, AreNeverSpokenHoweverTheyAreWritten) {
  const std::vector<std::pair<std::string, std::string>> cases{{"a [[BIG]] b", "a b"},
                                                               {"a[BIG]b", "a b"},
                                                               {"a [] b [=] [ , ]", "a b"},
                                                               {"a [POINT target=door b", "a b"},
                                                               {"a [WAV", "a"},
                                                               {"大[BIG]きい", "大きい"},
                                                               {"a [waves both hands, smiling] b", "a b"},
                                                               {"## a 2 * 3", "a 2 * 3"}};
  for (const auto& [written, spoken] : cases) EXPECT_EQ(splitTags(written, {}, {}, {}).spoken, spoken);
  Warnings warnings;
  splitTags("one\ntwo [WAV", {}, {"line.txt", 1}, warnings.handler());
  EXPECT_THAT(warnings.messages, ElementsAre("line.txt:2: the tag \"[WAV\" is left out; close it with ]"));
}

std::vector<std::string> sentencesOf(std::string_view text, const std::function<std::size_t()>& chunk) {
  SentenceSplitter splitter;
  std::vector<std::string> sentences;
  const auto keep = [&](const std::vector<TextPassage>& passages) {
    for (const TextPassage& passage : passages) {
      if (!passage.text.empty()) sentences.push_back(passage.text);
    }
  };
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, chunk());
    keep(splitter.push(piece));
    text.remove_prefix(piece.size());
  }
  keep(splitter.finish());
  return sentences;
}

TEST(Sentences, AreTheSameWhereverTheStreamIsCut) {
  const std::vector<std::string> expected{"Dr. Lee paid 3.5 euros, e.g. at example.org.",
                                          " [BIG shape=\"reach=0.5. \"] “Huge!”",
                                          " Well... is it?",
                                          "[NOD] Ça va.",
                                          "\n",
                                          "1. First things first\n",
                                          "\n你好。",
                                          "「はい！」",
                                          "再见"};
  const std::string text = joined(expected, "");
  EXPECT_EQ(sentencesOf(text, [&] { return text.size(); }), expected);
  Random random(1);
  for (std::size_t most = 1; most < 30; ++most)
    ASSERT_EQ(sentencesOf(text, [&] { return 1 + random.below(most); }), expected);
}

TEST(Sentences, AreCutWhenTheyRunOn) {
  for (const char* unit : {"and so on, ", "and so on ", "x", "[", "."}) {
    std::string text;
    while (text.size() < 9000) text += unit;
    const std::vector<std::string> sentences = sentencesOf(text, [] { return 7; });
    EXPECT_EQ(joined(sentences, ""), text);
    for (const std::string& sentence : sentences) EXPECT_LT(sentence.size(), 2400) << unit;
  }
}

}  // namespace
}  // namespace gestura::impl
