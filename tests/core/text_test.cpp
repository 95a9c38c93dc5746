#include "core/text.hpp"

#include "core/diagnostics.hpp"
#include "core/lazy.hpp"
#include "support/files.hpp"

namespace gestura::impl {
namespace {

using testing::ElementsAre;

TEST(Text, ChangesTheCaseOfAsciiOnly) {
  EXPECT_EQ(lowered("AZ_\xC3\x89"), "az_\xC3\x89");
  EXPECT_EQ(uppered("az_1"), "AZ_1");
  EXPECT_TRUE(sameIgnoringCase("Wave", "wAVE"));
  EXPECT_FALSE(sameIgnoringCase("Wave", "Waves"));
}

TEST(Text, TakesEveryWayOfTypingANameForThatName) {
  for (const auto& [a, b] : {std::pair{"CAF\u00C9", "cafe\u0301"},
                             {"wave", "ＷＡＶＥ"},
                             {"ﾊﾞｲ", "バイ"},
                             {"GRUSS", "gru\u00DF"},
                             {"да", "ДА"},
                             {"\uAC00", "\u1100\u1161"}}) {
    EXPECT_TRUE(sameIgnoringCase(a, b) && sameIgnoringCase(b, a)) << a;
    EXPECT_EQ(nameKey(a), nameKey(b));
  }
  for (const auto& [a, b] : {std::pair{"cafe", "cafe\u0301"}, {"caf\u00E8", "caf\u00E9"}, {"a\xFF", "a\xFE"}})
    EXPECT_FALSE(sameIgnoringCase(a, b) || sameIgnoringCase(b, a)) << a;
}

TEST(Text, TrimsSplitsAndJoins) {
  EXPECT_EQ(trimmed("\t a b\r\n"), "a b");
  EXPECT_EQ(trimmed("  "), "");
  EXPECT_THAT(split(",a,,b c", ","), ElementsAre("a", "b c"));
  EXPECT_EQ(joined(std::vector<std::string>{"a", "b"}), "a, b");
}

TEST(Text, ParsesWholeFiniteNumbersAndSwitches) {
  EXPECT_EQ(parseNumber(" +1.5e2 "), 150);
  EXPECT_EQ(parseNumber("-.25"), -0.25);
  for (const char* bad : {"", "1,5", "2x", "nan", "inf", "1e999"})
    EXPECT_EQ(parseNumber(bad), std::nullopt) << bad;
  EXPECT_EQ(parseSwitch(" Yes"), true);
  EXPECT_EQ(parseSwitch("0"), false);
  EXPECT_EQ(parseSwitch("maybe"), std::nullopt);
}

TEST(Text, SuggestsTheNearestNames) {
  const std::vector<std::string> names{"SHRUG", "WAVE", "WAVE", "WHY", "THUMBS_UP"};
  EXPECT_EQ(suggestion("wvae", names, 2), "; did you mean WAVE or WHY?");
  EXPECT_THAT(nearestNames("thumb", names, 1), ElementsAre("THUMBS_UP"));
  EXPECT_EQ(suggestion("wave", {}), "");
}

TEST(Diagnostics, NameTheFileAndLineThatAreKnown) {
  EXPECT_EQ(test::errorOf([] { fail({"a.bml", 3}, "bad"); }), "a.bml:3: bad");
  EXPECT_EQ(located({"a.glb"}, "bad"), "a.glb: bad");
  EXPECT_EQ(located({}, "bad"), "bad");
  EXPECT_EQ(lineAt("a\nb\nc", 2), 2);
}

TEST(Lazy, ComputesOnceAndOnlyWhenAsked) {
  int calls = 0;
  const Lazy<int> value([&] { return ++calls; });
  EXPECT_EQ(calls, 0);
  EXPECT_EQ(value.get() + value.get(), 2);
}

}  // namespace
}  // namespace gestura::impl
