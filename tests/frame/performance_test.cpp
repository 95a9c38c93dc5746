#include <fmt/core.h>

#include "support/skin_depth.hpp"

namespace gestura::test {
namespace {
using namespace impl;

/// The widest that the right wrist strays between two times.
float wander(const Show& show, Seconds from, Seconds to) {
  float widest = 0;
  for (int step = 0; step <= 100; ++step) {
    widest = std::max(widest, glm::distance(show.wrist(kRight, std::lerp(from, to, step / 100.0)),
                                            show.wrist(kRight, from)));
  }
  return widest;
}

TEST(Holds, KeepTheReadyPoseBeforeTheStrokeAndItsEndAfter) {
  Show plain;
  const SyncTimes own = plain.send("<gesture id='g' lexeme='CHOP' stroke='2'/>").outcome("g").sync;
  Show held;
  held.send("<gesture lexeme='CHOP' start='0' stroke='4' end='9' noise_scale='0'/>");
  for (const Seconds time : {1.0, 3.2})
    EXPECT_LT(glm::distance(held.wrist(kRight, time), plain.wrist(kRight, own[kReady])), 0.001F);
  EXPECT_LT(glm::distance(held.wrist(kRight, 4), plain.wrist(kRight, 2)), 0.001F);
  for (const Seconds time : {4.6, 7.8})
    EXPECT_LT(glm::distance(held.wrist(kRight, time), plain.wrist(kRight, own[kStrokeEnd])), 0.001F);
}

TEST(Holds, CarryNoiseThatScalesAndFades) {
  const auto held = [](const std::string& noise) {
    return std::move(Show().send("<gesture lexeme='STOP' stroke='1' relax='8' " + noise + "/>"));
  };
  const Show still = held("noise_scale='0'");
  const Show noisy = held("sbm:joint-range='r_shoulder r_elbow' sbm:scale='0.1' sbm:frequency='0.03'");
  EXPECT_LT(wander(still, 2, 7), 1e-4F);
  EXPECT_GT(wander(held(""), 2, 7), 0.001F);
  EXPECT_NEAR(wander(noisy, 2, 7) / wander(held("noise_scale='0.05'"), 2, 7), 2, 0.1);
  EXPECT_LT(wander(held("noise_joints='l_shoulder' noise_scale='0.1'"), 2, 7), 1e-4F);
  for (const Seconds edge : {1.16, 8.0})
    EXPECT_LT(glm::distance(noisy.wrist(kRight, edge), still.wrist(kRight, edge)), 1e-4F);
  const auto pace = [](const Show& show) {
    return peaksOf([&](Seconds time) { return show.wrist(kRight, time); }, 2, 7).speed;
  };
  EXPECT_GT(pace(held("noise_scale='0.1' noise_frequency='0.12'")), 2.5F * pace(noisy));
}

TEST(Idle, BreathesAndShiftsWeightOnPlantedFeetAcrossItsLoop) {
  Show show;
  show.send("<gesture lexeme='WHY' stroke='3'/>");
  const auto head = [&](Seconds time) { return show.position(kHead, time); };
  EXPECT_GT(peaksOf(head, 6, 18).speed, 0.005F);
  EXPECT_LT(peaksOf(head, 18, 22).acceleration, 0.3F);
  for (const Bone foot : {kLeftFoot, kRightToes}) {
    EXPECT_LT(peaksOf([&](Seconds time) { return show.position(foot, time); }, 0, 22).speed, 0.002F);
  }
  EXPECT_NEAR(show.position(kLeftFoot, 3).y, 0.08F, 0.001F);
}

TEST(Contact, AHandOnTheChestSurvivesOnAnyBody) {
  std::vector<AvatarPtr> avatars{mannequin(), caricature(1.8F, 1, 1), caricature(1.3F, 2.2F, 0.7F),
                                 caricature(0.8F, 1, 1.3F)};
  if (std::filesystem::is_directory(corpus())) {
    for (const auto& file : corpusRigs()) avatars.push_back(loadAvatar(file));
  }
  for (const AvatarPtr& avatar : avatars) {
    Show show(repertoireOf(avatar));
    const Physique& physique = *avatar->physique;
    const BoneFrames frames =
        boneFrames(physique.body, show.send("<gesture lexeme='ME' stroke='2'/>").pose(2.1));
    float gap = 1;
    for (const Bone bone : {kRightHand, kRightMiddleProximal, kRightMiddleDistal}) {
      for (const VolumeId id : {kBellyVolume, kChestVolume}) {
        const Volume& volume = physique.volumes[id];
        gap = std::min(gap, distanceTo(volume, frames[volume.bone].toLocal(frames[bone].position)).distance);
      }
    }
    EXPECT_GT(gap, -0.005F) << avatar->model.file << " " << physique.size();
    EXPECT_LT(gap, physique.handRadius + 0.025F) << avatar->model.file << " " << physique.size();
  }
}

class SmartBodyPacks : public testing::Test {
 protected:
  void SetUp() override { REQUIRE_CORPUS(); }
  static RepertoirePtr onMannequin(const std::string& name) {
    return repertoireOf(mannequin(), {loadPack(corpus() / "smartbody" / name)});
  }

  static std::vector<std::string> beats(const RepertoirePtr& repertoire, const CharacterSettings& settings,
                                        const std::string& more = "") {
    std::string text;
    for (int i = 0; i < 8; ++i)
      text += fmt::format("<gesture lexeme='BEAT' mode='BOTH_HANDS' stroke='{}' {}/>", 2 + 5 * i, more);
    std::vector<std::string> names;
    for (const auto& [id, outcome] : Show(repertoire, settings).send(text).plan().outcomes)
      names.push_back(outcome.animation);
    return names;
  }
};

TEST_F(SmartBodyPacks, ThePolicyIsFirstOrSeededRandomWithoutRepeats) {
  const RepertoirePtr brad = onMannequin("brad_idle01");
  EXPECT_THAT(beats(brad, {.policy = GesturePolicy::First}), testing::Each("ChrBrad@Idle01_BeatHighBt01"));
  const std::vector<std::string> random = beats(brad, {.seed = 1});
  EXPECT_EQ(std::ranges::adjacent_find(random), random.end());
  EXPECT_EQ(random, beats(brad, {.seed = 1}));
  EXPECT_NE(random, beats(brad, {.seed = 2}));
}

TEST_F(SmartBodyPacks, EmotionComesFromTheElementOrTheCharacter) {
  const RepertoirePtr brad = onMannequin("brad_idle01");
  const auto& entries = brad->packs().front()->entries;
  for (const auto& [emotion, map] : {std::pair("angry", "gestureMapEmphatic"), {"sad", "gestureMapMeek"}}) {
    const MapEntry& entry = *std::ranges::find(entries, map, &MapEntry::map);
    const std::string tag =
        fmt::format("<gesture id='g' lexeme='{}' type='{}' stroke='2'", entry.lexeme, entry.type);
    const auto played = [&](const std::string& mood, const std::string& attribute) {
      return Show(brad, {.policy = GesturePolicy::First, .emotion = mood})
          .send(tag + attribute + "/>")
          .outcome("g")
          .animation;
    };
    EXPECT_EQ(played(emotion, ""), entry.asset->name);
    EXPECT_EQ(played("neutral", fmt::format(" emotion='{}'", emotion)), entry.asset->name);
  }
}

TEST_F(SmartBodyPacks, ThePostureChangesSmoothlyAndChoosesTheClip) {
  Show show(onMannequin("common"));
  show.send(
      "<gesture id='a' lexeme='SWEEP' stroke='1.5'/><body posture='LHandOnHip_Motex' start='4'/><gesture "
      "id='b' lexeme='SWEEP' stroke='7'/>");
  EXPECT_EQ(show.outcome("a").animation, "HandsAtSide_Arms_Sweep");
  EXPECT_EQ(show.outcome("b").animation, "LHandOnHip_RArm_SweepRight");
  EXPECT_GT(show.wrist(kLeft, 5.5).y, show.wrist(kLeft, 3.9).y + 0.05F);
  EXPECT_LT(peaksOf([&](Seconds time) { return show.position(kLeftHand, time); }, 3.5, 5.5).acceleration, 5);
}

TEST_F(SmartBodyPacks, AMirroredEntryIsTheReflectionOfItsClip) {
  const RepertoirePtr garza = onMannequin("garza");
  const Vec3 right =
      Show(garza).send("<gesture lexeme='CHOP' mode='RIGHT_HAND' stroke='2'/>").wrist(kRight, 2);
  const Vec3 left = Show(garza).send("<gesture lexeme='CHOP' mode='LEFT_HAND' stroke='2'/>").wrist(kLeft, 2);
  EXPECT_LT(glm::distance(left, mirrored(right)), 0.002F);
}

TEST_F(SmartBodyPacks, AnAnimationPlaysWholeAndWarpsToItsSyncPoints) {
  const RepertoirePtr brad = onMannequin("brad_idle03");
  const std::string clip = "<animation id='a' name='ChrBrad@Idle03_ChopBt01' start='1' ";
  Show plain(brad);
  Show slow(brad);
  EXPECT_NEAR(plain.send(clip + "/>").outcome("a").sync[kStroke], 2.04, 1e-4);
  EXPECT_GT(glm::distance(plain.wrist(kLeft, 2.04), plain.wrist(kLeft, 0.9)), 0.15F);
  EXPECT_LT(
      glm::distance(slow.send(clip + "stroke='3'/>").position(kLeftHand, 3), plain.position(kLeftHand, 2.04)),
      0.001F);
  EXPECT_LT(wristPeaks(plain).acceleration, 50);
}

}  // namespace
}  // namespace gestura::test
