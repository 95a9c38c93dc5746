#include <fmt/core.h>

#include "formats/json.hpp"
#include "formats/pack/stick_figure.hpp"
#include "gestura/gestura.hpp"
#include "support/files.hpp"

namespace gestura {
namespace {

using test::errorOf;
using testing::HasSubstr;

std::string times(std::size_t count, std::string_view piece) {
  std::string text;
  text.reserve(count * piece.size());
  for (std::size_t i = 0; i < count; ++i) text += piece;
  return text;
}

using Refusals = std::vector<std::pair<std::string, std::string>>;

template <typename Use>
void expectLimits(const Refusals& refusals, Use use) {
  for (const auto& refusal : refusals)
    EXPECT_THAT(errorOf([&] { use(refusal.first); }), HasSubstr("the limit of " + refusal.second));
}

class Limits : public testing::Test {
 protected:
  Repertoire repertoire{Rig::mannequin()};
};

TEST_F(Limits, RefuseScripts) {
  std::string attributes;
  for (int i = 0; i <= 100; ++i) attributes += fmt::format(" a{}='1'", i);
  expectLimits({{"<gesture lexeme='YOU' stroke='1e12'/>", "14,400 s"},
                {"<gesture lexeme='YOU' poststroke_hold='1e12'/>", "14,400 s"},
                {"<speech text='Hi' wordTimes='0 1e12'/>", "14,400 s"},
                {times(2, "<speech text='Hi' wordTimes='0 8000'/>"), "14,400 s"},
                {std::string(8'000'001, ' '), "8,000,000 bytes"},
                {times(250'001, "<a>"), "250,000 elements"},
                {times(40, "<a>") + times(40, "</a>"), "32 levels"},
                {times(20'001, "<wait/>"), "20,000 behaviours"},
                {"<wait" + attributes + "/>", "100 attributes"},
                {"<wait id='" + std::string(1025, 'a') + "'/>", "1,024 bytes"},
                {"<bml interrupt='" + times(1001, "a,") + "'/>", "1,000 items"},
                {R"({"behaviors": [)" + times(20'000, "0,") + "0]}", "20,000 behaviours"},
                {R"({"id": [)" + times(500'000, "0,") + "0]}", "500,000 values"},
                {R"({"id": )" + std::string(300, '['), "200 levels"}},
               [](const std::string& text) { Script::parse(text); });
}

TEST_F(Limits, RefuseABlockWhoseTimesAddUpAndLeaveTheCharacterAsItWas) {
  const auto chain = [](const char* block, const char* last) {
    return Script::parse(fmt::format(
        "<bml {}><wait id='a' duration='14000'/><wait start='a:end' duration='{}'/></bml>", block, last));
  };
  Character character(repertoire);
  const std::string before = character.plan();
  for (const char* block : {"", "preplan='true'"})
    EXPECT_THAT(errorOf([&] { character.perform(chain(block, "401")); }), HasSubstr("limit of 14,400 s"));
  EXPECT_EQ(character.plan(), before);
  character.perform(chain("", "400"));
  EXPECT_EQ(impl::parseJson(character.plan(), "")["duration"], 14'400);
}

TEST_F(Limits, RefuseARenderBeforeAnyFrame) {
  const auto render = [&](const std::vector<TimedScript>& scripts, double fps = 60) {
    return errorOf([&] { Animation::render(repertoire, scripts, {.fps = fps}); });
  };
  const Script held =
      Script::parse("<bml composition='APPEND'><gesture lexeme='YOU' relax='9000' ready='1'/></bml>");
  EXPECT_THAT(render({{held, 1e12}}), HasSubstr("limit of 14,400 s"));
  EXPECT_THAT(render({{held}, {held}}), HasSubstr("limit of 14,400 s"));
  EXPECT_THAT(render({{held}}, 1e9), HasSubstr("from 1 to 1000"));
  EXPECT_THAT(render({{Script::parse(times(13, "<head lexeme='NOD' start='0' end='14000'/>"))}}),
              HasSubstr("limit of 172,800 s"));
}

TEST_F(Limits, RefuseSpeechBeforeItIsSpoken) {
  expectLimits({{std::string(500'001, 'a'), "500,000 bytes"},
                {times(10'001, "[NOD]") + "Hi", "10,000 tags"},
                {times(3000, "777777777 "), "14,400 s"}},
               [&](const std::string& text) { Speech(text).script(repertoire); });
  expectLimits({{R"([{"word": "Hi", "start": 0, "end": 1e12}])", "14,400 s"},
                {R"({"words": ["Hi"], "wtimes": [14e6], "wdurations": [14e6]})", "14,400 s"},
                {R"([{"start": 0, "end": 1, "word": ")" + std::string(1'000'001, 'a') + "\"}]", "1,000,000"}},
               [&](const std::string& json) { Speech("Hi").setTimings(json).script(repertoire); });
}

TEST_F(Limits, RefusePacks) {
  std::string slow = "SkMotion\nchannels 1\nr_shoulder Quat\nframes 1802\n";
  for (int second = 0; second <= 1801; ++second) slow += "kt " + std::to_string(second) + " fr 0 0 0\n";
  expectLimits({{R"({"gestures": [)" + times(10'000, "0,") + "0]}", "10,000 gestures"},
                {R"({"gestures": [)" + times(33, R"("padded.json",)") + "0]}", "32,000,000 bytes"},
                {R"({"gestures": [{"lexeme": "A", "keys": [{"time": 1e12}]}]})", "60 s"},
                {R"({"skeleton": "a.sk", "postures": [{"name": "a", "clip": "slow.skm"}]})", "1,800 s"}},
               [&](const std::string& json) {
                 Pack::parse({{"pack.json", json},
                              {"a.sk", test::stickFigure()},
                              {"slow.skm", slow},
                              {"padded.json",
                               R"({"lexeme": "A", "keys": [{"time": 1}]})" + std::string(1'000'000, ' ')}});
               });
}

TEST_F(Limits, RefuseAFileByItsSize) {
  const test::Scratch scratch;
  const std::filesystem::path file = scratch.write("hollow.json", "");
  std::filesystem::resize_file(file, 1'000'000'001);
  for (const std::function<void()>& load : std::vector<std::function<void()>>{
           [&] { Script::load(file); }, [&] { Speech::load(file); }, [&] { Speech("").loadAudio(file); },
           [&] { Speech("").loadTimings(file); }, [&] { SpeechRules::load(file); }, [&] { Pack::load(file); },
           [&] { Settings().lockPlan(file); }, [&] { bake(file); }})
    EXPECT_THAT(errorOf(load), HasSubstr("hollow.json: the file is beyond the limit of"));
}

TEST_F(Limits, LetKeysComeAsCloseAsTheManualSays) {
  std::string keys = R"({"time": 0.04})";
  for (int key = 2; key <= 1500; ++key) keys += fmt::format(R"(, {{"time": {:.2f}}})", 0.04 * key);
  EXPECT_NO_THROW(Pack::parse(
      {{"pack.json", R"({"gestures": [{"lexeme": "A", "end": 60.2, "keys": [)" + keys + "]}]}"}}));
}

}  // namespace
}  // namespace gestura
