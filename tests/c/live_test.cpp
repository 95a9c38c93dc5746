#include <span>

#include "api/allocations.hpp"
#include "c/owned.hpp"

namespace gestura::test {
namespace {

using testing::HasSubstr;
using CLive = OnMannequin;

/// More than one job's worth, each with a wave at its own time.
struct Crowd {
  static constexpr int kCount = 150;

  Crowd(const gestura_rig* rig, const gestura_repertoire* repertoire, int32_t threads,
        const gestura_settings* settings = nullptr) {
    const gestura_character_options options{sizeof options, settings, -1};
    for (int i = 0; i < kCount; ++i) {
      members.push_back(
          owned.emplace_back(made(gestura_character_free, gestura_character_create, repertoire, &options))
              .get());
      const std::string wave =
          R"(<gesture lexeme="WAVE" stroke=")" + std::to_string(1 + i * 0.002) + R"("/>)";
      ok(gestura_character_perform_text(members.back(), wave.c_str()));
    }
    handle = made(gestura_crowd_free, gestura_crowd_create, members.data(), kCount, threads);
    local.resize(std::size_t{kCount} * ok(gestura_rig_joint_count(rig)));
    world.resize(local.size());
    face.resize(std::size_t{kCount} * ok(gestura_rig_face_channel_count(rig)));
  }

  gestura_status step(double seconds, const gestura_transform* base = nullptr) {
    return gestura_crowd_step(handle.get(), seconds, base, local.data(), world.data(), std::ssize(local),
                              face.data(), std::ssize(face));
  }

  std::vector<Owned<gestura_character>> owned;
  std::vector<gestura_character*> members;
  Owned<gestura_crowd> handle{nullptr, gestura_crowd_free};
  std::vector<gestura_transform> local;
  std::vector<gestura_matrix> world;
  std::vector<float> face;
};

TEST_F(CLive, ACrowdPosesAsItsCharactersDoOnAnyThreadsAndOutlivesTheirHandles) {
  Crowd alone(rig.get(), repertoire.get(), 0);
  Crowd threaded(rig.get(), repertoire.get(), 3);
  threaded.owned.clear();
  ok(alone.step(1.2));
  ok(threaded.step(1.2));
  EXPECT_TRUE(
      std::ranges::equal(std::as_bytes(std::span(alone.world)), std::as_bytes(std::span(threaded.world))));
  EXPECT_EQ(alone.face, threaded.face);

  ok(gestura_character_perform_text(actor.get(), R"(<gesture lexeme="WAVE" stroke="1.2"/>)"));
  actor.advance(1.2);
  const gestura_matrix& hand = threaded.world[100 * actor.world.size() + actor.joint("rightHand")];
  EXPECT_GT(hand.m[13], 1.4);
  EXPECT_NEAR(hand.m[13], actor.height("rightHand"), 1e-4);
}

TEST_F(CLive, FramesOverABasePoseAllocateNothing) {
  Crowd crowd(rig.get(), repertoire.get(), 2);
  ok(crowd.step(0));
  const std::vector<gestura_transform> base = crowd.local;
  const auto frame = [&] {
    ok(crowd.step(1.0 / 60, base.data()));
    ok(gestura_character_set_base(actor.get(), base.data(), std::ssize(actor.local)));
    ok(gestura_character_set(actor.get(), "weight.arms", "0.5"));
    actor.advance(1.0 / 60);
  };
  frame();
  const std::size_t before = allocationCount();
  for (int i = 0; i < 30; ++i) frame();
  EXPECT_EQ(allocationCount(), before);
}

TEST_F(CLive, TheWarningsOfACrowdsThreadsComeToTheCaller) {
  const auto settings = made(gestura_settings_free, gestura_settings_create);
  ok(gestura_settings_set(settings.get(), "gestureRequest.gestureLog", "true"));
  const auto warningsOn = [&](int32_t threads) {
    Crowd crowd(rig.get(), repertoire.get(), threads, settings.get());
    for (gestura_character* member : crowd.members) {
      ok(gestura_character_perform_text(
          member, R"(<bml id="later" bmla:preplan="true"><gesture lexeme="WHY"/></bml>)"));
      ok(gestura_character_perform_text(member, R"(<bml><bmla:activate target="later" start="4"/></bml>)"));
    }
    ok(crowd.step(5));
    std::string warnings = gestura_last_warnings();
    ok(crowd.step(0));
    EXPECT_STREQ(gestura_last_warnings(), "");
    return warnings;
  };
  const std::string alone = warningsOn(1);
  EXPECT_GE(std::ranges::count(alone, '\n'), Crowd::kCount);
  EXPECT_EQ(warningsOn(3), alone);
}

TEST_F(CLive, RefusesABadCrowdOrBasePose) {
  const auto otherRig = made(gestura_rig_free, gestura_rig_mannequin);
  const auto other = made(gestura_repertoire_free, gestura_repertoire_create, otherRig.get(), nullptr, 0);
  const Actor stranger(otherRig.get(), other.get());
  const auto errorWith = [&](gestura_character* second) {
    gestura_character* const members[]{actor.get(), second};
    return errorOf([&] { made(gestura_crowd_free, gestura_crowd_create, members, 2, 1); });
  };
  EXPECT_THAT(errorWith(actor.get()), HasSubstr("twice"));
  EXPECT_THAT(errorWith(nullptr), HasSubstr("is null"));
  EXPECT_THAT(errorWith(stranger.get()), HasSubstr("one rig"));

  Crowd crowd(rig.get(), repertoire.get(), 1);
  EXPECT_EQ(crowd.step(-1), GESTURA_BAD_INPUT);
  crowd.local.pop_back();
  EXPECT_EQ(crowd.step(1), GESTURA_SHORT_BUFFER);

  EXPECT_EQ(gestura_character_set_base(actor.get(), actor.local.data(), 3), GESTURA_SHORT_BUFFER);
  EXPECT_EQ(gestura_character_set_base(actor.get(), actor.local.data(), std::ssize(actor.local)),
            GESTURA_BAD_INPUT);
  EXPECT_THAT(gestura_last_error(), HasSubstr("unit quaternions"));
  EXPECT_EQ(gestura_character_set_base(actor.get(), nullptr, 0), GESTURA_OK);
}

TEST_F(CLive, ABusyHandGivesItsGestureToTheOther) {
  ok(gestura_character_set(actor.get(), "busyHand", "right"));
  ok(gestura_character_perform_text(actor.get(), kWave));
  actor.advance(1.2);
  EXPECT_GT(actor.height("leftHand"), 1.4);
  EXPECT_LT(actor.height("rightHand"), 1);
  EXPECT_EQ(gestura_character_set(actor.get(), "mask", "head"), GESTURA_BAD_INPUT);
  EXPECT_THAT(gestura_last_error(), HasSubstr("is fixed"));
}

TEST_F(CLive, AGestureCarriesOnIntoANewRepertoire) {
  Actor twin(rig.get(), repertoire.get());
  for (Actor* each : {&actor, &twin}) {
    ok(gestura_character_perform_text(each->get(), kWave));
    each->advance(0.8);
  }
  ok(gestura_character_set_repertoire(
      actor.get(), made(gestura_repertoire_free, gestura_repertoire_create, rig.get(), nullptr, 0).get()));
  for (Actor* each : {&actor, &twin}) each->advance(0.4);
  EXPECT_GT(actor.height("rightHand"), 1.4);
  EXPECT_EQ(actor.height("rightHand"), twin.height("rightHand"));
}

TEST_F(CLive, BakesOverAClip) {
  const Scratch folder;
  const std::string clip = folder.path("sitting.glb").string();
  const auto sitting = render(R"(<postureShift><stance type="SITTING"/></postureShift>)");
  ok(gestura_animation_save(sitting.get(), clip.c_str(), GESTURA_ANIMATION_ONLY));
  const auto settings = made(gestura_settings_free, gestura_settings_create);
  EXPECT_EQ(gestura_settings_set_over(settings.get(), clip.c_str(), "no such take"), GESTURA_BAD_INPUT);
  ok(gestura_settings_set_over(settings.get(), clip.c_str(), nullptr));

  const auto heightIn = [&](const gestura_animation* animation, const char* bone) {
    ok(gestura_animation_pose(animation, 72, actor.local.data(), actor.world.data(), std::ssize(actor.local),
                              nullptr, 0));
    return actor.height(bone);
  };
  const gestura_render_options options{sizeof options, settings.get()};
  const auto waving = render(kWave, &options);
  EXPECT_LT(heightIn(sitting.get(), "hips"), 0.8);
  EXPECT_NEAR(heightIn(waving.get(), "hips"), heightIn(sitting.get(), "hips"), 0.002);
  EXPECT_GT(heightIn(waving.get(), "rightHand"), heightIn(sitting.get(), "rightHand") + 0.3);
}

TEST_F(CLive, AVoiceMovesTheFaceAndSaysHowFarItGot) {
  const auto voice = made(gestura_voice_free, gestura_voice_create, actor.get(), 8000, 0, nullptr);
  std::vector<float> call(8000);
  for (std::size_t i = 2000; i < 7000; ++i) call[i] = static_cast<float>(i % 40) / 40 - 0.5F;
  ok(gestura_voice_transcript(voice.get(), "Aah! Oh", 5));
  ok(gestura_voice_push(voice.get(), call.data(), 8000, nullptr));
  ok(gestura_voice_finish(voice.get()));
  double start = 0;
  std::array<char, 8> word{};
  EXPECT_EQ(gestura_voice_next_word(voice.get(), &start, word.data(), word.size(), nullptr), GESTURA_NONE);
  actor.advance(0.8);
  EXPECT_GT(std::ranges::max(actor.face), 0.3);
  ok(gestura_voice_next_word(voice.get(), &start, word.data(), word.size(), nullptr));
  EXPECT_STREQ(word.data(), "Aah");
  EXPECT_GT(start, 0.2);
  double seconds = 0;
  ok(gestura_voice_interrupt(voice.get(), &seconds));
  EXPECT_NEAR(seconds, 0.8, 1e-6);
  EXPECT_EQ(textFrom(gestura_voice_heard_text, voice.get()), "Aah!");
  EXPECT_LT(gestura_voice_push_pcm16(voice.get(), nullptr, 5, nullptr), 0);
}

}  // namespace
}  // namespace gestura::test
