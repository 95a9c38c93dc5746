#include <fmt/core.h>

#include "core/random.hpp"
#include "core/text.hpp"
#include "formats/speech/read_directions.hpp"
#include "speech/text/text_reader.hpp"
#include "speech/text/words.hpp"
#include "speech/timing/estimate.hpp"
#include "support/files.hpp"

namespace gestura::impl {
namespace {

using namespace testing;
using test::Warnings;

TaggedText readWhole(std::string_view text, const WarningHandler& warnings = {}) {
  return splitTags(text, {}, {"reply", 1}, warnings, &builtinDirections());
}

std::vector<TaggedText> readStreamed(std::string_view text, const std::function<std::size_t()>& chunk) {
  TextReader reader({.start = {"reply", 1}, .directions = &builtinDirections()});
  std::vector<TaggedText> sentences;
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, chunk());
    std::ranges::move(reader.push(piece), std::back_inserter(sentences));
    reader.peek();
    text.remove_prefix(piece.size());
  }
  std::ranges::move(reader.finish(), std::back_inserter(sentences));
  return sentences;
}

std::vector<std::string> streamed(std::string_view text) {
  std::vector<std::string> sentences;
  for (const TaggedText& sentence : readStreamed(text, [] { return 1; })) {
    if (!sentence.forService.empty()) sentences.push_back(sentence.forService);
  }
  return sentences;
}

/// Its words, each after its tags and its item's number, and in asterisks if it is emphasised.
void addMarkedWords(const TaggedText& text, std::vector<std::string>& marked) {
  const std::size_t first = marked.size();
  const std::vector<Word> words = splitWords(text.spoken);
  for (const Word& word : words) {
    const bool isEmphasised = std::ranges::any_of(text.emphasised, [&](const TextRange& range) {
      return range.first <= word.offset && word.offset < range.last;
    });
    marked.push_back(isEmphasised ? "*" + word.text + "*" : word.text);
  }
  const auto mark = [&](std::size_t offset, const std::string& with, bool leads) {
    const auto next =
        std::ranges::find_if(words, [&](const Word& w) { return w.offset + w.text.size() > offset; });
    if (marked.empty()) marked.emplace_back();
    std::string& word =
        marked[std::min(first + static_cast<std::size_t>(next - words.begin()), marked.size() - 1)];
    word.insert(leads ? 0 : word.rfind('>') + 1, "<" + with + ">");
  };
  for (const ListItem& item : text.items) mark(item.offset, std::to_string(item.number), true);
  for (const Tag& tag : text.tags) {
    if (tag.isImplied || !tag.isOptional) mark(tag.offset, joined(tag.words, " "), false);
  }
}

std::string markedWords(std::span<const TaggedText> texts) {
  std::vector<std::string> marked;
  for (const TaggedText& text : texts) addMarkedWords(text, marked);
  return joined(marked, " ");
}

using Cases = std::vector<std::pair<std::string, std::string>>;

/// Whole, and in a stream that is cut at every byte, with no warning.
void expectWords(const Cases& cases) {
  for (const auto& [written, expected] : cases) {
    Warnings warnings;
    EXPECT_EQ(markedWords(std::vector{readWhole(written, warnings.handler())}), expected) << written;
    EXPECT_EQ(markedWords(readStreamed(written, [] { return 1; })), expected) << written;
    EXPECT_THAT(warnings.messages, IsEmpty()) << written;
  }
}

TEST(Reply, ALinkSpeaksItsLabel) {
  expectWords({{"Open [our map](https://maps.test/a_b?c=1 \"The. Map\") now.", "Open our map now"},
               {"Click [here](/help), or [FAQ](faq.html).", "Click here or FAQ"},
               {"Read [the [BIG] *long* book](book).", "Read the <BIG>*long* book"},
               {"A cat ![a photo](cat.png) sleeps.", "A cat sleeps"},
               {"See [the notes][2].\n\n[2]: https://x.test/n\nBye", "See the notes Bye"},
               {"Go to https://shop.test/a?b=1, or <https://b.test/c>.", "Go to shop.test or b.test"}});
}

TEST(Reply, ATagIsNoLinkAndNoMarkdown) {
  expectWords({{"It is [BIG](really) so.", "It is <BIG>really so"},
               {"It is [big](and I mean it) so.", "It is <big>and I mean it so"},
               {"[WAVE]: Hello", "<WAVE>Hello"},
               {"[nod][smile] Yes", "<nod><smile>Yes"},
               {"`[WAVE]` **[BIG] huge**", "<BIG>*huge*"},
               {"Yes [NOD]. No", "<NOD>Yes No"}});
  const TaggedText text = readWhole("[POINT target=_a_*b*] Go");
  EXPECT_THAT(text.tags.at(0).attributes, ElementsAre(Pair("target", "_a_*b*")));
}

TEST(Reply, ReasoningCodeCitationsAndElementsAreNotSpoken) {
  expectWords(
      {{"<think>Be brief. [Hm\n\n```\n</think>\n\nTwo euros.", "Two euros"},
       {"It is <THINKING>no</Thinking>ten.", "It is ten"},
       {"Wait. <think>It was cut off", "Wait"},
       {"Run:\n```sh\nls [a-z]*\n\necho \"```\". Hi\n```\nDone.", "Run Done"},
       {"- Do this:\n  ~~~\n  a\n  ~~~\n- Rest", "Do this Rest"},
       {"True[1], and [2, 3] so[^a].[4](https://x.test)【4:0†file】\n\n[^a]: Smith, 1990.", "True and so"},
       {"- [x] Milk\n- [ ] Eggs", "Milk Eggs"},
       {"<p class=\"a\">Tom &amp; Zo&#235;</p><!-- b. c --><p>AT&T; ok</p><|im_end|>", "Tom & Zoë AT&T ok"},
       {"Use a <script> tag, `<think>` or `a[i]`.", "Use a tag think or a"},
       {"\x1B[1;32mIt is\x1B[0m green", "It is green"},
       {"    An indented line.", "An indented line"}});
}

TEST(Reply, WhatComesBeforeALoneEndOfReasoningIsNotSpoken) {
  for (const auto& [text, words] :
       {std::pair("They ask. [BIG] I *think\n\n1. so</think>\n\nTwo euros.", "Two euros"),
        {"Be brief. Yes.</THINKING>", ""},
        {"Be brief.</think>It is </think> here.", "It is here"},
        {"<think>a</think>It is </think> here.", "It is here"},
        {"End it with `</think>` then.", "End it with think then"}}) {
    EXPECT_EQ(markedWords(std::vector{readWhole(text)}), words) << text;
    EXPECT_THAT(readWhole(text).tags, IsEmpty()) << text;
  }
  EXPECT_EQ(readWhole("Hm.\n\n</think>\n[A] a").tags.at(0).where.line, 4);

  TextReader reader;
  EXPECT_EQ(reader.push("They ask. I should ").size(), 1);
  EXPECT_THAT(reader.push("be brief. And [BIG] kind</thi"), SizeIs(1));
  EXPECT_THAT(reader.push("nk>Two "), IsEmpty());
  EXPECT_EQ(reader.peek().spoken, "Two");
  EXPECT_THAT(reader.finish().at(0).tags, IsEmpty());
  EXPECT_EQ(markedWords(reader.push("They ask. Be brief. </think> Two euros. ")), "Two euros");
}

TEST(Reply, EmphasisAndItemsAreFound) {
  expectWords({{"A *very* **very** _very_ <em>very</em> <emphasis level=\"strong\">big</emphasis> one",
                "A *very* *very* *very* *very* *big* one"},
               {"**Stop. Do not *ever* touch.** Thanks.", "*Stop* *Do* *not* *ever* *touch* Thanks"},
               {"<b>One. Two</b> three", "*One* *Two* three"},
               {"snake_case_name is 2*3*4", "snake case name is 2 3 4"},
               {"这是**「好」**的", "这 是 *好* 的"},
               {"Steps:\n1. Mix it. Well\n2) **Bake**\n   - slowly\n\n3. Eat",
                "Steps <1>Mix it Well <2>*Bake* slowly <3>Eat"},
               {"### 1. Mix\nIt helps.\n\n**2. Bake**", "<1>Mix It helps <2>*Bake*"},
               {"42. That is the answer.", "42 That is the answer"},
               {"1.", "1"},
               {"Count them. 1. It is odd.", "Count them 1 It is odd"}});
}

TEST(Reply, HeadingsItemsAndRowsAreSentences) {
  EXPECT_THAT(
      streamed("# Plan\nFirst this\n* tea\n+ milk that is\n  still warm\n• jam\nThat is all\n\n---\nBye"),
      ElementsAre("Plan", "First this", "tea", "milk that is\nstill warm", "jam", "That is all", "Bye"));
  EXPECT_THAT(streamed("| Item | Cost |\r\n|:--|--:|\r\n| Tea | $2 |\r\n"),
              ElementsAre("Item, Cost", "Tea, $2"));
  for (const char* text : {"## One\ntwo", "- one\n- two", "One\n===\ntwo", "**One**\ntwo", "one<br/>two",
                           "> - one\n> - two", "<li>one</li>two"}) {
    const std::vector<Word> words = estimateWords(readWhole(text).spoken);
    ASSERT_EQ(words.size(), 2) << text;
    EXPECT_GT(words[1].start - words[0].end, 0.4) << text;
  }
}

TEST(Reply, ABreakIsAPause) {
  const std::vector<std::pair<std::string, Seconds>> cases{{"<break time=\"1.5s\"/>", 1.5},
                                                           {" <break time='750ms'> ", 0.75},
                                                           {". <break/>", 0.5},
                                                           {"<break strength=\"x-strong\" />", 1.2},
                                                           {"<break time=\"1e9s\"/>", 10},
                                                           {"<break strength=\"none\"/>", 0}};
  for (const auto& [written, pause] : cases) {
    const std::vector<Word> words = estimateWords(readWhole("one" + written + "two").spoken);
    ASSERT_EQ(words.size(), 2) << written;
    EXPECT_NEAR(words[1].start - words[0].end, pause, 1e-6) << written;
  }
  const std::string text = "one <break time=\"1s\"/> two";
  EXPECT_EQ(readWhole(text).forService, "one... two");
  EXPECT_EQ(splitTags(text, std::vector<std::string>{"break"}, {}, {}).forService, text);
}

TEST(Reply, StageDirectionsArePerformedAndNeverSpoken) {
  expectWords({{"*smiles warmly and waves* Hi there.", "<SMILE><WAVE>Hi there"},
               {"*Shakes her head.* No.", "<SHAKE>No"},
               {"*nods*\n\nOf course.", "<NOD>Of course"},
               {"Well (sighs) fine. (Shrugs)", "Well <SIGH><SHRUG>fine"},
               {"So funny *winks* but no", "So funny <WINK>but no"},
               {"Hi *waves*! Come in.", "<WAVE>Hi Come in"},
               {"Right. *polishes an old glass* What now?", "Right What now"},
               {"*Polishes a glass* Yes?", "Yes"},
               {"_leans in_ tell me", "tell me"},
               {"*sonríe* Hola. *hausse les épaules* Bof. *schüttelt den Kopf* Nein.",
                "<SMILE>Hola <SHRUG>Bof <SHAKE>Nein"},
               {"はい（うなずく）。*轻轻点头*好", "は <NOD>い <NOD>好"}});
}

TEST(Reply, WhatOnlyLooksLikeADirectionIsSpoken) {
  expectWords({{"She *smiles* a lot.", "She *smiles* a lot"},
               {"It comes in *waves*.", "It comes in *waves*"},
               {"*Smiles* are free.", "*Smiles* are free"},
               {"*Never* again. *Really?* *Yes.*", "*Never* again *Really* *Yes*"},
               {"*not at all*", "*not* *at* *all*"},
               {"*Prices may vary.*", "*Prices* *may* *vary*"},
               {"**Waves**\n- *apples and pears*", "*Waves* *apples* *and* *pears*"},
               {"Bring tea (optional). (See above.) The sea (waves, tides) moves.",
                "Bring tea optional See above The sea waves tides moves"}});
}

TEST(Reply, EmojiGoOnTheWordBeforeThem) {
  expectWords({{"Good job 👍🏽 and thanks", "Good <THUMBS_UP>job and thanks"},
               {"👋 Hello! Who knows? 🤷‍♀️", "<WAVE>Hello Who <SHRUG>knows"},
               {"Go 🚀🇫🇷 now :D", "Go <SMILE>now"},
               {"👍", "<THUMBS_UP>"}});
  EXPECT_EQ(readWhole("We 👨‍👩‍👧 love ☀️, truly ✨!").forService, "We love, truly!");
}

TEST(Reply, AnAbbreviationEndsASentenceOnlyBeforeANewOne) {
  EXPECT_THAT(
      streamed("Come at 3 p.m. on Monday, or 9a.m. Friday, or 5 P.M. EST. Bring tea, jam etc. and cups. "
               "We close at 6 p.m. Then we rest."),
      ElementsAre("Come at 3 p.m. on Monday, or 9a.m. Friday, or 5 P.M. EST.",
                  "Bring tea, jam etc. and cups.", "We close at 6 p.m.", "Then we rest."));
}

TEST(Reply, ASentenceComesWithTheCharacterAfterItsStop) {
  for (const std::string text : {"It is 2*3 or 5 < 7. ", "**Done.** ", "See [it](a.html).\n", "a_b is it.["})
    EXPECT_EQ(TextReader().push(text).size(), 1) << text;
}

TEST(Reply, WhatIsStillBeingWrittenIsNotTakenForWords) {
  const std::string text =
      "<think>a b</think> Yes *leans on the bar* Ask [her now](x.html) (sighs a bit) <em a=\"b c\">ok ";
  TextReader reader({.directions = &builtinDirections()});
  for (const char byte : text) {
    reader.push({&byte, 1});
    EXPECT_THAT("Yes Ask her now ok", StartsWith(reader.peek().spoken));
  }
  EXPECT_EQ(reader.peek().spoken, "Yes Ask her now ok");
}

TEST(Reply, TagsKeepTheirLines) {
  const TaggedText text = readWhole("<think>\n\n</think>[A] a\r\n```\nx\n```\n1. b\n   c. [B] *d\ne* [C]");
  std::vector<int> lines;
  lines.reserve(text.tags.size());
  for (const Tag& tag : text.tags) lines.push_back(tag.where.line);
  EXPECT_THAT(lines, ElementsAre(3, 8, 9));
}

TEST(Reply, AnyTextIsReadTheSameWholeAndWhereverItIsCut) {
  const std::vector<std::string_view> pieces = split(
      "word|Word|smiles|p.m.|1.|2. |42| | | | |. |, |! |\n|\n|\n\n|\r\n|*|**|_|`|```|~~~|# |- |> "
      "|(|)|[|]|[BIG]|[1]|"
      "](a.html)|![|<|>|<think>|</think>|<b>|</b>|<br>|<break/"
      ">|<!--|-->|&amp;|&#|;|\\|👍|\u200D|好|。|（|）|:)|"
      "https://a.b/|---|•|\xE2\x80",
      "|");
  Random random(5);
  for (int round = 0; round < 3000; ++round) {
    std::string text;
    for (std::size_t i = random.below(25); i-- > 0;)
      text += random.below(30) == 0 ? "|" : pieces[random.below(pieces.size())];
    // After an end tag alone, it matters what had been handed out by then.
    if (text.find("</think>") != std::string::npos) text.insert(0, "<think></think>");
    const std::vector<TaggedText> atOnce = readStreamed(text, [&] { return text.size(); });
    const std::vector<TaggedText> cut = readStreamed(text, [&] { return 1 + random.below(4); });
    ASSERT_TRUE(std::ranges::equal(atOnce, cut, {}, &TaggedText::forService, &TaggedText::forService))
        << text;
    ASSERT_EQ(markedWords(atOnce), markedWords(cut)) << text;
    ASSERT_EQ(markedWords(std::vector{readWhole(text)}), markedWords(cut)) << text;
  }
}

}  // namespace
}  // namespace gestura::impl
