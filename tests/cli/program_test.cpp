#include <nlohmann/json.hpp>

#include "api/positions.hpp"
#include "cli/shell.hpp"

namespace gestura {
namespace {
namespace fs = std::filesystem;

using nlohmann::json;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

using Words = std::vector<std::string>;

const Words kSyncPoints{"start", "ready", "strokeStart", "stroke", "strokeEnd", "relax", "end"};

Words columnOf(const json& list, const char* key) {
  Words values;
  for (const json& item : list) values.push_back(item.at(key));
  return values;
}

bool isInOrder(const json& sync) {
  return std::ranges::is_sorted(kSyncPoints, {},
                                [&](const std::string& point) { return sync.at(point).get<double>(); });
}

double strokeOf(const json& gesture) { return gesture.at("sync").at("stroke"); }

class Program : public test::ShellTest {
 protected:
  Program() { scratch.write("you.bml", R"(<gesture lexeme="YOU" mode="LEFT_HAND" stroke="1.5"/>)"); }

  /// In the scratch folder. Gives the exit status, and fills `out` and `err`.
  int run(const Words& arguments) {
    std::string command = "gestura";
    for (const std::string& argument : arguments) command += " " + test::forShell(argument);
    return shell(command);
  }

  json report(Words arguments) {
    arguments.emplace_back("--json");
    EXPECT_EQ(run(arguments), 0) << err;
    return json::parse(out);
  }

  json plan(Words arguments) {
    arguments.insert(arguments.begin(), {"render", "--plan", "plan.json"});
    EXPECT_EQ(run(arguments), 0) << err;
    return json::parse(scratch.read("plan.json"));
  }

  Words files() const {
    Words names;
    for (const auto& entry : fs::directory_iterator(scratch.path())) names.push_back(entry.path().filename());
    std::ranges::sort(names);
    return names;
  }
};

TEST_F(Program, PerformsTheExampleWithoutAWarning) {
  const json gestures = plan({test::sourceRoot() / "examples/hello.bml", "--strict"})["gestures"];
  EXPECT_EQ(columnOf(gestures, "status"), Words(7, "played"));
  EXPECT_EQ(out + err, "");
}

TEST_F(Program, PerformsTheTourFromXmlAndJsonAlikeAndGivesItsFeedback) {
  const auto tour = [&](const char* file) {
    return plan(
        {test::sourceRoot() / file, "--strict", "--target", "lift=2, 1.2, 1.5", "--feedback", "f.xml"});
  };
  const json performed = tour("examples/tour.bml");
  EXPECT_EQ(tour("examples/tour.json"), performed);
  EXPECT_THAT(columnOf(performed["behaviors"], "element"), ElementsAre("speech", "gaze", "face", "head"));
  const json& over = performed["words"].at(7);
  EXPECT_EQ(over["text"], "over");
  EXPECT_NEAR(strokeOf(performed["gestures"].at(1)), over["start"].get<double>(), 1e-5);
  EXPECT_THAT(scratch.read("f.xml"), AllOf(StartsWith("<predictionFeedback"),
                                           HasSubstr("\n<syncPointProgress id=\"tour:line:there\""),
                                           HasSubstr("\n<blockProgress id=\"tour:end\"")));
}

TEST_F(Program, PointsAtATargetThatMoves) {
  scratch.write("a.bml", R"(<pointing target="cat" mode="LEFT_HAND" stroke="1.5" relax="4"/>)");
  ASSERT_EQ(run({"render", "a.bml", "--target", "cat=0,1,3@4", "--target", "cat=3,1,0@2", "--speaker", "none",
                 "--fps", "2", "-o", "a.csv"}),
            0)
      << err;
  const test::Positions joints(scratch.read("a.csv"));
  EXPECT_GT(joints["leftHand"][4][0], 0.55);
  EXPECT_LT(joints["leftHand"][8][0], 0.25);
  EXPECT_GT(joints["leftHand"][8][2], 0.45);
}

TEST_F(Program, AMalformedScriptIsReportedInTheFeedbackToo) {
  scratch.write("cut.bml", "<bml><speech></bml>");
  EXPECT_EQ(run({"render", "cut.bml", "--feedback", "f.xml"}), 1);
  const std::string feedback = scratch.read("f.xml");
  EXPECT_THAT(feedback,
              AllOf(StartsWith("<warningFeedback"), HasSubstr("PARSING_FAILURE"), HasSubstr("cut.bml:1")));
  EXPECT_EQ(std::ranges::count(feedback, '\n'), 1);
}

TEST_F(Program, BadUsageExitsWith2AndWritesNothing) {
  const std::pair<Words, const char*> cases[] = {
      {{}, "render"},
      {{"rendr"}, "rendr"},
      {{"render", "you.bml"}, "name an output"},
      {{"render", "you.bml", "-o", "a.csv", "-o", "a.doc"}, "a.doc: unknown output format"},
      {{"render", "you.bml", "-o", "a.csv", "--seed", "-1"}, "whole number from 0"},
      {{"render", "you.bml", "-o", "a.csv", "--fps", "nan"}, "from 1 to 1000"},
      {{"render", "you.bml", "-o", "a.csv", "--set", "emotion"}, "KEY=VALUE"},
      {{"render", "you.bml", "-o", "a.csv", "--set", "emotoin=sad"}, "did you mean emotion?"},
      {{"render", "you.bml", "-o", "a.csv", "--character", ""}, "empty"},
      {{"render", "you.bml", "-o", "a.csv", "--mapping", "m.json"}, "the mannequin is in use"},
      {{"render", "you.bml", "-o", "a.csv", "--no-builtin"}, "--pack"},
      {{"render", "you.bml", "-o", "a.csv", "--plan", "a.csv"}, "named for two outputs"},
      {{"render", "you.bml@1", "--plan", "you.bml"}, "would be overwritten"},
      {{"render", "you.bml", "-o", "a.csv", "--target", "door=1,2"}, "NAME=X,Y,Z"},
      {{"render", "you.bml", "-o", "a.csv", "--target", "door=1,2,3m"}, "NAME=X,Y,Z"},
      {{"render", "you.bml", "-o", "a.csv", "--mask", "mouth,tail"}, "lowerBody"},
      {{"render", "you.bml@-1", "-o", "a.csv"}, "seconds from 0"},
      {{"render", "you.bml@soon", "-o", "a.csv"}, "seconds from 0"}};
  for (const auto& [arguments, message] : cases) {
    EXPECT_EQ(run(arguments), 2) << message;
    EXPECT_THAT(err, HasSubstr(message));
  }
  EXPECT_THAT(files(), ElementsAre("you.bml"));
  EXPECT_EQ(run({"render", "--help"}), 0);
  EXPECT_THAT(out, HasSubstr("--character"));
}

TEST_F(Program, BadInputExitsWith1AndLeavesOldOutputsAlone) {
  scratch.write("cut.bml", "<bml>\n<gesture lexeme=\"YO");
  scratch.write("a.csv", "old");
  scratch.write("folder.csv/file", "");
  const std::pair<Words, const char*> cases[] = {
      {{"render", "you.bml", "cut.bml", "-o", "a.csv"}, "error: cut.bml:2: malformed XML"},
      {{"render", "gone.bml", "-o", "a.csv"}, "error: gone.bml: cannot be read"},
      {{"render", "you.bml", "--character", "gone.glb", "-o", "a.csv"}, "error: gone.glb: cannot be read"},
      {{"render", "you.bml", "-o", "folder.csv"}, "error: folder.csv: cannot be written"}};
  for (const auto& [arguments, message] : cases) {
    EXPECT_EQ(run(arguments), 1) << message;
    EXPECT_THAT(err, StartsWith(message));
  }
  EXPECT_EQ(scratch.read("a.csv"), "old");
  EXPECT_THAT(files(), ElementsAre("a.csv", "cut.bml", "folder.csv", "you.bml"));
}

TEST_F(Program, AnUnknownLexemeSuggestsNamesAndIsFatalOnlyWhenStrict) {
  scratch.write("a.bml", "<gesture lexeme='WAEV' stroke='1'/>\n<gesture lexeme='YOU' stroke='2'/>");
  EXPECT_EQ(run({"render", "a.bml", "--strict", "-o", "a.csv"}), 1);
  EXPECT_THAT(err, StartsWith("error: a.bml:1: "));
  EXPECT_FALSE(fs::exists(scratch.path("a.csv")));

  const json gestures = plan({"a.bml"})["gestures"];
  EXPECT_THAT(err, AllOf(StartsWith("warning: a.bml:1: "), HasSubstr("did you mean WAVE")));
  EXPECT_EQ(std::ranges::count(err, '\n'), 1);
  EXPECT_THAT(columnOf(gestures, "status"), ElementsAre("failed", "played"));
  EXPECT_THAT(gestures[0].value("reason", ""), HasSubstr("WAVE"));
}

TEST_F(Program, PlansEachScriptFromItsOwnTime) {
  scratch.write("me@home.bml", R"(<gesture id="me" lexeme="ME" stroke="b1:g0:stroke+6"/>)");
  const json result = plan({"you.bml@3.25", "me@home.bml@4", "you.bml"});
  const json& gestures = result.at("gestures");
  ASSERT_THAT(columnOf(gestures, "id"), ElementsAre("b1:g0", "b2:g0", "b3:me"));
  EXPECT_THAT((std::array{strokeOf(gestures[0]), strokeOf(gestures[1]), strokeOf(gestures[2])}),
              ElementsAre(1.5, 4.75, 7.5));
  for (const auto& [key, value] :
       {std::pair("lexeme", "YOU"), {"hand", "LEFT_HAND"}, {"animation", "you"}, {"status", "played"}})
    EXPECT_EQ(gestures[0].value(key, ""), value);
  EXPECT_TRUE(isInOrder(gestures[0].at("sync")));
  EXPECT_GE(result.at("duration").get<double>(), gestures[2]["sync"]["end"].get<double>());
  EXPECT_TRUE(result.at("words").is_array());
}

TEST_F(Program, TheSameSeedGivesTheSameBytes) {
  scratch.write("hold.bml", R"(<gesture lexeme="YOU" stroke="1" relax="3"/>)");
  const auto bytes = [&](const char* seed) {
    EXPECT_EQ(run({"render", "hold.bml", "--fps", "10", "--seed", seed, "-o", "a.glb", "-o", "a.bvh"}), 0)
        << err;
    return scratch.read("a.glb") + scratch.read("a.bvh");
  };
  const std::string first = bytes("10");
  EXPECT_TRUE(first == bytes("010"));
  EXPECT_FALSE(first == bytes("11"));
}

TEST_F(Program, TakesPathsWithSpacesAndAccents) {
  scratch.write("mes scènes/l'été.bml", "<bml/>");
  ASSERT_EQ(run({"render", "mes scènes/l'été.bml", "-o", "déjà vu/Zoë 1.GLB"}), 0) << err;
  ASSERT_EQ(run({"convert", "déjà vu/Zoë 1.GLB", "--fps", "10", "-o", "日本 語.csv"}), 0) << err;
  const test::Positions positions(scratch.read("日本 語.csv"));
  ASSERT_EQ(positions["hips"].size(), 11U);
  EXPECT_NEAR(positions["hips"][0][1], 0.96, 0.03);
}

TEST_F(Program, ListsTheBuiltInGestures) {
  const json gestures = report({"list"})["gestures"];
  EXPECT_THAT(columnOf(gestures, "lexeme"),
              testing::IsSupersetOf({"BEAT", "YOU", "ME", "WAVE", "OFFER", "WHY", "SWEEP", "CHOP", "NEGATE",
                                     "STOP", "SHRUG", "THUMBS_UP"}));
  EXPECT_THAT(columnOf(gestures, "description"), testing::Each(testing::Ne("")));
  EXPECT_TRUE(gestures[0].at("type").is_string());
  EXPECT_THAT(gestures[0].at("hands").get<Words>(),
              testing::UnorderedElementsAre("LEFT_HAND", "RIGHT_HAND", "BOTH_HANDS"));
}

TEST_F(Program, InspectsAClipThatItWrote) {
  ASSERT_EQ(run({"render", "you.bml", "-o", "you.bvh"}), 0) << err;
  const json clip = report({"inspect", "you.bvh"});
  EXPECT_EQ(clip.at("humanoid").value("leftUpperArm", ""), "leftUpperArm");
  EXPECT_FALSE(clip.at("sync").contains("stroke"));
  EXPECT_TRUE(isInOrder(clip.at("detectedSync")));
  EXPECT_NEAR(clip["detectedSync"]["stroke"].get<double>(), 1.5, 0.2);
}

TEST_F(Program, BenchReportsItsFigures) {
  const json figures = report({"bench", "--characters", "3", "--frames", "20", "--threads", "2"});
  EXPECT_EQ(figures.at("joints").get<int>(), report({"inspect", "mannequin"}).at("nodes").get<int>());
  EXPECT_GT(figures.at("nsPerCharacterFrame").get<double>(), 0);
  EXPECT_GT(figures.at("planMicroseconds").get<double>(), 0);
  EXPECT_TRUE(figures.at("bytesPerCharacter").is_number_unsigned());
}

class ProgramOnCorpus : public Program {
 protected:
  void SetUp() override { REQUIRE_CORPUS(); }

  const fs::path smartbody = test::corpus() / "smartbody";
};

TEST_F(ProgramOnCorpus, PlaysTheExampleOfSmartBodysManual) {
  scratch.write("a.bml", R"(<gesture type="YOU" hand="RIGHT_HAND"/>)");
  const json gestures = plan({"a.bml", "--pack", smartbody / "common", "--no-builtin"})["gestures"];
  EXPECT_THAT(columnOf(gestures, "animation"), ElementsAre("HandsAtSide_RArm_GestureYou"));
  EXPECT_THAT(columnOf(gestures, "status"), ElementsAre("played"));
}

TEST_F(ProgramOnCorpus, LoadsEveryPack) {
  for (const char* pack : {"common", "brad_idle01", "brad_idle03", "garza"}) {
    EXPECT_THAT(columnOf(report({"list", "--pack", smartbody / pack, "--no-builtin"})["gestures"], "pack"),
                AllOf(testing::SizeIs(testing::Ge(4U)), testing::Each(pack)));
  }
}

TEST_F(ProgramOnCorpus, PlaysBradsBlockOnEveryRig) {
  const std::vector<fs::path> rigs =
      test::filesIn(test::corpus() / "rigs", {".glb", ".gltf", ".vrm", ".vrma", ".fbx"});
  ASSERT_FALSE(rigs.empty());
  for (const fs::path& rig : rigs) {
    SCOPED_TRACE(rig.string());
    const json gestures = plan({smartbody / "blocks/block00.bml", "--pack", smartbody / "brad_idle03",
                                "--character", rig, "--fps", "10", "-o", "a.glb"})["gestures"];
    EXPECT_EQ(columnOf(gestures, "status"), Words(4, "played"));
    EXPECT_EQ(strokeOf(gestures.at(2)), 3.35);
    EXPECT_TRUE(scratch.read("a.glb").starts_with("glTF"));
  }
}

TEST_F(ProgramOnCorpus, ConvertsToSmartBodysOwnJointPositions) {
  fs::copy_file(smartbody / "fk_expected.csv", scratch.path("expected.csv"));
  const auto rows = test::csvRows(scratch.read("expected.csv"));
  ASSERT_FALSE(rows.empty());
  std::map<std::string, test::Positions> clips;
  for (const Words& row : rows) {
    const std::string& clip = row.at(1);
    if (!clips.contains(clip)) {
      ASSERT_EQ(
          run({"convert", smartbody / clip, "--skeleton", smartbody / row[0], "--fps", "30", "-o", "a.csv"}),
          0)
          << err;
      clips.emplace(clip, scratch.read("a.csv"));
    }
    const double unit = clip.starts_with("common") ? 0.01 : 1;
    const std::array expected{std::stod(row.at(4)) * unit, std::stod(row.at(5)) * unit,
                              std::stod(row.at(6)) * unit};
    EXPECT_LT(test::distance(clips.at(clip)[row[3]].at(std::lround(std::stod(row[2]) * 30)), expected), 1e-3)
        << clip << " " << row[3] << " at " << row[2];
  }
}

TEST_F(ProgramOnCorpus, ReadsOtherRealisersScripts) {
  Words arguments{"render", "--fps", "1", "--plan", "plan.json"};
  for (const fs::path& script : test::filesIn(test::corpus() / "bml", {".xml"})) {
    if (script.filename() != "testinvalidxml.xml") arguments.push_back(script);
  }
  EXPECT_EQ(run(arguments), 0) << err;
  EXPECT_EQ(run({"render", test::corpus() / "bml/openbmlparser/testinvalidxml.xml", "-o", "a.csv"}), 1);
  EXPECT_THAT(err, HasSubstr("testinvalidxml.xml:26: malformed XML"));
}

}  // namespace
}  // namespace gestura
