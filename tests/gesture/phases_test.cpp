#include "gesture/asset/phases.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "formats/model/smartbody.hpp"
#include "gesture/takes.hpp"

namespace gestura::test {
namespace {
using namespace impl;
using testing::ElementsAre;
using testing::HasSubstr;

/// Up by 0.7 s, a quick fall that lands at 1 s, still until 1.5 s, and home by 2.4 s.
HumanMotion chop() {
  const Keypoint up{.time = 0.7F, .offset = {0.2F, 0.1F, 0.25F}};
  const Keypoint down{.time = 1, .offset = {0.2F, -0.12F, 0.33F}};
  Keypoint held = down;
  held.time = 1.5F;
  return performKeypoints({{up, down, held}, {}, {0, 0.7, 0.7, 1, 1, 1.5, 2.4}}, false, standardPhysique());
}

TEST(Phases, FindsTheStrokeWhereTheAccentLands) {
  const SyncTimes found = detectPhases(chop());
  EXPECT_NEAR(found[kStrokeStart], 0.7, 0.1);
  EXPECT_NEAR(found[kStroke], 1, 0.07);
  EXPECT_NEAR(found[kRelax], 1.5, 0.15);
  EXPECT_TRUE(std::ranges::is_sorted(found));
}

TEST(Phases, AWaveStrikesOnItsFirstSwingAndEndsWithItsLast) {
  const Asset& wave = written("WAVE");
  const SyncTimes& marks = wave.gesture.get().sync;
  for (const float noise : {0.0F, 0.02F}) {
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
      const SyncTimes found = detectPhases(withNoise(wave.motion.get(), noise, seed));
      EXPECT_NEAR(found[kStrokeStart], marks[kStrokeStart], 0.12) << noise;
      EXPECT_NEAR(found[kStroke], marks[kStroke], 0.07) << noise;
      EXPECT_NEAR(found[kStrokeEnd], marks[kStrokeEnd], noise > 0 ? 0.3 : 0.1) << noise;
    }
  }
}

TEST(Phases, HoldsLieOutsideTheStrokeEvenWhenTheHandTrembles) {
  const Keypoint up{.time = 0.7F, .offset = {0.2F, 0.1F, 0.25F}};
  const Keypoint down{.time = 2, .offset = {0.2F, -0.12F, 0.33F}};
  const auto until = [](Keypoint key, float time) {
    key.time = time;
    return key;
  };
  const HumanMotion held =
      performKeypoints({{up, until(up, 1.7F), down, until(down, 5)}, {}, {0, 0.7, 1.7, 2, 2, 5, 5.9}}, false,
                       standardPhysique());
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const SyncTimes found = detectPhases(withNoise(held, seed == 0 ? 0 : 0.02F, seed));
    EXPECT_NEAR(found[kReady], 0.7, 0.17);
    EXPECT_NEAR(found[kStrokeStart], 1.7, 0.1);
    EXPECT_NEAR(found[kStroke], 2, 0.1);
    EXPECT_NEAR(found[kStrokeEnd], 2.1, 0.15);
    EXPECT_NEAR(found[kRelax], 5, 0.25);
  }
}

TEST(Phases, AMarkedStrokeChoosesItsSwing) {
  const SyncTimes sync = completeMarks({{{}, {}, {}, 1.52}}, written("WAVE").motion.get());
  EXPECT_NEAR(sync[kStrokeStart], 1.28, 0.08);
  EXPECT_NEAR(sync[kStrokeEnd], 2, 0.1);
}

TEST(Phases, ANodIsReadFromTheHead) {
  HumanMotion nod = chop();
  const BoneFrames rest = nod.frames.front();
  for (std::size_t frame = 0; frame < nod.frames.size(); ++frame) {
    const double time = static_cast<double>(frame) / nod.fps;
    nod.frames[frame] = rest;
    nod.frames[frame][kHead].rotation =
        glm::angleAxis(0.3F * easeBetween(1.2, 1.5, time) * easeBetween(2, 1.5, time), kX);
  }
  EXPECT_NEAR(detectPhases(nod)[kStroke], 1.5, 0.05);
}

TEST(Phases, AnyPartOfAnyGestureGetsOrderedPoints) {
  Random random(1);
  for (const AssetPtr& asset : builtinPack()->assets) {
    const HumanMotion& whole = asset->motion.get();
    for (int trial = 0; trial < 6; ++trial) {
      HumanMotion part = withNoise(whole, trial % 3 == 0 ? 0.05F : 0, trial);
      part.frames.resize(1 + random.below(part.frames.size()));
      part.frames.erase(part.frames.begin(),
                        part.frames.begin() + static_cast<int>(random.below(part.frames.size())));
      const SyncTimes found =
          detectPhases(part, trial % 2 == 0 ? std::optional<Seconds>(random.between(0, 3)) : std::nullopt);
      ASSERT_TRUE(std::ranges::is_sorted(found)) << asset->name << trial;
      ASSERT_NEAR(found[kEnd], part.duration(), 1e-5);
    }
  }
}

TEST(Phases, AStillClipGetsOrderedPoints) {
  HumanMotion still = chop();
  std::ranges::fill(still.frames, still.frames.front());
  const SyncTimes found = detectPhases(still);
  EXPECT_TRUE(std::ranges::is_sorted(found));
  EXPECT_GT(found[kStroke], 0);
  EXPECT_LT(found[kStroke], found[kEnd]);
}

TEST(Phases, StoredMarksWinAndGapsAreFilledInOrder) {
  const SyncTimes sync = completeMarks({{{}, {}, {}, 0.5, {}, 2.0}}, chop());
  EXPECT_EQ(sync[kStroke], 0.5);
  EXPECT_EQ(sync[kRelax], 2.0);
  EXPECT_TRUE(std::ranges::is_sorted(sync));
}

TEST(Phases, MarksOutOfOrderGiveWayToTheStroke) {
  Warnings warnings;
  const Clip clip{.duration = 2, .marks = {.sync = {0.5F, 0.25F, 1.0F, 0.75F, 1.5F}}};
  EXPECT_EQ(checkedMarks(clip, {"a.skm"}, warnings.handler()), (FixedTimes{{{}, 0.25, 0.25, 1.0, 1.0, 1.5}}));
  EXPECT_THAT(warnings.messages, ElementsAre(HasSubstr("a.skm: its sync marks are out of order")));
}

/// The detector was tuned on brad_idle01 and on the other gestures of these sets. Keep these out of tuning.
TEST(Phases, ComesNearTheAnimatorsStrokesInClipsKeptApart) {
  REQUIRE_CORPUS();
  const std::vector<std::array<std::string, 3>> sets{
      {"common", "common.sk", "Arms_ RArm_"},
      {"brad_idle03", "ChrBrad.sk", "BeatLow Chop DeicticRight EmptyMedium Frame Negative Plea Shrug"},
      {"garza", "ChrGarza.sk",
       "BeatForward Chop NegateForwardLow NegateLeftLow NegateRightLow NoForward NoRight StopForward "
       "StopRight "
       "YouLeft"}};
  std::vector<double> errors;
  for (const auto& [folder, skeletonFile, gestures] : sets) {
    const SmartBodySkeleton skeleton = readSk(corpus() / "smartbody" / folder / skeletonFile);
    for (const auto& file : filesIn(corpus() / "smartbody" / folder, {".skm"})) {
      const std::string name = file.stem().string();
      const std::string gesture = name.substr(name.find('_') + 1);
      if (std::ranges::none_of(split(gestures), [&](auto start) { return gesture.starts_with(start); }))
        continue;
      Model model = skeleton.model;
      model.clips = {readSkm(file, skeleton, {})};
      const Avatar avatar = makeAvatar(std::move(model));
      const Clip& clip = avatar.model.clips.front();
      errors.push_back(std::abs(detectPhases(readMotion(avatar, clip, 60))[kStroke] - *clip.marks.sync[2]));
    }
  }
  ASSERT_EQ(errors.size(), 38U);
  std::ranges::sort(errors);
  const double median = errors[errors.size() / 2];
  const double ninetieth = errors[errors.size() * 9 / 10];
  fmt::print("{} clips: median {:.3f} s, 90th percentile {:.3f} s\n", errors.size(), median, ninetieth);
  EXPECT_LE(median, 0.1);
  EXPECT_LE(ninetieth, 0.3);
}

}  // namespace
}  // namespace gestura::test
