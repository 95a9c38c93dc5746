// SAIBA's and ASAP's cases, with what the corpus's notes say that their tests assert.
#include <set>

#include "api/realizer.hpp"
#include "core/text.hpp"

namespace gestura::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::StartsWith;

constexpr const char* kSeven = "start ready strokeStart stroke strokeEnd relax end";

struct Case {
  const char* files;   ///< In sending order, without ".xml"; a number is a wait.
  const char* claims;  ///< "a=b", "a=b+2" or "a<b". Each side is a number or an id, by default in bml1.
  const char* warning = "";
};

void send(Realizer& realizer, const std::filesystem::path& folder, std::string_view files) {
  for (const std::string_view word : impl::split(files)) {
    if (const std::optional<double> pause = impl::parseNumber(word)) {
      realizer.wait(*pause);
    } else {
      realizer.send(Script::load(folder / (std::string(word) + ".xml")));
    }
  }
  realizer.wait();
}

double valueOf(const Realizer& realizer, std::string_view side) {
  double sum = 0;
  for (const std::string_view term : impl::split(side, "+")) {
    const std::optional<double> number = impl::parseNumber(term);
    sum += number ? *number : realizer[(term.starts_with("bml") ? "" : "bml1:") + std::string(term)];
  }
  return sum;
}

/// Every block and behaviour that starts also ends, and nothing is reported twice.
void expectWhole(const Realizer& realizer) {
  EXPECT_EQ(std::set(realizer.progress.begin(), realizer.progress.end()).size(), realizer.progress.size());
  for (const std::string& id : realizer.progress) {
    EXPECT_THAT(realizer.points(id.substr(0, id.rfind(':'))),
                testing::AllOf(StartsWith("start"), testing::EndsWith("end")));
  }
}

void check(const std::filesystem::path& folder, const Case& one, std::uint64_t seed = 0) {
  SCOPED_TRACE(testing::Message() << one.files << ", seed " << seed);
  Realizer realizer(seed);
  send(realizer, folder, one.files);
  expectWhole(realizer);
  EXPECT_EQ(impl::joined(realizer.warnings), one.warning);
  for (const std::string_view claim : impl::split(one.claims)) {
    const std::vector<std::string_view> sides = impl::split(claim, "=<");
    const double left = valueOf(realizer, sides[0]);
    const double right = valueOf(realizer, sides[1]);
    if (claim.find('<') == std::string_view::npos) {
      EXPECT_NEAR(left, right, 1e-3) << claim;
    } else {
      EXPECT_LT(left, right + 1e-3) << claim;
    }
  }
}

/// All of a folder's files have a case, or else must play without a warning.
void checkAll(const std::filesystem::path& folder, const std::vector<Case>& cases,
              std::set<std::string> others) {
  for (const Case& one : cases) {
    check(folder, one);
    for (const std::string_view file : impl::split(one.files)) others.emplace(file);
  }
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::string name = entry.path().stem().string();
    if (entry.path().extension() == ".xml" && !others.contains(name))
      check(folder, {name.c_str(), "start=0"});
  }
}

std::filesystem::path tester(const char* folder) { return corpus() / "bml/realizertester/bml-1" / folder; }

TEST(Compliance, CoreCases) {
  REQUIRE_CORPUS();
  checkAll(
      tester("core"),
      {{"empty", "start=0 end=0"},
       {"bmlnoid", "", "b1 PARSING_FAILURE"},
       {"testspeech", "speech1:start=0"},
       {"testspeech2", "speech1:start=6 6.1<speech1:syncstart1 speech1:syncstart1+0.1<speech1:end"},
       {"testspeech_nodtimedtosync", "speech1:start=6 nod1:start=speech1:syncstart1 nod1:end=9"},
       {"testspeech_nodtimedtosyncinverseorder", "speech1:start=6 nod1:start=speech1:syncstart1 nod1:end=9"},
       {"testspeechandnod_synctimed", "speech1:s1=10 speech1:start<9.9 nod1:start=speech1:start"},
       {"testspeechgesturesync2x",
        "speech1:start=beat5:stroke beatstop:start=beat5:end+3 speech2:start=beatstop:end"},
       {"testspeechgestures",
        "transleft:start=0 transleft:end=2 welkom:deicticheart1=2 g1:start=2 g1:end=4 relaxleft:start=4.5 "
        "relaxleft:end=6.8"},
       {"testnodlong", "nod1:start=0 nod1:end=5"},
       {"testshortbeh", "end<1", "bml1:nod1 IMPOSSIBLE_TO_SCHEDULE"},
       {"testgaze", "gaze1:start=1 1.1<gaze1:ready gaze1:relax<9.9 gaze1:end=10"},
       {"testgazewaist", "gaze1:start=1 gaze1:end<10"},
       {"testgazeoverlap", "gaze1:start=1 gaze1:end=10", "bml1:gaze2 IMPOSSIBLE_TO_SCHEDULE"},
       {"testpoint", "point1:start=1 point1:end=10"},
       {"testpose", "pose1:start=5 pose1:end=8"},
       {"testspeech testspeechappend", "bml2:start=end 0.1<end bml2:start+0.1<bml2:end"},
       {"replace/testlongspeechandnod 0.7 replace/replace", "end=0.7 bml3:start=0.7 bml3:end=0.7"}},
      {});
}

TEST(Compliance, EachBehaviourReportsItsOwnPoints) {
  REQUIRE_CORPUS();
  const std::tuple<const char*, const char*, const char*> cases[] = {
      {"testbeatgesture", "g1", kSeven},
      {"testpoint", "point1", kSeven},
      {"testnodlong", "nod1", kSeven},
      {"testface", "face1", "start attackPeak relax end"},
      {"testgaze", "gaze1", "start ready relax end"},
      {"testgazeshift", "gaze1", "start end"},
      {"testpose", "pose1", "start end"},
      {"testspeech2", "speech1", "start syncstart1 end"}};
  for (const auto& [file, id, points] : cases) {
    Realizer realizer;
    send(realizer, tester("core"), file);
    EXPECT_EQ(realizer.points(std::string("bml1:") + id), points);
  }
}

TEST(Compliance, ReplaceEndsQueuedBlocksAndFreesTheirIds) {
  REQUIRE_CORPUS();
  Realizer realizer;
  send(realizer, tester("core/appendandreplace"),
       "testspeech1 testspeech2 0.1 replace 0.1 testspeech1 testspeech2");
  EXPECT_EQ(realizer.points("bml1"), "start end start end");
  EXPECT_EQ(realizer.points("bml2"), "start end start end");
  EXPECT_EQ(realizer.points("bml3"), "start end");
  EXPECT_EQ(realizer.points("bml2:speech1"), "start end");
  EXPECT_DOUBLE_EQ(realizer["bml2:start"], realizer["bml1:end"]);
  EXPECT_THAT(realizer.warnings, IsEmpty());
}

TEST(Compliance, AsapExtensions) {
  REQUIRE_CORPUS();
  const std::pair<const char*, Case> cases[] = {
      {"appendafter",
       {"testspeech1 testspeech2 testspeech3 testnodappendafter",
        "bml2:start=end bml3:start=bml2:end bml4:start=bml2:end"}},
      {"interruptblock", {"testlongspeechandnod 2 testinterruptbml1", "end=2 bml2:start=2"}},
      {"interrupt",
       {"testlongspeechandnod testspeechinterrupt", "bml2:i1:start=2 speech1:end=2 nod1:relax=2"}},
      {"interruptbehavior",
       {"testlongspeechandnod testinterruptionspeech testspeechinterrupt",
        "bml3:speech1:start=speech1:s1 speech1:end=speech1:s1"}},
      {"activate", {"testpreplannedspeech1 testactivate", "speech1:start=bml2:nod1:end"}},
      {"preplan", {"testspeech1 testspeechinterrupt 3 testnod", "end=3 bml2:start=3 bml3:start=3"}}};
  for (const auto& [folder, one] : cases) check(tester("asap") / folder, one);
}

TEST(Compliance, CasesWithBeatsHoldWhicheverBeatIsDrawn) {
  REQUIRE_CORPUS();
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    check(tester("asap/chunking"), {"firstchunk secondchunk", "bml2:g1:start=g1:relax g1:relax+0.2<g1:end"},
          seed);
    check(tester("asap/chunkingconflictres"),
          {"firstchunk secondchunk", "bml2:g1:start=g1:relax g1:end=g1:relax"}, seed);
    check(corpus() / "bml/openbmlparser", {"testoffset", "g2:start=3 g2:end=4 g1:start=4 h1:start=g1:end"},
          seed);
    check(corpus() / "bml/openbmlparser", {"testoffset2", "g2:start=3 g2:end=5 g1:start=4 h1:start=g1:end"},
          seed);
  }
}

TEST(Compliance, SchedulerCases) {
  REQUIRE_CORPUS();
  const std::filesystem::path folder = corpus() / "bml/openbmlparser";
  const char* speechFails = "bml1:speech1 IMPOSSIBLE_TO_SCHEDULE";
  const char* chain = "h1:start=4 h2:start=6 h3:start=8 h4:start=10";
  checkAll(folder,
           {{"testnod_invalidtime", "end=0", "bml1:nod1 IMPOSSIBLE_TO_SCHEDULE"},
            {"testspeech_invalidtime", "end=0", speechFails},
            {"testspeech_endtimed2", "end=0", speechFails},
            {"testspeech_invalidtimesync", "end=0", speechFails},
            {"testspeech_invalidtimesync2", "end=0", speechFails},
            {"testspeech_unknownbehavior", "", "bml1:welkom IMPOSSIBLE_TO_SCHEDULE"},
            {"testspeech_unknownsync", "", "bml1:nod1 IMPOSSIBLE_TO_SCHEDULE"},
            {"testinvalidxml2", "", speechFails},
            {"testoffsetchain", chain},
            {"testoffsetchainreversed", chain},
            {"testrequiredbeh", chain},
            {"testoffsetchainneg", "speech1:start=0 h1:start=speech1:s1 h2:start=h1:end h4:start=h3:end"},
            {"testtimeshift", "nod1:start=0 speech1:start=nod1:end"},
            {"testnod_offset", "nod1:start=0 nod2:start=2"},
            {"waitdoublesync", "w1:start=0 w1:end=speech1:end speech2:start=speech1:end"},
            {"testoffset3", "gaze1:start=1 gaze1:end=g1:end+3 g2:start=3 g2:end=5"},
            {"testoffsetgaze2", "gaze1:start=2 speech1:start=gaze1:ready"},
            {"testnodandbeat_switchedorder", "nod1:start=3 nod1:end=5 beat1:start=nod1:stroke"},
            {"testspeech_endtimed", "speech1:end=5"},
            {"testspeech_synctimed2x_required", "speech1:s1=10 speech2:s1=20"},
            {"testspeech_gesturestart", "bml2:g1:start=0 bml2:g1:stroke=bml2:speech1:this"},
            {"testspeech_nodtimedtosync_capitalization", ""},
            {"testspeechrel_offsets", "nod2:start=2 speech2:start=speech1:end+5 nod2:end=speech2:end+3"},
            {"before", "beat1:stroke+2<speech1:sync4 nod1:stroke<speech1:sync4"},
            {"after2", "speech1:sync4+1<beat1:stroke+2 speech1:sync4+1<nod1:stroke"},
            {"afterunify_offset", "speech1:sync4+5<beat1:end speech1:sync4+5<nod1:end+1"}},
           {"testinvalidxml"});

  Realizer realizer;
  realizer.send(Script::rejected(Error(errorOf([&] { Script::load(folder / "testinvalidxml.xml"); }))))
      .wait();
  EXPECT_THAT(realizer.warnings, ElementsAre("b1 PARSING_FAILURE"));
  EXPECT_THAT(realizer.progress, IsEmpty());
}

// What the public cases leave out.

TEST(Feedback, EachKindOfTroubleGivesOneWarningAndTheRestPlays) {
  const std::pair<const char*, const char*> cases[] = {
      {"<locomotion id='x' target='bluebox'/>", "BEHAVIOR_TYPE_NOT_SUPPORTED"},
      {"<my:dance id='x'/>", "CUSTOM_BEHAVIOUR_NOT_SUPPORTED"},
      {"<wait id='x' gestura:colour='red'/>", "CUSTOM_ATTRIBUTE_NOT_SUPPORTED"},
      {"<gaze id='x' target='redbox'/>", "NO_SUCH_TARGET"},
      {"<pointing id='x' target='redbox'/>", "NO_SUCH_TARGET"},
      {"<gesture id='x' lexeme='YOU' target='redbox'/>", "NO_SUCH_TARGET"},
      {"<gesture id='x' lexeme='JUGGLE'/>", "CANNOT_CREATE_BEHAVIOR"},
      {"<head id='x' lexeme='SPIN'/>", "CANNOT_CREATE_BEHAVIOR"},
      {"<faceLexeme id='x' lexeme='WIGGLE_EARS'/>", "CANNOT_CREATE_BEHAVIOR"},
      {"<posture id='x'><stance type='LYING'/></posture>", "CANNOT_CREATE_BEHAVIOR"},
      {"<gesture id='x' lexeme='WAVE' stroke='0.05'/>", "IMPOSSIBLE_TO_SCHEDULE"}};
  for (const auto& [behavior, type] : cases) {
    Realizer realizer;
    realizer.send(std::string("<bml id='b'><head id='n' lexeme='NOD'/>") + behavior + "</bml>").wait();
    EXPECT_THAT(realizer.warnings, ElementsAre(std::string("b:x ") + type));
    EXPECT_EQ(realizer.points("b:n"), kSeven);
  }
}

TEST(Feedback, ARequiredPartThatFailsAbandonsItsBlockAndHarmsNoOther) {
  for (const char* part : {"<locomotion id='x'/>", "<gaze id='x' target='redbox'/>",
                           "<gesture id='x' lexeme='WAVE' stroke='0.05'/>",
                           "<constraint><before ref='1'><sync ref='n:start'/></before></constraint>"}) {
    Realizer realizer;
    realizer.send("<bml id='a'><wait id='w' duration='5'/></bml>").wait(1);
    realizer.send(
        std::string("<bml id='b' composition='REPLACE'><head id='n' lexeme='NOD' start='2'/><required>") +
        part + "</required></bml>");
    realizer.wait();
    EXPECT_THAT(realizer.warnings, ElementsAre(StartsWith("b:"))) << part;
    EXPECT_THAT(realizer.progress, ElementsAre("a:start", "a:w:start", "a:w:end", "a:end"));
    EXPECT_EQ(realizer["a:end"], 5);
  }
}

TEST(Feedback, ARequiredGestureOutranksAnyPriority) {
  Realizer realizer;
  realizer
      .send(
          "<bml id='b'><gesture id='a' lexeme='CHEER' stroke='2' priority='9'/>"
          "<required><gesture id='r' lexeme='CLAP' stroke='2.1'/></required></bml>")
      .wait();
  EXPECT_THAT(realizer.warnings, ElementsAre("b:a IMPOSSIBLE_TO_SCHEDULE"));
  EXPECT_NEAR(realizer["b:r:stroke"], 2.1, 1e-6);
}

TEST(Feedback, AQueuedBlockIsPredictedAndMovesUpWhenItsLeaderIsInterrupted) {
  Realizer realizer;
  realizer.send(
      "<bml id='a'><speech id='s' wordTimes='0 1 1 2 2 3' duration='6'><text>One two "
      "three</text></speech></bml>");
  realizer.send("<bml id='b' composition='APPEND'><gesture id='g' lexeme='YOU' stroke='1.5'/></bml>");
  const auto predicted = [&](std::size_t child, const char* attribute) {
    return impl::Attributes(realizer.predictions.back().children.at(child)).text(attribute);
  };
  EXPECT_EQ(
      predicted(0, "globalStart") + predicted(0, "status") + predicted(1, "id") + predicted(1, "stroke"),
      "6LURKINGb:g1.5");
  realizer.send("<bml id='c'><interrupt id='i' target='a' start='1.5'/></bml>").wait();
  EXPECT_EQ(predicted(0, "globalStart"), "1.5");
  EXPECT_DOUBLE_EQ(realizer["b:g:stroke"], 3);
  EXPECT_EQ(realizer.lastWords["a:end"], "two");
  expectWhole(realizer);
}

TEST(Feedback, AQueuedBlockCanBeReferredTo) {
  Realizer realizer;
  realizer.send("<bml id='a'><wait id='w' duration='2'/></bml>");
  realizer.send("<bml id='b' composition='APPEND'><wait id='w' duration='3'/></bml>");
  realizer.send("<bml id='c'><head id='n' lexeme='NOD' start='b:w:start+1' end='b:end'/></bml>").wait();
  EXPECT_DOUBLE_EQ(realizer["c:n:start"], 3);
  EXPECT_DOUBLE_EQ(realizer["c:n:end"], 5);
}

TEST(Feedback, DoesNotDependOnTheStepSize) {
  std::vector<std::vector<std::string>> orders;
  std::vector<std::map<std::string, double>> times;
  for (const int steps : {1, 700}) {
    Realizer realizer;
    realizer.send(
        "<bml id='a'><gesture id='g' lexeme='WAVE' start='0' relax='5'/><head id='h' lexeme='SHAKE' "
        "repetition='9'/></bml>");
    realizer.send("<bml id='p' preplan='true'><gesture id='g' lexeme='ME'/></bml>");
    realizer.send(
        "<bml id='c'><interrupt id='i' target='a' exclude='h' start='2.345'/><activate id='go' target='p' "
        "start='i:start'/></bml>");
    for (int step = 0; step < steps; ++step) realizer.wait(10.0 / steps);
    EXPECT_DOUBLE_EQ(realizer["a:g:end"], 2.345);
    EXPECT_GT(realizer["a:h:end"], 4);
    orders.push_back(realizer.progress);
    times.push_back(realizer.times);
  }
  EXPECT_EQ(orders[0], orders[1]);
  EXPECT_EQ(times[0], times[1]);
}

TEST(Feedback, AHandlerMaySendTheNextBlock) {
  Realizer realizer;
  realizer.onProgress = [&](const std::string& id) {
    if (id == "a:w:end") realizer.send("<bml id='b'/>");
  };
  realizer.send("<bml id='a'><wait id='w' duration='1'/></bml>").wait(2);
  EXPECT_THAT(realizer.progress, ElementsAre("a:start", "a:w:start", "a:w:end", "a:end", "b:start", "b:end"));
}

TEST(Feedback, InterruptingTheCharacterFlushesItsQueue) {
  Realizer realizer;
  realizer.send(
      "<bml id='a'><speech id='s' wordTimes='0 1 1 2 2 3'><text>\"Un\" deux "
      "&lt;trois&gt;</text></speech></bml>");
  realizer.send("<bml id='b' composition='APPEND'><head id='n' lexeme='NOD'/></bml>").wait(1.2);
  EXPECT_EQ(realizer.character().interrupt(), "deux");
  EXPECT_EQ(realizer.character().interrupt(), "");
  realizer.wait();
  EXPECT_THAT(realizer.progress, ElementsAre("a:start", "a:s:start", "a:s:end", "a:end", "b:start", "b:end"));
}

}  // namespace
}  // namespace gestura::test
