#include <nlohmann/json.hpp>

#include "cli/shell.hpp"

namespace gestura {
namespace {

using nlohmann::json;
using namespace testing;

class Say : public test::ShellTest {
 protected:
  int gestura(const std::string& arguments) { return shell("gestura " + arguments); }

  /// The words, and each gesture's form, hand and stroke.
  json performance(const std::string& arguments) {
    EXPECT_EQ(gestura(arguments + " --fps 1 --seed 3 --plan plan.json"), 0) << err;
    const json plan = json::parse(scratch.read("plan.json"));
    json result{{"words", plan["words"]}};
    for (const json& gesture : plan["gestures"])
      result["gestures"].push_back(
          json::array({gesture["animation"], gesture["hand"], gesture["sync"]["stroke"]}));
    return result;
  }
};

TEST_F(Say, WritesAScriptThatRendersTheSame) {
  scratch.write("line.txt",
                "\xEF\xBB\xBFNo, I think you\r\nwill love this [BIG effort=punch] <huge> & quiet house!\r\n");
  scratch.write("words.json",
                R"({"words": ["No", "I", "think", "you", "will", "love", "this", "huge", "house"],
      "wtimes": [0, 500, 600, 1000, 1200, 1400, 1700, 2000, 3000], "wdurations": [300, 100, 400, 200, 200, 300, 300, 500, 500]})");
  for (const auto& [options, script] :
       {std::pair<std::string, std::string>("", "a.bml"), {"--words words.json", "a.json"}}) {
    const json said =
        performance(("say --file line.txt --strict " + options).append(" --script ").append(script));
    EXPECT_THAT(said["gestures"], SizeIs(Ge(3)));
    EXPECT_EQ(performance("render --strict " + script), said);
  }
}

TEST_F(Say, WarnsOfAnUnknownTagAndDoesNotSpeakIt) {
  scratch.write("line.txt", "Well,\n[backflips] hello");
  EXPECT_THAT(performance("say --file line.txt")["words"], SizeIs(2));
  EXPECT_THAT(err, StartsWith("warning: line.txt:2: [backflips] is left out"));
  EXPECT_EQ(gestura("say --file line.txt --strict -o a.glb"), 1);
  EXPECT_FALSE(std::filesystem::exists(scratch.path("a.glb")));
}

TEST_F(Say, RefusesBadUsage) {
  scratch.write("words.json", "[]");
  for (const char* arguments :
       {"say -o a.glb", "say Hi", "say Hi --file a.txt -o a.glb", "say Hi --script a.txt",
        "say Hi --words words.json --script words.json", "list --json --prompt"})
    EXPECT_EQ(gestura(arguments), 2) << arguments;
}

TEST_F(Say, TakesEveryTagThatThePromptOffers) {
  ASSERT_EQ(gestura("list --prompt"), 0);
  const std::string prompt = out;
  std::string text;
  for (std::size_t open = 0; (open = prompt.find('[', open)) != std::string::npos; ++open) {
    const std::string tag = prompt.substr(open, prompt.find(']', open) + 1 - open);
    if (tag.find("NAME") == std::string::npos)
      text += tag + " Understandably, interminably, incomprehensibly. ";
  }
  scratch.write("all.txt", text);
  scratch.write("words.json", R"([{"word": "Understandably", "start": 0, "end": 1}])");
  EXPECT_THAT(performance("say --file all.txt --words words.json --tags-only")["gestures"], SizeIs(Gt(60)));
  EXPECT_THAT(err, Not(HasSubstr("left out")));
}

}  // namespace
}  // namespace gestura
