#include "api/positions.hpp"
#include "scene/live_scene.hpp"

namespace gestura::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

ScreenplayOptions silent() {
  ScreenplayOptions options;
  options.render.fps = 10;
  options.render.character.settings.set("speech.voice", "false");
  return options;
}

std::string summaryOf(const std::string& text) {
  std::string summary;
  for (const SpokenLine& line : Screenplay::parse(text).render(silent()).lines())
    summary += line.speaker + ">" + (line.to.empty() ? "all" : line.to.back()) + " " + line.text + "|";
  return summary;
}

TEST(Screenplays, AreReadAsPeopleTypeThem) {
  const std::string clean = summaryOf("Anna: Hello there.\nBen (to Anna, happy): It is ten: time to go.\n");
  EXPECT_EQ(clean, "Anna>Ben Hello there.|Ben>Anna It is ten: time to go.|");
  for (const char* text :
       {"\xEF\xBB\xBF"
        "Anna: Hello there.\r\n\r\nBen (to Anna, happy): It is ten: time to go.",
        "# Scene one\n**Anna:** Hello there.\n- **Ben** (happy) (to anna): It is ten: time to go.\n",
        "    Anna\u00A0: Hello there.\n    Ben（to=Anna，mood=happy）：It is\n        ten: time to go.\n",
        "```\nAnna:\nHello there.\rBen (To Anna; Happy): It is ten: time to go.\n```\n"})
    EXPECT_EQ(summaryOf(text), clean) << text;
}

TEST(Screenplays, FaultsNameTheirLine) {
  const auto faultIn = [](const char* text) { return errorOf([&] { summaryOf(text); }); };
  EXPECT_THAT(faultIn("Anna: Hi.\nand so on\n"), HasSubstr(":2: write a line as"));
  EXPECT_THAT(faultIn("Anna: Hi.\nBen (pause 0,5): Hi.\n"), HasSubstr(":2: \"5\" stands alone"));
  EXPECT_THAT(faultIn("Anna: Hi.\nBen (to Ana): Hi.\n"),
              HasSubstr(":2: the scene has no character \"Ana\"; did you mean Anna"));
  EXPECT_THAT(faultIn("\n@Anna voice=bob\nAnna: Hi.\n"),
              HasSubstr(":2: the setting speech.voice is \"bob\""));
  EXPECT_THAT(faultIn("@Anna place=1\nAnna: Hi.\n"), HasSubstr(":1: place is \"1\""));
  EXPECT_THAT(faultIn("Anna: Hi.\nBen:\n"), HasSubstr(":2: Ben has nothing to say"));
  EXPECT_THAT(faultIn("# Nothing yet\n"), HasSubstr("no lines"));
  EXPECT_THAT(faultIn("Anna (audio=/etc/hostname): Hi.\n"), HasSubstr(":1: \"/etc/hostname\" is a file"));
  EXPECT_THAT(faultIn("@Anna rig=anna.vrm\nAnna: Hi.\n"), HasSubstr(":1: \"anna.vrm\" is a file"));
  Warnings warnings;
  Screenplay::parse("Martha (whispering): Hi.\nMarhta: Hi.\n", warnings.handler());
  EXPECT_THAT(warnings.messages, ElementsAre(HasSubstr("another character than Martha"),
                                             HasSubstr("\"whispering\" is left out")));
}

TEST(Screenplays, ACastWithoutAHeaderDiffers) {
  const Screenplay screenplay =
      Screenplay::parse("@F voice=slt speaker=casual\nA: a\nB: b\nC: c\nD: d\nE: e\n");
  std::set<std::pair<std::string, std::string>> settings;
  for (const Role& role : screenplay.roles()) settings.insert(role.settings.begin(), role.settings.end());
  EXPECT_EQ(settings.size(), 12U) << "six voices and six speakers";
}

TEST(Screenplays, TheHeaderPlacesAndSeatsTheCast) {
  const Animation animation = Screenplay::parse(
                                  "@Old Tom place=2, -1 facing=-90 posture=seated\n@Ann place=0,-1\nAnn: "
                                  "Hello.\nOld Tom: Good day.\n")
                                  .render(silent());
  const Positions joints(animation.encode(".csv"));
  const auto hips = joints["Old Tom/hips"].front();
  EXPECT_LT(hips[1], 0.7);
  EXPECT_NEAR(hips[2], -1, 0.1);
  EXPECT_LT(joints["Old Tom/leftLowerLeg"].front()[0], hips[0] - 0.25) << "the knees point to -X";
  EXPECT_NEAR(joints["Ann/hips"].front()[0], 0, 0.1);
  EXPECT_GT(animation.cast()[1].placement.heading, 0.8) << "she turns to him";
}

TEST(Screenplays, ALineThatIsCutOffLosesItsLastWords) {
  const Screenplay screenplay = Screenplay::parse(
      "A: One two three four five six seven eight nine ten eleven twelve.\nB (cuts in): Enough of that.\nA: "
      "But I was only--\nB: No.\n");
  const std::vector<SpokenLine> lines = screenplay.render(silent()).lines();
  ASSERT_EQ(lines.size(), 4U);
  EXPECT_THAT(lines[0].text, testing::AllOf(HasSubstr("seven"), testing::Not(HasSubstr("twelve"))));
  EXPECT_THAT(lines[0].end - lines[1].start, testing::DoubleNear(0.45, 0.16));
  EXPECT_THAT(lines[2].text, HasSubstr("only"));
  EXPECT_LT(lines[3].start, lines[2].end);
}

TEST(Screenplays, ABakeIsTheLiveSceneFrameForFrame) {
  const Screenplay screenplay = Screenplay::load(sourceRoot() / "examples/dinner.txt");
  Warnings warnings;
  ScreenplayOptions options = silent();
  options.render.character.onWarning = options.speech.onWarning = warnings.handler();
  const Animation baked = screenplay.render(options);
  EXPECT_THAT(warnings.messages, IsEmpty());
  const Rig& rig = LiveScene::mannequin();
  std::deque<Character> cast;
  Scene scene;
  for (const Role& role : screenplay.roles())
    scene.add(role.name, cast.emplace_back(Repertoire(rig),
                                           CharacterOptions{role.over(options.render.character.settings)}));
  scene.play(screenplay);
  std::vector<JointPose> local(rig.jointCount());
  std::vector<WorldMatrix> live(local.size());
  std::vector<WorldMatrix> stored(local.size());
  for (std::size_t frame = 0; frame + 13 < baked.frameCount(); frame += 13, scene.advance(1.3)) {
    for (std::size_t i = 0; i < cast.size(); ++i) {
      cast[i].pose(local, live);
      baked.cast()[i].animation.pose(frame, local, stored);
      for (const char* bone : {"head", "leftHand"})
        ASSERT_THAT(live[rig.findBone(bone)],
                    testing::Pointwise(testing::FloatNear(1e-3), stored[rig.findBone(bone)]))
            << frame;
    }
  }
}

TEST(Screenplays, RigsThatFaceAnyWayFaceEachOther) {
  REQUIRE_CORPUS();
  LiveScene live;
  for (const char* file : {"crimsom_vrm0.vrm", "kaykit_mage.glb", "quaternius_male_unreal.glb"})
    live.add(file, Rig::load(corpus() / "rigs" / file));
  for (const auto& actor : live.actors) {
    const Vec3 across = live.at(actor.name, "leftUpperLeg") - live.at(actor.name, "rightUpperLeg");
    const Vec3 toMiddle = impl::across(Vec3(0, 0, 0.5F) - live.at(actor.name, "hips"), impl::kY);
    EXPECT_LT(degreesBetween(glm::cross(across, impl::kY), toMiddle), 35) << actor.name;
  }
}

TEST(Screenplays, RecordingsAreFoundBesideIt) {
  REQUIRE_CORPUS();
  const Scratch scratch;
  std::filesystem::copy(filesIn(corpus() / "speech/english", {".wav"}).front(), scratch.path("take 1.wav"));
  const Animation animation =
      Screenplay::load(scratch.write("talk.txt", "A (audio=take 1.wav):\nB: I see.\n")).render(silent());
  ASSERT_EQ(animation.lines().size(), 2U);
  EXPECT_GT(animation.lines()[1].start, animation.lines()[0].end);
  EXPECT_THAT(errorOf([&] { animation.save(scratch.path("take 1.wav")); }), HasSubstr("take 1.wav"));
}

}  // namespace
}  // namespace gestura::test
