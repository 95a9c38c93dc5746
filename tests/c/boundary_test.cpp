#include <algorithm>
#include <cstring>
#include <span>
#include <thread>

#include "api/allocations.hpp"
#include "c/owned.hpp"

namespace gestura::test {
namespace {

using testing::HasSubstr;
using CBoundary = OnMannequin;

/// Calls with zero for every argument.
template <typename Result, typename... Arguments>
void expectNullsRefused(const char* name, Result (*function)(Arguments...)) {
  if constexpr (std::is_same_v<Result, int32_t>) {
    EXPECT_EQ(function(Arguments{}...), GESTURA_BAD_ARGUMENT) << name;
    EXPECT_THAT(gestura_last_error(), HasSubstr("is null")) << name;
  } else {
    function(Arguments{}...);
  }
}

TEST(CNulls, AreRefusedByEveryFunction) {
#define FUNCTION(name) expectNullsRefused(#name, name);
#include "functions.inc"
#undef FUNCTION
}

TEST_F(CBoundary, RefusesANullBesideAGoodHandle) {
  gestura_character* character = actor.get();
  gestura_script* noScript = nullptr;
  gestura_pack* noPack = nullptr;
  gestura_animation* animation = nullptr;
  gestura_repertoire* made = nullptr;
  gestura_rig* parsed = nullptr;
  const float point[3]{};
  for (const gestura_status status : {
           gestura_character_perform(character, nullptr),
           gestura_character_perform_text(character, nullptr),
           gestura_character_say(character, nullptr, nullptr),
           gestura_character_set_target(character, nullptr, point),
           gestura_character_set_target(character, "door", nullptr),
           gestura_character_set_attention(character, 3),
           gestura_character_time(character, nullptr),
           gestura_character_pose(character, nullptr, nullptr, 1000, nullptr, 0),
           gestura_character_pose(character, actor.local.data(), nullptr, -1, nullptr, 0),
           gestura_character_plan(character, nullptr, 100'000, nullptr),
           gestura_rig_describe(rig.get(), 7, nullptr, 0, nullptr),
           gestura_rig_parse(nullptr, 10, "a.glb", &parsed),
           gestura_repertoire_create(rig.get(), &noPack, 1, &made),
           gestura_repertoire_create(rig.get(), nullptr, 1, &made),
           gestura_animation_render(repertoire.get(), &noScript, nullptr, 1, nullptr, &animation),
       }) {
    EXPECT_EQ(status, GESTURA_BAD_ARGUMENT);
  }
}

TEST_F(CBoundary, AnErrorHasItsMessageAndLeavesNoHandle) {
  gestura_rig* missing = rig.get();
  EXPECT_EQ(gestura_rig_load("no/such/é.glb", nullptr, &missing), GESTURA_BAD_INPUT);
  EXPECT_THAT(gestura_last_error(), HasSubstr("no/such/é.glb"));
  EXPECT_EQ(missing, nullptr);

  std::thread([] { EXPECT_STREQ(gestura_last_error(), ""); }).join();
  EXPECT_EQ(gestura_character_perform_text(actor.get(), "<bml>\n<gesture</bml>"), GESTURA_BAD_INPUT);
  EXPECT_THAT(gestura_last_error(), HasSubstr("script:2"));
  EXPECT_EQ(gestura_character_advance(actor.get(), -1), GESTURA_BAD_INPUT);
  EXPECT_EQ(gestura_character_perform_text(actor.get(), kWave), GESTURA_OK);
  EXPECT_STREQ(gestura_last_error(), "");
}

TEST_F(CBoundary, WarningsBelongToTheLastCall) {
  ok(gestura_character_perform_text(actor.get(),
                                    R"(<bml><gesture lexeme="WAEV"/><gaze target="lift"/></bml>)"));
  const std::string warnings = gestura_last_warnings();
  EXPECT_THAT(warnings, testing::AllOf(HasSubstr("WAEV"), HasSubstr("lift")));
  EXPECT_EQ(std::ranges::count(warnings, '\n'), 2);
  actor.advance(0);
  EXPECT_STREQ(gestura_last_warnings(), "");
}

TEST_F(CBoundary, AShortBufferIsLeftAsItWas) {
  char name[10];
  std::memset(name, '?', sizeof name);
  size_t size = 0;
  EXPECT_EQ(gestura_rig_joint_name(rig.get(), actor.joint("leftHand"), name, 8, &size), GESTURA_SHORT_BUFFER);
  EXPECT_EQ(size, 9);
  EXPECT_EQ(std::string(name, 10), "??????????");
  EXPECT_EQ(gestura_rig_joint_name(rig.get(), actor.joint("leftHand"), name, 9, &size), GESTURA_OK);
  EXPECT_EQ(std::string(name, 10), std::string("leftHand\0?", 10));

  const int32_t joints = std::ssize(actor.local);
  gestura_transform* local = actor.local.data();
  EXPECT_EQ(gestura_character_pose(actor.get(), local, nullptr, joints - 1, nullptr, 0),
            GESTURA_SHORT_BUFFER);
  EXPECT_EQ(gestura_character_pose(actor.get(), local, nullptr, joints, actor.face.data(), 1),
            GESTURA_SHORT_BUFFER);
  EXPECT_EQ(gestura_rig_t_pose(rig.get(), local, joints - 1), GESTURA_SHORT_BUFFER);
  EXPECT_EQ(local->scale[0], 0);
}

TEST_F(CBoundary, AnEncodingThatDidNotFitIsNotMistakenForAnother) {
  const auto animation = render(kWave);
  EXPECT_EQ(gestura_animation_encode(animation.get(), ".glb", 0, nullptr, 0, nullptr), GESTURA_SHORT_BUFFER);
  EXPECT_THAT(bytesFrom(gestura_animation_encode, animation.get(), ".bvh", 0),
              testing::StartsWith("HIERARCHY"));
  EXPECT_LT(bytesFrom(gestura_animation_encode, animation.get(), ".glb", GESTURA_ANIMATION_ONLY).size(),
            bytesFrom(gestura_animation_encode, animation.get(), ".glb", 0).size() / 2);
  EXPECT_LT(bytesFrom(gestura_animation_encode, animation.get(), ".vrma", GESTURA_COMPACT).size(),
            bytesFrom(gestura_animation_encode, animation.get(), ".vrma", 0).size());
}

TEST_F(CBoundary, TakesTheStructsOfANewerHeaderUnlessTheyAskForMore) {
  struct {
    gestura_render_options known;
    double added;
  } newer{};
  newer.known.struct_size = sizeof newer;
  newer.known.fps = 24;
  double fps = 0;
  ok(gestura_animation_fps(render(kWave, &newer.known).get(), &fps));
  EXPECT_EQ(fps, 24);

  newer.added = 1;
  EXPECT_THAT(errorOf([&] { render(kWave, &newer.known); }), HasSubstr("a field that this version"));
  newer.known.struct_size = 0;
  EXPECT_THAT(errorOf([&] { render(kWave, &newer.known); }), HasSubstr("struct_size of 0"));
}

TEST_F(CBoundary, HandlesAreFreedInAnyOrder) {
  const auto stream = made(gestura_stream_free, gestura_stream_create, actor.get(), nullptr);
  const int32_t hand = actor.joint("rightHand");
  rig.reset();
  repertoire.reset();
  ok(gestura_character_perform_text(actor.get(), kWave));
  actor.advance(1.2);
  EXPECT_GT(actor.world[hand].m[13], 1.4);
  actor.handle.reset();
  EXPECT_EQ(gestura_stream_push(stream.get(), "Hello there. And", 16), GESTURA_OK);
  EXPECT_EQ(gestura_stream_interrupt(stream.get()), GESTURA_OK);
}

TEST_F(CBoundary, ThreadsStepCharactersThatShareEverythingElse) {
  const auto script = made(gestura_script_free, gestura_script_parse, kWave);
  const auto settings = made(gestura_settings_free, gestura_settings_create);
  ok(gestura_settings_set_style(settings.get(), "punch", "vertical=0.5"));
  const auto play = [&](std::vector<gestura_matrix>& shown) {
    Actor own(rig.get(), repertoire.get(), settings.get());
    ok(gestura_character_perform(own.get(), script.get()));
    for (int frame = 0; frame < 60; ++frame) {
      own.advance(1.0 / 30);
      shown.insert(shown.end(), own.world.begin(), own.world.end());
    }
  };

  // The threads come first, so that they race to fit and style the gesture.
  std::vector<std::vector<gestura_matrix>> together(4);
  {
    std::vector<std::jthread> threads;
    threads.reserve(together.size());
    for (auto& shown : together) threads.emplace_back(play, std::ref(shown));
  }
  std::vector<gestura_matrix> alone;
  play(alone);
  EXPECT_GT(alone[35 * actor.world.size() + actor.joint("rightHand")].m[13], 1.3);
  for (const auto& shown : together)
    EXPECT_TRUE(std::ranges::equal(std::as_bytes(std::span(shown)), std::as_bytes(std::span(alone))));
}

TEST_F(CBoundary, APoseAllocatesNothing) {
  const std::size_t atFirst = allocationCount();
  ok(gestura_character_perform_text(actor.get(), kWave));
  actor.advance(1);
  const std::size_t before = allocationCount();
  ASSERT_GT(before, atFirst) << "the library's allocations are not counted";
  ok(gestura_character_pose(actor.get(), actor.local.data(), actor.world.data(), std::ssize(actor.local),
                            actor.face.data(), std::ssize(actor.face)));
  EXPECT_EQ(allocationCount(), before);
}

}  // namespace
}  // namespace gestura::test
