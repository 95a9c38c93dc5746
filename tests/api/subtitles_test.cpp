#include "core/text.hpp"
#include "formats/speech/write_subtitles.hpp"
#include "gestura/gestura.hpp"
#include "support/files.hpp"

namespace gestura::impl {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::vector<std::string> textsOf(const std::vector<Subtitle>& subtitles) {
  std::vector<std::string> texts(subtitles.size());
  std::ranges::transform(subtitles, texts.begin(), &Subtitle::text);
  return texts;
}

Animation saying(const std::vector<TimedScript>& scripts) {
  static const gestura::Repertoire kRepertoire(gestura::Rig::mannequin());
  return Animation::render(kRepertoire, scripts, {.fps = 2});
}

TEST(Subtitles, BreakAtStopsAndCommasAndFollowTheWords) {
  const std::string text =
      "We left the harbour before the sun was up, with the wind behind us. By noon there was no land to be "
      "seen, "
      "and nobody on board knew the way home.";
  std::vector<Word> words;
  for (const std::string_view word : split(text, " ,.")) {
    const double start = 1 + 0.3 * static_cast<double>(words.size()) + (words.size() >= 14 ? 2 : 0);
    words.push_back({.text = std::string(word), .start = start, .end = start + 0.25});
  }
  const std::vector<Subtitle> subtitles = splitSubtitle({0.5, 13, "", text}, words);
  ASSERT_THAT(textsOf(subtitles),
              ElementsAre(AllOf(testing::StartsWith("We left"), testing::EndsWith("behind us.")),
                          "By noon there was no land to be seen,\nand nobody on board knew the way home."));
  EXPECT_DOUBLE_EQ(subtitles[0].start, words[0].start);
  EXPECT_DOUBLE_EQ(subtitles[0].end, words[13].end);
  EXPECT_DOUBLE_EQ(subtitles[1].start, words[14].start);
  EXPECT_DOUBLE_EQ(subtitles[1].end, words.back().end);
}

TEST(Subtitles, AnyTextFitsTwoRowsAndLosesNothing) {
  const auto times = [](int count, const std::string& text) { return joined(std::vector(count, text), ""); };
  const auto squeezed = [](std::string text) {
    std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
    return text;
  };
  for (const auto& [text, mostBytes] : {std::pair(times(90, "word "), 42),
                                        {times(300, "x"), 42},
                                        {times(99, ". "), 42},
                                        {times(12, "今日はとても良い天気ですね。"), 63}}) {
    const std::vector<Subtitle> subtitles = splitSubtitle({2, 32, "", text}, {});
    EXPECT_EQ(squeezed(joined(textsOf(subtitles), "")), squeezed(text));
    Seconds reached = 2;
    for (const Subtitle& subtitle : subtitles) {
      EXPECT_THAT(split(subtitle.text, "\n"), AllOf(testing::SizeIs(testing::Le(2)),
                                                    testing::Each(testing::SizeIs(testing::Le(mostBytes)))));
      EXPECT_FALSE(subtitle.text.starts_with("。"));
      EXPECT_TRUE(subtitle.start >= reached && subtitle.end > subtitle.start &&
                  subtitle.end <= subtitle.start + 7)
          << subtitle.text;
      reached = subtitle.end;
    }
    EXPECT_NEAR(reached, 32, 0.2);
  }
  EXPECT_TRUE(splitSubtitle({0, 1, "", " \n "}, {}).empty());
}

TEST(Subtitles, UsersTextStaysText) {
  const Animation scene = Animation::together({{"<b>&Co", saying({})}},
                                              {{"<b>&Co", {}, 3661.5, 3662, "<i>a</i>\n\n--> {\\an8}"}});
  EXPECT_EQ(
      scene.encode(".vtt"),
      "WEBVTT\n\n01:01:01.500 --> 01:01:02.500\n<v &lt;b&gt;&amp;Co>&lt;i&gt;a&lt;/i&gt; --&gt; {\\an8}\n\n");
  const std::string srt = scene.encode(".srt"), times = "1\n01:01:01,500 --> 01:01:02,500\n";
  ASSERT_TRUE(srt.starts_with(times));
  for (const char* markup : {"<i>", "<b>", "</", "-->", "{\\", "\n\n-"})
    EXPECT_THAT(srt.substr(times.size()), Not(HasSubstr(markup)));
}

TEST(Subtitles, OfOneCharacterHaveNoNameAndStopWhereTheSpeechDid) {
  const Animation line = saying(
      {{Script::parse("<bml id='a'><speech><text>Well, one two three four five six seven eight "
                      "nine.</text></speech></bml>")},
       {Script::parse("<bml id='b' composition='REPLACE'><speech><text>Never mind!</text></speech></bml>"),
        1.5}});
  EXPECT_THAT(line.encode(".srt"), AllOf(HasSubstr("\nWell, one"), HasSubstr("—\n\n2\n"),
                                         HasSubstr("\nNever mind!\n"), Not(HasSubstr("nine"))));
  EXPECT_THAT(line.encode(".vtt"), Not(HasSubstr("<v")));
  EXPECT_THAT(test::errorOf([] { saying({}).encode(".srt"); }), HasSubstr("no text is spoken"));
}

}  // namespace
}  // namespace gestura::impl
