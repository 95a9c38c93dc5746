#include "gesture/phases.hpp"

#include <fmt/core.h>

#include "formats/model/smartbody.hpp"
#include "gesture/keypoint_motion.hpp"
#include "support/stagehand.hpp"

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

TEST(Phases, ComesNearTheAnimatorsStrokes) {
  REQUIRE_CORPUS();
  const std::filesystem::path folder = corpus() / "smartbody" / "brad_idle01";
  const SmartBodySkeleton brad = readSk(folder / "ChrBrad2.sk");
  const Avatar avatar = makeAvatar(brad.model);
  std::vector<double> errors;
  const PackPtr pack = loadPack(folder);
  for (const AssetPtr& asset : pack->assets) {
    if (std::ranges::count(pack->entries, asset, &MapEntry::asset) == 0) continue;
    const Clip clip = readSkm(folder / (asset->name + ".skm"), brad, {});
    errors.push_back(std::abs(detectPhases(readMotion(avatar, clip, 60))[kStroke] - *clip.marks.sync[2]));
  }
  std::ranges::sort(errors);
  fmt::print("{} clips: median {:.3f} s, 90th percentile {:.3f} s\n", errors.size(),
             errors[errors.size() / 2], errors[errors.size() * 9 / 10]);
  EXPECT_LT(errors[errors.size() / 2], 0.15);
}

}  // namespace
}  // namespace gestura::test
