#include "formats/pack/read_pack.hpp"
#include "formats/pack/stick_figure.hpp"
#include "gestura/animation.hpp"
#include "support/files.hpp"

namespace gestura::impl {
namespace {

using test::armSwing;
using testing::AllOf;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pointwise;

std::string marks(double ready, double strokeStart, double stroke, double strokeEnd, double relax) {
  return fmt::format(
      "ready time: {}\nstrokeStart time: {}\nemphasis time: {}\nstroke time: {}\nrelax time: {}\n", ready,
      strokeStart, stroke, strokeEnd, relax);
}

const SyncTimes& syncOf(const MapEntry& entry) { return entry.asset->gesture.get().sync; }
auto isTimed(const SyncTimes& sync) { return Pointwise(DoubleNear(1e-3), sync); }

class PackFolder : public testing::Test {
 protected:
  PackFolder() {
    scratch.write("figure.sk", test::stickFigure());
    scratch.write("idle.skm", armSwing("", 0));
    scratch.write("swing.skm", armSwing(marks(0.4, 0.5, 0.9, 1.1, 1.3)));
  }

  Pack load(const std::string& name, std::string_view content) {
    scratch.write(name, content);
    return readPack(scratch.path(), warnings.handler());
  }

  std::string errorLoading(const std::string& name, std::string_view content) {
    return test::errorOf([&] { load(name, content); });
  }

  void expectOneWarning(const char* place, const char* cause) {
    EXPECT_THAT(warnings.messages, ElementsAre(AllOf(HasSubstr(place), HasSubstr(cause))));
  }

  test::Scratch scratch;
  test::Warnings warnings;
};

class SmartBodyPack : public PackFolder {
 protected:
  /// Two rows name the clip, so that a warning for each row would show.
  Pack loadSwing(std::string_view trailer) {
    scratch.write("swing.skm", armSwing(trailer));
    return load("gestures.csv", "animation,lexeme\nswing,YOU\nswing,ME\n");
  }
};

TEST_F(SmartBodyPack, ReadsEveryColumn) {
  const Pack pack = load("gestures.csv",
                         "animation,lexeme,type,hand,style,posture,map,mirror\n"
                         "swing,DEICTIC,YOU,RIGHT_HAND,bold,idle,,\n"
                         "Swing.skm,BEAT,,,,,gestureMapMeek,yes\n");
  ASSERT_EQ(pack.entries.size(), 2U);
  const MapEntry& you = pack.entries[0];
  EXPECT_THAT((std::array{you.lexeme, you.type, you.style, you.posture, you.map}),
              ElementsAre("DEICTIC", "YOU", "bold", "idle", "gestureMap"));
  EXPECT_EQ(you.hands(), Hands::Right);
  EXPECT_THAT(syncOf(you), isTimed({0, 0.4, 0.5, 0.9, 1.1, 1.3, 2}));
  const MapEntry& beat = pack.entries[1];
  EXPECT_EQ(beat.asset, you.asset);
  EXPECT_EQ(beat.map, "gestureMapMeek");
  EXPECT_EQ(beat.hands(), Hands::Left);
  EXPECT_EQ(pack.postures.at(0).loop, pack.findAsset("idle"));
  EXPECT_THAT(warnings.messages, IsEmpty());
}

TEST_F(SmartBodyPack, ReadsTablesAsSpreadsheetsSaveThem) {
  for (const char* table : {"\xEF\xBB\xBFLexeme;Animation\r\n\"A, \"\"B\"\"\";swing\r\n;\r\n",
                            "My gestures\n\nanimation\tlexeme\n swing \t\"A, \"\"B\"\"\"",
                            "animation,lexeme,\r# old,row\rswing,\"A, \"\"B\"\"\",\r"}) {
    const Pack pack = load("gestures.csv", table);
    ASSERT_EQ(pack.entries.size(), 1U) << table;
    EXPECT_EQ(pack.entries[0].lexeme, "A, \"B\"");
  }
  EXPECT_THAT(warnings.messages, IsEmpty());
}

TEST_F(SmartBodyPack, OutOfOrderMarksGiveWayToTheStroke) {
  EXPECT_THAT(syncOf(loadSwing(marks(0.6, 0.5, 0.9, 0.8, 1.3)).entries.at(0)),
              isTimed({0, 0.5, 0.5, 0.9, 0.9, 1.3, 2}));
  expectOneWarning("swing.skm", "out of order");
}

TEST_F(SmartBodyPack, AllZeroMarksAreFoundFromTheMotion) {
  EXPECT_NEAR(syncOf(loadSwing(marks(0, 0, 0, 0, 0)).entries.at(0))[kStroke], 1, 0.15);
  expectOneWarning("swing.skm", "all zero");
}

TEST_F(SmartBodyPack, AMisspeltNoiseJointBecomesTheNearest) {
  const Pack pack = loadSwing("noise_joints: \"r_shouder r_elbow\"\n");
  EXPECT_EQ(pack.entries.at(0).asset->gesture.get().noise.joints,
            std::bitset<kBoneCount>().set(kRightUpperArm).set(kRightLowerArm));
  expectOneWarning("swing.skm", "r_shouder");
}

TEST_F(SmartBodyPack, AMissingClipLeavesTheOtherRows) {
  const Pack pack = load("gestures.csv", "animation,lexeme\ngone,YOU\nswing,ME\ngone,WHY\n");
  ASSERT_EQ(pack.entries.size(), 1U);
  EXPECT_EQ(pack.entries[0].lexeme, "ME");
  expectOneWarning("gestures.csv:2", "\"gone\" is missing");
}

TEST_F(SmartBodyPack, AMissingIdleLoopIsMadeFromAGesture) {
  const Pack pack = load("gestures.csv", "animation,lexeme,posture\nswing,YOU,gone\nswing,ME,gone\n");
  ASSERT_EQ(pack.postures.size(), 1U);
  EXPECT_GT(pack.postures[0].loop->motion.get().duration(), 1);
  expectOneWarning("gestures.csv:2", "first pose of swing");
}

TEST_F(SmartBodyPack, AMisspeltColumnIsNotPassedOverInSilence) {
  load("gestures.csv", "animation,lexeme,miror\nswing,YOU,yes\nswing,ME,yes\n");
  expectOneWarning("gestures.csv", "\"miror\"");
}

TEST_F(SmartBodyPack, AOneFrameClipIsHeldForASecond) {
  scratch.write("pose.skm", armSwing("", 0, 1));
  const SyncTimes sync = syncOf(load("gestures.csv", "animation,lexeme\npose,YOU\n").entries.at(0));
  EXPECT_TRUE(std::ranges::is_sorted(sync));
  EXPECT_NEAR(sync[kEnd], 1, 1e-3);
}

TEST_F(SmartBodyPack, ErrorsNameFileLineAndCause) {
  const std::pair<const char*, const char*> cases[] = {
      {"clip,meaning\nswing,YOU\n", "gestures.csv:1: found no header"},
      {"animation,lexeme,hand\n\nswing,YOU,FOOT\n", "gestures.csv:3: the hand \"FOOT\""},
      {"animation,lexeme,mirror\nswing,YOU,maybe\n", "gestures.csv:2: mirror is \"maybe\""},
      {"animation,lexeme\nswing,YOU,ME\n", "gestures.csv:2: the row has more"},
      {"animation,lexeme\nswing,\"YO", "gestures.csv:2: a quote is never closed"},
      {"animation,lexeme\nswing\n", "gestures.csv:2: a row needs"}};
  for (const auto& [table, message] : cases)
    EXPECT_THAT(errorLoading("gestures.csv", table), HasSubstr(message));
  scratch.write("second.sk", test::stickFigure());
  EXPECT_THAT(errorLoading("gestures.csv", "animation,lexeme\n"), HasSubstr("exactly one .sk"));
}

TEST_F(PackFolder, NeedsAnIndex) {
  EXPECT_THAT(errorLoading("notes.txt", ""), HasSubstr("neither a pack.json nor a gestures.csv"));
  EXPECT_THAT(test::errorOf([&] { readPack(scratch.path("figure.sk"), {}); }), HasSubstr("is not a pack"));
}

using JsonPack = PackFolder;

TEST_F(JsonPack, NamesClipsAndIdlesInAnyFormat) {
  const gestura::Animation swing = gestura::Animation::convert(scratch.path("swing.skm"));
  for (const std::string extension : {"bvh", "glb", "vrma"}) {
    SCOPED_TRACE(extension);
    swing.save(scratch.path("clips/swing." + extension));
    const Pack pack = load("pack.json", fmt::format(R"({{"version": 1, "name": "mine",
      "postures": [{{"name": "sway", "clip": "clips/swing.{0}"}}],
      "animations": [{{"name": "bow", "clip": "idle.skm"}}],
      "gestures": [{{"lexeme": "YOU", "clip": "clips\\swing.{0}", "posture": "sway"}}]}})",
                                                    extension));
    EXPECT_EQ(pack.name, "mine");
    EXPECT_NEAR(pack.postures.at(0).loop->motion.get().duration(), 2, 0.02);
    EXPECT_NE(pack.findAsset("bow"), nullptr);
    EXPECT_EQ(pack.entries.at(0).hands(), Hands::Right);
    EXPECT_NEAR(syncOf(pack.entries.at(0))[kStroke], 1, 0.15);
  }
  EXPECT_THAT(warnings.messages, IsEmpty());
}

TEST_F(JsonPack, OverridesAClipsMarksAndNoise) {
  const Pack pack = load("pack.json", R"({"gestures": [{"lexeme": "YOU", "clip": "swing.skm", "mirror": true,
    "sync": {"ready": 0.2, "strokeStart": 0.3, "stroke": 0.7, "strokeEnd": 1, "relax": 1.5}, "noise": {"scale": 0.1}}]})");
  EXPECT_THAT(syncOf(pack.entries.at(0)), isTimed({0, 0.2, 0.3, 0.7, 1, 1.5, 2}));
  EXPECT_EQ(pack.entries.at(0).asset->gesture.get().noise.scale, 0.1F);
  EXPECT_EQ(pack.entries.at(0).hands(), Hands::Left);
}

TEST_F(JsonPack, IgnoresSpacesAroundNames) {
  const Pack pack =
      load("pack.json", R"({"gestures": [{"lexeme": " YOU ", "map": "", "clip": "swing.skm"}]})");
  EXPECT_EQ(pack.entries.at(0).lexeme, "YOU");
  EXPECT_EQ(pack.entries.at(0).map, "gestureMap");
}

TEST_F(JsonPack, WarnsOnceOfEachMissingFile) {
  const Pack pack = load("pack.json", R"({"postures": [{"name": "sit", "clip": "sit.bvh"}], "gestures": [
    {"lexeme": "A", "clip": "gone.bvh", "posture": "sit"}, {"lexeme": "B", "clip": "gone.bvh"},
    {"lexeme": "C", "clip": "swing.skm"}]})");
  EXPECT_EQ(pack.entries.size(), 1U);
  EXPECT_THAT(warnings.messages, ElementsAre(HasSubstr("gestures[0]: the clip \"gone.bvh\" is missing"),
                                             HasSubstr("postures[0]: the idle loop \"sit\" is missing")));
}

TEST_F(JsonPack, ReadsKeypointsFromAFileOfTheirOwn) {
  scratch.write("push.json", R"({"lexeme": "PUSH", "hands": ["LEFT_HAND", "BOTH_HANDS"], "end": 2, "keys": [
    {"time": 0.5, "sync": "ready", "at": "chest", "offset": [0.2, 0, 0.2], "palm": "forward", "fingers": "up"},
    {"time": 0.8, "sync": "stroke", "offset": [0.2, 0, 0.4]}, {"time": 1}]})");
  const Pack pack = load("pack.json", "// Mine\n{\"gestures\": [\"push.json\"]}");
  ASSERT_EQ(pack.entries.size(), 2U);
  EXPECT_EQ(pack.entries[0].hands(), Hands::Left);
  EXPECT_EQ(pack.entries[1].hands(), Hands::Both);
  EXPECT_THAT(syncOf(pack.entries[0]), isTimed({0, 0.5, 0.5, 0.8, 1, 1, 2}));
}

TEST_F(JsonPack, KeypointErrorsNameTheValue) {
  const std::pair<const char*, const char*> cases[] = {
      {"", "keys: needs at least one key"},
      {R"({"at": "chest"})", "keys[0]: \"time\" is missing"},
      {R"({"time": 1}, {"time": 0.5})", "keys[1].time: must be at least"},
      {R"({"time": 1, "at": "chets"})", "keys[0].at: unknown place \"chets\"; did you mean chest"},
      {R"({"time": 1, "shape": "fsit"})", "did you mean fist"},
      {R"({"time": 1, "palm": "left"})", "keys[0].palm: unknown direction \"left\""},
      {R"({"time": 1, "palm": "up down"})", "keys[0].palm: points nowhere"},
      {R"({"time": 1, "palm": "up", "fingers": "up"})", "cannot face along the fingers"},
      {R"({"time": 1, "offset": [20, 0, 30]})", "keys[0].offset[0]: must be a number"},
      {R"({"time": 1, "ofset": [0, 0, 0]})", "did you mean offset?"},
      {R"({"time": 1, "sync": "stroke"}, {"time": 2, "sync": "ready"})", "must follow in the order"}};
  for (const auto& [keys, message] : cases) {
    EXPECT_THAT(
        errorLoading("pack.json", fmt::format(R"({{"gestures": [{{"lexeme": "A", "keys": [{}]}}]}})", keys)),
        AllOf(HasSubstr("pack.json: gestures[0]."), HasSubstr(message)));
  }
}

TEST_F(JsonPack, ErrorsNameFilePlaceAndCause) {
  const std::pair<std::string, const char*> cases[] = {
      {"{\n\"gestures\": [\n{\"lex", "pack.json:3: malformed JSON"},
      {"/* \" */ // \"\"\n" + std::string(100'000, '['),
       "pack.json:2: malformed JSON: it is nested too deeply"},
      {R"({"version": 2})", "version: this release reads up to version 1"},
      {R"({"version": "1"})", "without quotes"},
      {R"({"gestures": [{"lexeme": "", "clip": "swing.skm"}]})", "gestures[0].lexeme: must not be empty"},
      {R"({"gesture": []})", "did you mean gestures?"},
      {R"({"gestures": [{"lexeme": "A"}]})", R"(gestures[0]: a gesture needs either "clip" or "keys")"},
      {R"({"gestures": ["gone.json"]})", "gone.json: cannot be read"}};
  for (const auto& [text, message] : cases) EXPECT_THAT(errorLoading("pack.json", text), HasSubstr(message));
}

}  // namespace
}  // namespace gestura::impl
