#include <limits>

#include "api/access.hpp"
#include "api/allocations.hpp"
#include "api/positions.hpp"
#include "schedule/settings.hpp"
#include "support/files.hpp"

namespace gestura {
namespace {

using test::errorOf;
using testing::HasSubstr;

class Api : public testing::Test {
 protected:
  Rig rig = Rig::mannequin();
  Repertoire repertoire{rig};
  Script first =
      Script::parse(R"(<gesture lexeme="ME" stroke="1" relax="2"/><gesture lexeme="WHY" stroke="3"/>)");
  Script second = Script::parse(R"(<gesture lexeme="YOU" stroke="1.6"/>)");
  std::vector<JointPose> local = std::vector<JointPose>(rig.jointCount());
  std::vector<WorldMatrix> world = std::vector<WorldMatrix>(rig.jointCount());
};

TEST_F(Api, ALiveCharacterEqualsTheRenderAtAnyStepSize) {
  constexpr int kFps = 4;
  constexpr std::size_t kSecondSent = 10;
  const CharacterOptions options{Settings().setSeed(7)};
  const test::Scratch scratch;
  Animation::render(repertoire, {{second, 2.5}, {first, 0}}, {options, kFps}).save(scratch.path("a.csv"));
  const test::Positions baked(scratch.read("a.csv"));
  ASSERT_GT(baked["hips"].size(), 18U);

  for (const int stepsPerFrame : {1, 7, 250}) {
    Character character(repertoire, options);
    character.perform(first);
    double worst = 0;
    for (std::size_t frame = 0; frame < baked["hips"].size(); ++frame) {
      if (frame == kSecondSent) character.perform(second);
      character.pose(local, world);
      for (int joint = 0; joint < rig.jointCount(); ++joint) {
        const WorldMatrix& matrix = world[joint];
        worst = std::max(
            worst, test::distance({matrix[12], matrix[13], matrix[14]}, baked[rig.jointName(joint)][frame]));
      }
      for (int step = 0; step < stepsPerFrame; ++step) character.advance(1.0 / kFps / stepsPerFrame);
    }
    EXPECT_LT(worst, 1e-4) << stepsPerFrame << " steps a frame";
  }
}

TEST_F(Api, PosingAllocatesNothing) {
  Character character(repertoire);
  const std::size_t beforePlanning = test::allocationCount();
  character.setTarget("door", {1, 1, 2});
  character.setAttention(Attention::Thinking);
  character.perform(first);
  character.perform(
      Script::parse(R"(<speech><text>Over there.</text></speech><gaze target="door"/><head lexeme="NOD"/>
      <faceLexeme lexeme="RAISE_BROWS"/><pointing target="door" stroke="4.5"/><posture stance="CROUCHING"/>)"));
  std::vector<float> face(rig.faceChannels().size());
  const std::size_t beforePosing = test::allocationCount();
  ASSERT_GT(beforePosing, beforePlanning);
  for (int frame = 0; frame < 300; ++frame) {
    character.pose(local, world, face);
    character.advance(1.0 / 60);
  }
  EXPECT_EQ(test::allocationCount(), beforePosing);
}

TEST_F(Api, AMaskKeepsTheCallersOwnValues) {
  Character character(repertoire, {Settings().set("mask", "mouth, head")});
  character.perform(
      Script::parse(R"(<speech><text>Ah</text></speech><faceLexeme lexeme="RAISE_BROWS" amount="1"/>)"));
  character.advance(0.4);
  const JointPose own{{0, 0.5F, 0}, {0, 1, 0, 0}, {1, 1, 1}};
  std::ranges::fill(local, own);
  const std::vector<FaceChannel> channels = rig.faceChannels();
  std::vector<float> face(channels.size(), -1);
  character.pose(local, world, face);
  for (int joint = 0; joint < rig.jointCount(); ++joint) {
    const std::string name = rig.jointName(joint);
    EXPECT_EQ(local[joint].rotation == own.rotation,
              name.starts_with("head") || name == "neck" || name == "jaw")
        << name;
  }
  const auto weightOf = [&](const char* name) {
    return face.at(std::ranges::find(channels, name, &FaceChannel::name) - channels.begin());
  };
  EXPECT_EQ(weightOf("jawOpen"), -1);
  EXPECT_GT(weightOf("browInnerUp"), 0.5);
}

TEST_F(Api, ABlockWhoseWarningThrowsChangesNothing) {
  Character character(repertoire, {.onWarning = [](const std::string& message) { throw Error(message); }});
  character.perform(first);
  const std::string before = character.plan();
  EXPECT_THROW(
      character.perform(Script::parse(R"(<gesture lexeme="YOU" stroke="5"/><gesture lexeme="WAV"/>)")),
      Error);
  EXPECT_EQ(character.plan(), before);
}

TEST_F(Api, ParentsComeBeforeTheirChildren) {
  EXPECT_EQ(rig.jointName(0), "hips");
  EXPECT_EQ(rig.jointParent(0), -1);
  for (int joint = 1; joint < rig.jointCount(); ++joint) EXPECT_LT(rig.jointParent(joint), joint);
}

TEST_F(Api, RejectsMisuse) {
  Character character(repertoire);
  EXPECT_THROW(character.advance(-1), Error);
  EXPECT_THROW(character.advance(std::numeric_limits<double>::quiet_NaN()), Error);
  EXPECT_THROW(character.pose(std::span(local).first(3)), Error);
  EXPECT_THROW(character.pose(local, std::span(world).first(3)), Error);
  EXPECT_THROW(rig.jointName(rig.jointCount()), Error);
  EXPECT_THROW(Animation::render(repertoire, {{first, -1}}), Error);
  EXPECT_THROW(Animation::render(repertoire, {{first, 1e9}}), Error);
  EXPECT_THROW(Animation::render(repertoire, {{first}}, {.fps = 0}), Error);
}

TEST(Settings, SetsEachKeyAndLeavesCopiesAlone) {
  const Settings untouched;
  Settings settings = untouched;
  settings.set("gesturePolicy", "First")
      .set(" emotion ", " sad ")
      .set("gestureMap", "calm")
      .set("gestureMapMeek", "small");
  settings.set("gestureRequest.matchingSpeed", "off")
      .set("gestureRequest.gestureSpeedThreshold", "2.5")
      .setSeed(9);
  const impl::CharacterSettings& values = impl::Access::settings(settings);
  EXPECT_EQ(values.policy, impl::GesturePolicy::First);
  EXPECT_EQ(values.emotion, "sad");
  EXPECT_EQ(values.defaultMap, "calm");
  EXPECT_EQ(values.moodMaps.at("meek"), "small");
  EXPECT_FALSE(values.plan.matchingSpeed);
  EXPECT_TRUE(values.plan.matchingHandness);
  EXPECT_EQ(values.plan.gestureSpeedThreshold, 2.5F);
  EXPECT_EQ(values.seed, 9U);
  EXPECT_EQ(impl::Access::settings(untouched).policy, impl::GesturePolicy::Random);
}

TEST(Settings, ErrorsSayWhatWouldDo) {
  const auto errorSetting = [](const char* key, const char* value) {
    return errorOf([&] { Settings().set(key, value); });
  };
  EXPECT_THAT(errorSetting("gesturePolicy", "last"), HasSubstr("first or random"));
  EXPECT_THAT(errorSetting("gestureRequest.gestureLog", "maybe"), HasSubstr("true or false"));
  EXPECT_THAT(errorSetting("gestureRequest.gestureSpeedThreshold", "-1"), HasSubstr("a speed from"));
  EXPECT_THAT(errorSetting("gesturePolcy", "first"), HasSubstr("did you mean gesturePolicy?"));
  EXPECT_THAT(errorSetting("matchingSpeed", "true"), HasSubstr("did you mean gestureRequest.matchingSpeed?"));
}

}  // namespace
}  // namespace gestura
