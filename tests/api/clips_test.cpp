#include <set>

#include "api/positions.hpp"
#include "formats/json.hpp"
#include "formats/model/gltf/glb.hpp"
#include "formats/model/read_model.hpp"
#include "formats/speech/read_audio.hpp"
#include "gestura/gestura.hpp"
#include "support/files.hpp"

namespace gestura {
namespace {
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

impl::Json jsonInGlb(const std::string& bytes) {
  return impl::parseJson(impl::gltf::splitGlb(bytes, "").json, "");
}

std::vector<std::string> clipNamesIn(const std::string& bytes) {
  const impl::Json json = jsonInGlb(bytes);
  std::vector<std::string> names;
  for (const impl::Json& clip : json["animations"]) names.push_back(clip["name"]);
  return names;
}

/// As "node path", with the node's name.
std::set<std::string> channelsIn(const impl::Json& json, std::size_t clip = 0) {
  std::set<std::string> channels;
  for (const impl::Json& channel : json["animations"][clip]["channels"]) {
    const impl::Json& target = channel["target"];
    channels.insert(json["nodes"][target["node"].get<std::size_t>()]["name"].get<std::string>() + " " +
                    target["path"].get<std::string>());
  }
  return channels;
}

class GameClips : public testing::Test {
 protected:
  Animation perform(const Script& script, double fps = 60) {
    return Animation::render(repertoire, {{script}}, {{settings, warnings.handler()}, fps});
  }
  Animation say(const std::string& text, double fps = 60) {
    return perform(Speech(text).script(repertoire, settings), fps);
  }
  static impl::Json extrasOf(const Animation& animation) {
    return jsonInGlb(animation.encode(".glb", {.animationOnly = true}))["animations"][0]["extras"];
  }
  static double lengthOf(const Animation& animation) {
    return static_cast<double>(animation.frameCount() - 1) / animation.fps();
  }

  const Repertoire repertoire{Rig::mannequin()};
  Settings settings;
  test::Scratch scratch;
  test::Warnings warnings;
};

TEST_F(GameClips, AreNamedAfterTheirFileUnlessTheyAreGivenAName) {
  const Animation line = say("Hello", 5);
  SaveOptions named;
  named.name = "Act 1";
  for (const std::string extension : {".glb", ".vrma"}) {
    line.save(scratch.path("in/shop.01" + extension));
    EXPECT_THAT(clipNamesIn(scratch.read("in/shop.01" + extension)), ElementsAre("shop.01"));
    EXPECT_THAT(clipNamesIn(line.encode(extension, named)), ElementsAre("Act 1"));
    EXPECT_GT(jsonInGlb(line.encode(extension))["animations"][0]["extras"]["audioStart"], 0);
  }
}

TEST_F(GameClips, CarryTheWordsAndStrokesOfThePlan) {
  const Animation line = say("Well, [WAVE] hello there", 5);
  const impl::Json plan = impl::parseJson(line.plan(), "");
  const impl::Json extras = extrasOf(line);
  EXPECT_NEAR(extras["audioStart"], plan["behaviors"][0]["sync"]["start"], 1e-5);
  std::map<std::string, double> times;
  double last = 0;
  for (const impl::Json& marker : extras["markers"]) {
    times[marker["type"].get<std::string>() + " " + marker["name"].get<std::string>()] = marker["time"];
    EXPECT_GE(marker["time"], std::exchange(last, marker["time"]));
  }
  for (const impl::Json& word : plan["words"])
    EXPECT_NEAR(times.at("word " + word["text"].get<std::string>()), word["start"], 1e-5);
  for (const impl::Json& gesture : plan["gestures"])
    EXPECT_NEAR(times.at("stroke " + gesture["lexeme"].get<std::string>()), gesture["sync"]["stroke"], 1e-5);
  EXPECT_TRUE(times.contains("stroke WAVE"));
  EXPECT_FALSE(extrasOf(perform(Script::parse("<gesture lexeme='WAVE'/>"), 5)).contains("audioStart"));
}

TEST_F(GameClips, ThatAreFittedLastAsLongAsTheirSoundAndEndOnTheIdle) {
  for (const auto& [leadIn, tail] : {std::pair(0.3, 0.5), {0.0, 0.0}, {2.0, 3.0}}) {
    settings.set("clip.leadIn", std::to_string(leadIn)).set("clip.tail", std::to_string(tail));
    const Animation line = say("No, it was [BIG] huge, and then it was gone.");
    const impl::Json extras = extrasOf(line);
    EXPECT_NEAR(extras["audioStart"], leadIn, 1e-6);
    EXPECT_NEAR(lengthOf(line), extras["audioEnd"].get<double>() + tail + 0.5 / 60, 0.52 / 60);
    const test::Positions joints(line.encode(".csv"));
    for (const char* hand : {"leftHand", "rightHand"}) {
      const auto& path = joints[hand];
      EXPECT_LT(test::distance(path.front(), path.back()), 1e-5);
      for (std::size_t frame = 1; frame < path.size(); ++frame)
        ASSERT_LT(60 * test::distance(path[frame - 1], path[frame]), 3.5) << "m/s at frame " << frame;
    }
  }
}

TEST_F(GameClips, WarnOfAStrokeThatTheirTailCutsShortAndSayWhatWouldKeepIt) {
  settings.set("clip.tail", "0");
  say("Well then, [WAVE] bye", 10);
  ASSERT_THAT(warnings.messages, ElementsAre(HasSubstr("(WAVE) is cut short")));
  const std::string advice = warnings.messages[0].substr(warnings.messages[0].find("about ") + 6);
  settings.set("clip.tail", advice.substr(0, advice.find(' ')));
  warnings.messages.clear();
  say("Well then, [WAVE] bye", 10);
  EXPECT_THAT(warnings.messages, IsEmpty());
}

TEST_F(GameClips, OfAScriptWaitForTheLeadInButKeepALaterTime) {
  settings.set("clip.leadIn", "0.8");
  EXPECT_NEAR(extrasOf(perform(Script::parse("<speech><text>Hello</text></speech>"), 5))["audioStart"], 0.8,
              1e-6);
  EXPECT_THAT(warnings.messages, IsEmpty());
  EXPECT_EQ(
      extrasOf(perform(Script::parse("<speech start='2'><text>Hello</text></speech>"), 5))["audioStart"], 2);
  EXPECT_THAT(warnings.messages, ElementsAre(HasSubstr("the lead-in is 2.000 s")));
  EXPECT_THAT(test::errorOf([&] { settings.set("clip.tail", "-1"); }), HasSubstr("from 0 to 60"));
}

TEST_F(GameClips, OfTheUpperBodyHaveNoTrackBelowTheSpine) {
  settings.set("clip.upperBody", "yes");
  const impl::Json json = jsonInGlb(say("[WAVE] Hello", 5).encode(".glb"));
  EXPECT_THAT(channelsIn(json),
              testing::IsSupersetOf({"spine rotation", "head rotation", "figure_face weights"}));
  EXPECT_THAT(channelsIn(json), testing::Each(testing::Not(testing::ContainsRegex("hips|Leg|Foot|Toes"))));
  EXPECT_EQ(json["animations"][0]["extras"]["mask"], impl::Json::array({"lowerBody"}));
}

TEST_F(GameClips, ThatAreAdditiveLeaveOutTheClipThatTheyPlayOver) {
  perform(Script::parse("<gesture lexeme='BOW'/>"), 10).save(scratch.path("bow.bvh"));
  settings.setOver(scratch.path("bow.bvh")).set("clip.additive", "yes").set("restraint", "1");
  const Animation line = perform(Script::parse("<wait duration='3'/>"), 10);
  line.save(scratch.path("added.glb"));
  const auto reachOfHead = [](const Animation& animation) {
    const auto path = test::Positions(animation.encode(".csv"))["head"];
    double farthest = 0;
    for (const auto& place : path) farthest = std::max(farthest, test::distance(place, path[0]));
    return farthest;
  };
  EXPECT_GT(reachOfHead(line), 0.1);
  EXPECT_LT(reachOfHead(Animation::convert(scratch.path("added.glb"), {.fps = 10})), 0.02);
}

TEST_F(GameClips, WithoutGeometryStillGiveTheirFaceAndAFigureWhenTheyAreRead) {
  const Animation line = say("Mama", 10);
  line.save(scratch.path("bare.glb"), {.animationOnly = true});
  EXPECT_LT(scratch.read("bare.glb").size(), line.encode(".glb").size() / 4);
  const Animation again =
      Animation::convert(scratch.path("bare.glb"), {.character = Rig::mannequin(), .fps = 10});
  std::vector<JointPose> joints(line.jointNames().size());
  std::vector<float> before(line.faceChannelCount()), after(before);
  for (std::size_t frame = 0; frame < line.frameCount(); ++frame) {
    line.pose(frame, joints, {}, before);
    again.pose(frame, joints, {}, after);
    ASSERT_THAT(after, testing::Pointwise(testing::FloatNear(1e-4F), before));
  }
  EXPECT_GT(Animation::convert(scratch.path("bare.glb"), {.fps = 10}).encode(".glb").size(),
            4 * scratch.read("bare.glb").size());
}

TEST_F(GameClips, GiveArkitsCurvesInTheColumnsOfLiveLinkFace) {
  settings.setTarget("up=3,3,3").set("restraint", "1");
  const Animation line = perform(
      Script::parse("<bml><gazeShift target='up'/><speech start='1'><text>Father</text></speech></bml>"), 24);
  const std::string csv = line.encode(".arkit.csv");
  const std::vector<std::string> header = test::csvRows("\n" + csv)[0];
  ASSERT_EQ(header.size(), 63);
  EXPECT_EQ(std::set(header.begin(), header.end()).size(), 63);
  EXPECT_THAT(csv,
              testing::StartsWith("Timecode,BlendShapeCount,EyeBlinkLeft,EyeLookDownLeft,EyeLookInLeft,"));
  EXPECT_THAT(csv, HasSubstr(",EyeWideRight,JawForward,JawRight,JawLeft,JawOpen,MouthClose,"));
  EXPECT_THAT(csv, HasSubstr(",NoseSneerRight,TongueOut,HeadYaw,HeadPitch,HeadRoll,LeftEyeYaw,"));
  const auto rows = test::csvRows(csv);
  ASSERT_EQ(rows.size(), line.frameCount());
  EXPECT_EQ(rows[25][0] + "," + rows[25][1], "00:00:01:02.500,61");
  const auto at = [&](std::size_t frame, const char* name) {
    return std::stod(rows[frame].at(std::ranges::find(header, name) - header.begin()));
  };
  double widest = 0;
  for (std::size_t frame = 0; frame < rows.size(); ++frame) widest = std::max(widest, at(frame, "JawOpen"));
  EXPECT_GT(widest, 0.3);
  EXPECT_EQ(at(10, "JawOpen"), 0);
  // Up and to its left: the head counts that way, and the eyes the other.
  EXPECT_GT(std::min({at(30, "HeadYaw"), at(30, "HeadPitch"), -at(4, "LeftEyeYaw"), -at(4, "RightEyePitch")}),
            0.05);
  EXPECT_GT(at(4, "EyeLookOutLeft"), 0.1);
}

TEST_F(GameClips, GiveMouthCuesAsRhubarbDoes) {
  settings.set("clip.fitAudio", "yes");
  const Animation line = say("Move far");
  const std::string tsv = line.encode(".tsv");
  std::istringstream rows(tsv);
  std::string letters;
  double last = -1;
  for (std::string row; std::getline(rows, row);) {
    ASSERT_THAT(row, testing::MatchesRegex("[0-9]+\\.[0-9][0-9]\t[A-HX]"));
    EXPECT_GT(std::stod(row), std::exchange(last, std::stod(row)));
    letters += row.back();
  }
  EXPECT_THAT(tsv, testing::StartsWith("0.00\tX\n"));
  EXPECT_THAT(letters, testing::MatchesRegex("XAFGC?DC?EXX"));
  EXPECT_NEAR(last, lengthOf(line), 0.01);
}

TEST_F(GameClips, GoIntoOneLibraryWithTheSameTracksAndTheirSoundsBesideIt) {
  const Animation spoken = say("[WAVE] Hello", 10);
  settings.set("speaker", "none");
  const Animation nod = perform(Script::parse("<head lexeme='NOD'/>"), 10);
  saveLibrary(scratch.path("all.glb"), {{"act 1/hello", spoken}, {"nod", nod}}, {.animationOnly = true});
  const impl::Json json = jsonInGlb(scratch.read("all.glb"));
  EXPECT_THAT(clipNamesIn(scratch.read("all.glb")), ElementsAre("act 1/hello", "nod"));
  EXPECT_EQ(channelsIn(json, 0), channelsIn(json, 1));
  const impl::Json& extras = json["animations"][0]["extras"];
  ASSERT_EQ(extras["audio"], "all/act 1_hello.wav");
  const impl::Audio sound = impl::readAudio(scratch.read(extras["audio"]), "", 0, impl::kTimeLimit);
  EXPECT_NEAR(sound.duration(), extras["audioEnd"].get<double>() - extras["audioStart"].get<double>(), 1e-3);
  EXPECT_FALSE(std::filesystem::exists(scratch.path("all/nod.wav")));

  const auto errorWith = [&](const std::vector<NamedAnimation>& clips) {
    return test::errorOf([&] { saveLibrary(scratch.path("bad.glb"), clips); });
  };
  nod.save(scratch.path("other.bvh"));
  EXPECT_THAT(errorWith({{"a", nod}, {"A", nod}}), HasSubstr("names that differ"));
  EXPECT_THAT(errorWith({{"a", nod}, {"b", Animation::convert(scratch.path("other.bvh"))}}),
              HasSubstr("another character"));
  EXPECT_THAT(errorWith({{"", nod}}), HasSubstr("needs a name"));
  EXPECT_FALSE(std::filesystem::exists(scratch.path("bad.glb")));
}

class GameLibrary : public GameClips {
 protected:
  GameLibrary() {
    options.library = scratch.path("out/all.glb");
    options.onWarning = warnings.handler();
  }

  /// A letter for each row: Baked, Unchanged, Failed or Stopped.
  std::string run(const std::string& manifest) {
    rows = bake(scratch.write("lines.csv", manifest), options);
    std::string letters;
    for (const BakedRow& row : rows) letters += "SBUF"[static_cast<int>(row.status)];
    return letters;
  }
  std::string library() const { return scratch.read("out/all.glb"); }

  BakeOptions options{.defaults = {{"fps", "5"}}};
  std::vector<BakedRow> rows;
};

TEST_F(GameLibrary, BakesOnlyWhatChangedAndGivesTheSameBytesEveryWay) {
  scratch.write("wait.bml", "<wait duration='1'/>");
  const std::string manifest = "id,text,script\nhi,Hello,\nidle,,wait.bml\nbye,So long,\n";
  ASSERT_EQ(run(manifest), "BBB");
  const std::string first = library();
  EXPECT_THAT(clipNamesIn(first), ElementsAre("hi", "idle", "bye"));
  EXPECT_THAT(rows[0].outputs, ElementsAre(std::filesystem::canonical(scratch.path("out/all/hi.wav"))));
  EXPECT_THAT(rows[1].outputs, IsEmpty());
  const auto written = std::filesystem::last_write_time(options.library);
  EXPECT_EQ(run(manifest), "UUU");
  EXPECT_EQ(std::filesystem::last_write_time(options.library), written);

  EXPECT_EQ(run("id,text\nbye,So long\nnew,Yes\n"), "UB");
  EXPECT_THAT(clipNamesIn(library()), ElementsAre("bye", "new"));
  std::filesystem::remove(scratch.path("out/all/hi.wav"));
  EXPECT_EQ(run(manifest), "BUU");
  EXPECT_TRUE(library() == first);

  std::filesystem::remove_all(scratch.path("out"));
  options.jobs = 2;
  options.dispatch = [worker = BakeWorker()](const std::string& order) { return worker.answer(order); };
  EXPECT_EQ(run(manifest), "BBB");
  EXPECT_TRUE(library() == first);
}

TEST_F(GameLibrary, KeepsTheClipOfARowThatFailsAndIsLeftAloneByAStop) {
  options.defaults.emplace_back("compact", "yes");
  ASSERT_EQ(run("id,text,seed\na,Hello,\nb,Yes,\n"), "BB");
  const impl::Json before = jsonInGlb(library())["animations"][0]["extras"];
  EXPECT_EQ(run("id,text,seed\na,Hello,many\nb,No,\nc,Never,many\n"), "FBF");
  EXPECT_THAT(clipNamesIn(library()), ElementsAre("a", "b"));
  EXPECT_EQ(jsonInGlb(library())["animations"][0]["extras"], before);
  EXPECT_THAT(warnings.messages, ElementsAre(HasSubstr("\"a\" failed, and keeps its earlier clip")));

  const std::string kept = library();
  bool isDone = false;
  options.onRow = [&](const BakedRow&, std::size_t, std::size_t) { isDone = true; };
  options.shouldStop = [&] { return isDone; };
  EXPECT_EQ(run("id,text\na,One\nb,Two\n"), "BS");
  EXPECT_TRUE(library() == kept);
}

TEST_F(GameLibrary, RefusesRowsThatCannotBeInIt) {
  say("Hi", 1).save(scratch.path("anna.glb"));
  EXPECT_EQ(run("id,text,character\na,One,\na,Two,\n,Three,\nb,Four,anna.glb\nc,Five,\nd,Six,\n"), "FFFFBB");
  EXPECT_THAT(rows[0].error, HasSubstr("line 3 also has the id \"a\""));
  EXPECT_THAT(rows[2].error, HasSubstr("no id"));
  EXPECT_THAT(rows[3].error, HasSubstr("a library has one character"));
  options.library = scratch.path("anna.glb");
  EXPECT_THAT(test::errorOf([&] { run("id,text,character\na,One,anna.glb\n"); }),
              HasSubstr("also an input of line 2"));
  options.library = scratch.path("all.vrma");
  EXPECT_THAT(test::errorOf([&] { run("id,text\na,One\n"); }), HasSubstr("is a GLB"));
}

TEST_F(GameLibrary, LeavesOutTheCharactersOwnClipsAndTheirBytesUnlessAsked) {
  say("A long line, with many keys in it").save(scratch.path("walk.glb"));
  options.defaults.emplace_back("character", scratch.path("walk.glb").string());
  ASSERT_EQ(run("id,text\nhi,Hello\n"), "B");
  EXPECT_THAT(clipNamesIn(library()), ElementsAre("hi"));
  const std::size_t without = library().size();
  EXPECT_LT(without, scratch.read("walk.glb").size());
  const auto sameGeometry = [](const impl::Mesh& a, const impl::Mesh& b) {
    return a.positions == b.positions && a.indices == b.indices && a.weights == b.weights &&
           std::ranges::equal(a.targets, b.targets, {}, &impl::MorphTarget::positions,
                              &impl::MorphTarget::positions);
  };
  EXPECT_TRUE(std::ranges::equal(impl::readModel(options.library, {}).meshes,
                                 impl::readModel(scratch.path("walk.glb"), {}).meshes, sameGeometry));
  options.ownClips = true;
  for (const char* animationOnly : {"no", "yes"}) {
    options.defaults.resize(2);
    options.defaults.emplace_back("animation_only", animationOnly);
    run("id,text\nhi,Hello\n");
    EXPECT_THAT(clipNamesIn(library()), ElementsAre("hi", "walk"));
  }
}

}  // namespace
}  // namespace gestura
