#include <cmath>
#include <numbers>

#include "api/allocations.hpp"
#include "c/owned.hpp"

namespace gestura::test {
namespace {

using testing::HasSubstr;

class CScene : public OnMannequin {
 protected:
  CScene() {
    for (const auto& [name, one] :
         {std::pair{"Anna", &actor}, {"Benedict of the long name", &ben}, {"Cleo", &cleo}})
      ok(gestura_scene_add(scene.get(), name, one->get(), nullptr));
  }

  int32_t speaking() const {
    int32_t index = -2;
    ok(gestura_scene_speaking(scene.get(), &index));
    return index;
  }

  gestura_placement placement(const char* name) const {
    gestura_placement found{};
    ok(gestura_scene_placement(scene.get(), name, &found));
    return found;
  }

  /// Degrees by which Cleo's face misses somebody, seen from above.
  double cleoMisses(const char* name) {
    cleo.advance(0);
    const gestura_placement own = placement("Cleo");
    const gestura_placement other = placement(name);
    const float* head = cleo.world[cleo.joint("head")].m;
    const double way = std::atan2(other.position[0] - own.position[0], other.position[2] - own.position[2]);
    const double faced = own.heading + std::atan2(head[8], head[10]);
    return std::abs(std::remainder(way - faced, 2 * std::numbers::pi)) * 180 / std::numbers::pi;
  }

  Actor ben{rig.get(), repertoire.get()};
  Actor cleo{rig.get(), repertoire.get()};
  Owned<gestura_scene> scene = made(gestura_scene_free, gestura_scene_create);
};

TEST_F(CScene, LinesTakeTurnsAndOutliveTheirCharactersHandles) {
  double first = -1;
  double second = -1;
  const double pause = 2;
  const gestura_line_options later{
      .struct_size = sizeof later, .to = "Anna", .mood = "happy", .pause = &pause};
  ok(gestura_scene_say(scene.get(), "Anna", "Has anybody seen my keys today?", nullptr, nullptr, &first));
  ok(gestura_scene_say(scene.get(), "Cleo", "They are on the kitchen table.", &later, nullptr, &second));
  actor.handle.reset();
  EXPECT_GT(second, first + 1 + pause);
  ok(gestura_scene_advance(scene.get(), first + 0.8));
  EXPECT_EQ(speaking(), 0);
  ok(gestura_scene_advance(scene.get(), second - first - 1.6));
  EXPECT_EQ(speaking(), -1);
  ok(gestura_scene_advance(scene.get(), 1.6));
  EXPECT_EQ(textFrom(gestura_scene_character_name, scene.get(), speaking()), "Cleo");
  ok(gestura_scene_interrupt(scene.get()));
  ok(gestura_scene_advance(scene.get(), 0.5));
  EXPECT_EQ(speaking(), -1);
}

TEST_F(CScene, AFrameAllocatesNothingWhileNobodyBeginsAnything) {
  ok(gestura_scene_say(scene.get(), "Benedict of the long name",
                       "This goes on for quite a long while, you know.", nullptr, nullptr, nullptr));
  ok(gestura_scene_advance(scene.get(), 1));
  const gestura_placement stays = placement("Cleo");
  ok(gestura_scene_place(scene.get(), "Cleo", &stays));
  int quiet = 0;
  for (int frame = 0; frame < 60; ++frame) {
    const std::size_t before = allocationCount();
    ok(gestura_scene_place(scene.get(), "Cleo", &stays));
    ok(gestura_scene_update(scene.get()));
    placement("Benedict of the long name");
    const int32_t who = speaking();
    for (Actor* one : {&actor, &ben, &cleo}) one->advance(0);
    quiet += allocationCount() == before ? 1 : 0;
    EXPECT_EQ(who, 1);
    ok(gestura_scene_advance(scene.get(), 1.0 / 60));
  }
  EXPECT_EQ(quiet, 60);

  ok(gestura_scene_advance(scene.get(), 20));
  const std::size_t before = allocationCount();
  for (int frame = 0; frame < 60; ++frame) ok(gestura_scene_advance(scene.get(), 1.0 / 60));
  EXPECT_EQ(allocationCount(), before);
}

TEST_F(CScene, TheOthersTurnToAVoiceThatTheHostPlays) {
  const auto script = made(gestura_script_free, gestura_script_from_speech, repertoire.get(), nullptr,
                           "Let me tell you both about the garden, which is enormous this year.", nullptr);
  Actor alone(rig.get(), repertoire.get());
  ok(gestura_character_perform(alone.get(), script.get()));
  if (ok(gestura_character_sound_count(alone.get())) == 0) GTEST_SKIP() << "this build has no voice";
  gestura_sound sound{sizeof sound};
  ok(gestura_character_sound(alone.get(), 0, &sound));
  std::vector<int16_t> samples(sound.sample_count);
  ok(gestura_character_sound_samples(alone.get(), 0, samples.data(), sound.sample_count));

  const gestura_placement aside{{2, 0, 1.6F}, -1.5F};
  const gestura_placement ahead{{0, 0, 2}, 3};
  const gestura_placement middle{};
  ok(gestura_scene_place(scene.get(), "Anna", &aside));
  ok(gestura_scene_place(scene.get(), "Benedict of the long name", &ahead));
  ok(gestura_scene_place(scene.get(), "Cleo", &middle));
  ok(gestura_scene_address(scene.get(), "Anna", "Cleo"));
  const auto voice = made(gestura_voice_free, gestura_voice_create, actor.get(), sound.rate, 0, nullptr);
  const int chunk = sound.rate / 20;
  const double now = 0;
  double least = 180;
  for (int at = 0; at < 3 * sound.rate; at += chunk) {
    ok(gestura_voice_push_pcm16(voice.get(), &samples.at(at), chunk, &now));
    ok(gestura_scene_advance(scene.get(), 0.05));
    least = std::min(least, cleoMisses("Anna"));
  }
  EXPECT_EQ(speaking(), 0);
  EXPECT_LT(least, 20);
}

TEST_F(CScene, RefusesWhatItCannotDoAndStaysAsItWas) {
  const auto other = made(gestura_scene_free, gestura_scene_create);
  EXPECT_EQ(gestura_scene_add(other.get(), "Anna", actor.get(), nullptr), GESTURA_BAD_INPUT);
  EXPECT_EQ(gestura_scene_character_count(other.get()), 0);
  EXPECT_EQ(gestura_scene_say(scene.get(), "Dora", "Hi.", nullptr, nullptr, nullptr), GESTURA_BAD_INPUT);
  EXPECT_THAT(gestura_last_error(), HasSubstr("Dora"));
  EXPECT_EQ(gestura_scene_perform_text(scene.get(), kWave), GESTURA_BAD_INPUT);
  EXPECT_THAT(gestura_last_error(), HasSubstr("characterId"));
  ok(gestura_scene_remove(scene.get(), "Anna"));
  EXPECT_EQ(gestura_scene_remove(scene.get(), "Anna"), GESTURA_BAD_INPUT);
  EXPECT_EQ(gestura_scene_character_count(scene.get()), 2);

  const float door[3]{1, 1, 2};
  ok(gestura_scene_set_target(other.get(), "door", door));
  ok(gestura_scene_add(other.get(), "Anna", actor.get(), nullptr));
  ok(gestura_scene_perform_text(other.get(), R"(<gaze target="door"/>)"));
  EXPECT_STREQ(gestura_last_warnings(), "");
}

TEST_F(CScene, AScreenplayPlaysLiveAndBakesItsCast) {
  const auto play = made(gestura_screenplay_free, gestura_screenplay_parse,
                         "@Cleo rig=cleo.vrm place=2,0\nAnna: Hello, Cleo!\nCleo: Good morning.");
  ASSERT_EQ(gestura_screenplay_role_count(play.get()), 2);
  EXPECT_EQ(textFrom(gestura_screenplay_role_name, play.get(), 0), "Cleo");
  EXPECT_EQ(textFrom(gestura_screenplay_role_rig, play.get(), 0), "cleo.vrm");
  EXPECT_TRUE(made(gestura_settings_free, gestura_screenplay_role_settings, play.get(), 1, nullptr));
  ok(gestura_scene_play(scene.get(), play.get(), nullptr));
  EXPECT_NEAR(placement("Cleo").position[0], 2, 0.05);

  gestura_animation* refused = nullptr;
  EXPECT_EQ(gestura_screenplay_render(play.get(), nullptr, &refused), GESTURA_BAD_INPUT);
  EXPECT_THAT(gestura_last_error(), HasSubstr("cleo.vrm"));
  const char* name = "Cleo";
  gestura_rig* given = rig.get();
  const gestura_screenplay_options options{
      .struct_size = sizeof options, .cast_names = &name, .cast_rigs = &given, .cast_count = 1};
  const auto baked = made(gestura_animation_free, gestura_screenplay_render, play.get(), &options);
  ASSERT_EQ(gestura_animation_cast_count(baked.get()), 2);
  EXPECT_EQ(textFrom(gestura_animation_cast_name, baked.get(), 1), "Anna");
  EXPECT_THAT(bytesFrom(gestura_animation_encode, baked.get(), ".srt", 0), HasSubstr("Good morning."));
  gestura_placement at{};
  const auto part = made(gestura_animation_free, gestura_animation_cast_member, baked.get(), 0, &at);
  EXPECT_NEAR(at.position[0], 2, 0.05);
  EXPECT_EQ(gestura_animation_joint_count(part.get()), gestura_rig_joint_count(rig.get()));
  EXPECT_EQ(gestura_animation_cast_count(part.get()), 0);
}

}  // namespace
}  // namespace gestura::test
