#include <fmt/core.h>

#include "support/show.hpp"

namespace gestura::test {
namespace {
using namespace impl;

constexpr Seconds kStrokeTime = 5;

/// Each pole's effect on the joints, for a keypoint gesture (false) and for a SmartBody clip (true).
class Poles : public testing::TestWithParam<bool> {
 protected:
  void SetUp() override {
    if (!GetParam()) {
      repertoire_ = repertoireOf();
      return;
    }
    REQUIRE_CORPUS();
    const std::filesystem::path folder = corpus() / "smartbody" / "brad_idle03";
    repertoire_ = repertoireOf(loadAvatar(folder / "ChrBrad.sk"), {loadPack(folder)});
  }

  Show styled(const std::string& effort, const std::string& shape = "") const {
    Show show(repertoire_);
    show.send(fmt::format(
        "<gesture id='g' {} mode='LEFT_HAND' stroke='{}' gestura:effort='{}' gestura:shape='{}'/>",
        GetParam() ? "type='OBLIGATION'" : "lexeme='CHOP'", kStrokeTime, effort, shape));
    EXPECT_NEAR(show.outcome("g").sync[kStroke], kStrokeTime, 1e-9);
    return show;
  }

  /// At 200 even steps from one sync point to another.
  template <typename Measure>
  static auto trace(const Show& show, SyncPoint from, SyncPoint to, Measure measure) {
    const SyncTimes sync = show.outcome("g").sync;
    std::vector<decltype(measure(0.0))> values;
    for (int step = 0; step <= 200; ++step)
      values.push_back(measure(std::lerp(sync[from], sync[to], step / 200.0)));
    return values;
  }

  static std::vector<Vec3> path(const Show& show, SyncPoint from, SyncPoint to) {
    return trace(show, from, to, [&](Seconds time) { return show.wrist(kLeft, time); });
  }

  static float lengthOf(const std::vector<Vec3>& points) {
    float length = 0;
    for (std::size_t i = 1; i < points.size(); ++i) length += glm::distance(points[i], points[i - 1]);
    return length;
  }

  /// The mean time of the wrist's travel up to the stroke, as a share: above a half, it comes late.
  static float lateness(const Show& show) {
    const std::vector<Vec3> points = path(show, kStart, kStroke);
    float moment = 0;
    for (std::size_t i = 1; i < points.size(); ++i)
      moment += glm::distance(points[i], points[i - 1]) * static_cast<float>(i) / 200;
    return moment / lengthOf(points);
  }

  static Seconds duration(const Show& show) {
    return show.outcome("g").sync[kEnd] - show.outcome("g").sync[kStart];
  }

  /// The widest that the hand turns on its forearm away from the neutral performance, about `axis`.
  float handFlourish(const Show& show, Vec3 axis) const {
    const auto turns = [](const Show& of) {
      return trace(of, kStart, kEnd, [&](Seconds time) { return of.pose(time).rotation[kLeftHand]; });
    };
    const std::vector<Quat> plain = turns(styled(""));
    const std::vector<Quat> own = turns(show);
    float widest = 0;
    for (std::size_t i = 0; i < own.size(); ++i)
      widest = std::max(widest, std::abs(twistAngle(glm::conjugate(plain[i]) * own[i], axis)));
    return widest;
  }

  /// How a joint's place at the stroke differs from neutral.
  Vec3 shift(const std::string& shape, Bone bone) const {
    return styled("", shape).position(bone, kStrokeTime) - styled("").position(bone, kStrokeTime);
  }

  float reachOf(const std::string& shape) const {
    const Show show = styled("", shape);
    return glm::distance(show.position(kLeftHand, kStrokeTime), show.position(kSpine, kStrokeTime));
  }

  RepertoirePtr repertoire_;
};

TEST_P(Poles, ZeroChangesNothingAndLittleChangesLittle) {
  const std::vector<Vec3> plain = path(styled(""), kStart, kEnd);
  EXPECT_TRUE(plain == path(styled("space=0 weight=0 time=0 flow=0", "reach=0"), kStart, kEnd));
  const std::vector<Vec3> slight = path(
      styled("space=-0.01 weight=0.01 time=0.01 flow=-0.01", "horizontal=0.01 vertical=0.01"), kStart, kEnd);
  for (std::size_t i = 0; i < plain.size(); ++i) ASSERT_LT(glm::distance(plain[i], slight[i]), 0.01F) << i;
}

TEST_P(Poles, DirectStraightensThePath) {
  EXPECT_LT(lengthOf(path(styled("space=1"), kStart, kEnd)),
            lengthOf(path(styled(""), kStart, kEnd)) - 0.01F);
}

TEST_P(Poles, IndirectWandersAndTwists) {
  const Show show = styled("space=-1");
  EXPECT_GT(lengthOf(path(show, kStart, kEnd)), lengthOf(path(styled(""), kStart, kEnd)) + 0.03F);
  EXPECT_GT(handFlourish(show, kX), 0.1F);
}

TEST_P(Poles, StrongIsQuickerAndDrivesLate) {
  EXPECT_NEAR(duration(styled("weight=1")) / duration(styled("")), 0.8, 0.03);
  EXPECT_GT(lateness(styled("weight=1")), lateness(styled("")) + 0.005F);
}

TEST_P(Poles, LightSetsOffEarlyWithABendingWrist) {
  EXPECT_LT(lateness(styled("weight=-1")), lateness(styled("")) - 0.02F);
  EXPECT_GT(handFlourish(styled("weight=-1"), kZ), 0.35F);
}

TEST_P(Poles, SuddenIsShortFastAndLate) {
  const Show show = styled("time=1");
  EXPECT_NEAR(duration(show) / duration(styled("")), 2.0 / 3, 0.05);
  EXPECT_GT(wristPeaks(show).speed, 1.4F * wristPeaks(styled("")).speed);
  EXPECT_GT(lateness(show), lateness(styled("")) + 0.01F);
  EXPECT_LT(glm::distance(show.wrist(kLeft, kStrokeTime), styled("").wrist(kLeft, kStrokeTime)), 0.005F);
}

TEST_P(Poles, SustainedTakesTwiceAsLongAndLingers) {
  const Show show = styled("time=-1");
  EXPECT_NEAR(duration(show) / duration(styled("")), 2, 0.05);
  EXPECT_LT(wristPeaks(show).speed, 0.8F * wristPeaks(styled("")).speed);
  EXPECT_LT(lateness(show), lateness(styled("")) - 0.02F);
}

TEST_P(Poles, FreeFlingsEarlyAndSwingsWider) {
  const Show show = styled("flow=-1");
  EXPECT_LT(lateness(show), lateness(styled("")) - 0.02F);
  EXPECT_GT(lengthOf(path(show, kStart, kEnd)), lengthOf(path(styled(""), kStart, kEnd)) + 0.02F);
}

TEST_P(Poles, BoundIsSlowerAndHoldsBackALightMove) {
  EXPECT_NEAR(duration(styled("flow=1")) / duration(styled("")), 10.0 / 9, 0.02);
  EXPECT_GT(lateness(styled("weight=-1 flow=1")), lateness(styled("weight=-1")) + 0.03F);
}

TEST_P(Poles, SpreadingAndEnclosingMoveWristAndShoulder) {
  EXPECT_GT(shift("horizontal=1", kLeftHand).x, 0.04F);
  EXPECT_LT(shift("horizontal=-1", kLeftHand).x, -0.04F);
  EXPECT_LT(shift("horizontal=1", kLeftUpperArm).z, -0.02F);
  EXPECT_GT(shift("horizontal=-1", kLeftUpperArm).z, 0.02F);
}

TEST_P(Poles, RisingAndSinkingMoveWristAndShoulder) {
  EXPECT_GT(shift("vertical=1", kLeftHand).y, 0.05F);
  EXPECT_LT(shift("vertical=-1", kLeftHand).y, -0.05F);
  EXPECT_GT(shift("vertical=1", kLeftUpperArm).y, 0.01F);
  EXPECT_LT(shift("vertical=-1", kLeftUpperArm).y, -0.01F);
}

TEST_P(Poles, AdvancingAndRetreatingMoveWristAndChest) {
  EXPECT_GT(shift("sagittal=1", kLeftHand).z, 0.04F);
  EXPECT_LT(shift("sagittal=-1", kLeftHand).z, -0.04F);
  EXPECT_GT(shift("sagittal=1", kUpperChest).z, 0.02F);
  EXPECT_LT(shift("sagittal=-1", kUpperChest).z, -0.02F);
}

TEST_P(Poles, GrowingAndShrinkingChangeTheReach) {
  EXPECT_GT(reachOf("reach=1"), reachOf("") + 0.04F);
  EXPECT_LT(reachOf("reach=-1"), reachOf("") - 0.04F);
}

INSTANTIATE_TEST_SUITE_P(Sources, Poles, testing::Bool(),
                         [](const auto& source) { return source.param ? "clip" : "keypoints"; });

}  // namespace
}  // namespace gestura::test
