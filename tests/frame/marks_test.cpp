#include <fmt/core.h>

#include "formats/pack/stick_figure.hpp"
#include "support/show.hpp"

namespace gestura::test {
namespace {
using namespace impl;

/// A swing of the arm that is highest at 1 s and home at 2 s, and whose marks end its stroke most of the way
/// down.
class LateStrokeEnd : public testing::Test {
 protected:
  static constexpr Seconds kStrokeTime = 2;
  static constexpr Seconds kFall = 0.65;  ///< From `stroke` to `strokeEnd`.

  LateStrokeEnd() {
    scratch_.write("figure.sk", stickFigure());
    scratch_.write("swing.skm", armSwing());
    scratch_.write("pack.json", R"({"version": 1, "postures": [{"name": "still", "clip": "still.skm"}],
        "gestures": [{"lexeme": "SWING", "clip": "swing.skm",
        "sync": {"ready": 0.6, "strokeStart": 0.7, "stroke": 1.0, "strokeEnd": 1.65, "relax": 1.7}}]})");
    scratch_.write("still.skm", armSwing("", 0));
    repertoire_ = repertoireOf(loadAvatar(scratch_.path("figure.sk")), {loadPack(scratch_.path())});
  }

  static std::string swing(const std::string& id, Seconds stroke, const std::string& more = "") {
    return gestureTag(id, "SWING", fmt::format("mode='RIGHT_HAND' stroke='{}' {}", stroke, more));
  }

  /// How far the wrist is forward of the shoulder, `time` after the stroke, by the clip's own formula.
  static double forwardInClip(Seconds time) {
    return 0.55 * std::sin(1.2 * std::pow(std::sin(std::numbers::pi * (1 + time) / 2), 2));
  }

  static double forward(const Show& show, Seconds time) {
    return show.wrist(kRight, kStrokeTime + time).z - show.wrist(kRight, 0).z;
  }

  static void expectFollowsClip(const Show& show) {
    EXPECT_NEAR(show.outcome("a").sync[kStrokeEnd], kStrokeTime + kFall, 1e-3);
    for (int frame = 0; frame <= kFall * 60; ++frame)
      ASSERT_NEAR(forward(show, frame / 60.0), forwardInClip(frame / 60.0), 0.001) << frame;
  }

  Scratch scratch_;
  RepertoirePtr repertoire_;
};

TEST_F(LateStrokeEnd, IsPlayedAsStoredWhenThereIsTime) {
  expectFollowsClip(Show(repertoire_).send(swing("a", kStrokeTime)));
  for (const Seconds gap : {1.5, 1.8, 2.1, 3.0}) {
    SCOPED_TRACE(gap);
    expectFollowsClip(Show(repertoire_).send(swing("a", kStrokeTime) + swing("b", kStrokeTime + gap)));
    // The next gesture arrives while the hand is on its way down.
    Show live(repertoire_);
    live.send(swing("a", kStrokeTime)).send(swing("b", gap - 0.4), kStrokeTime + 0.4);
    expectFollowsClip(live);
    EXPECT_EQ(live.outcome("b").status, Status::Played);
    EXPECT_LT(wristPeaks(live).acceleration, 40);
  }
}

TEST_F(LateStrokeEnd, AHoldIsPutWhereTheHandIsUp) {
  for (const std::string hold : {"relax='4'", "end='5'", "poststroke_hold='1.5'"}) {
    Show show(repertoire_);
    show.send(swing("a", kStrokeTime, hold));
    EXPECT_GT(forward(show, 1.3), 0.8 * forwardInClip(0)) << hold;
    EXPECT_THAT(show.warnings(), testing::IsEmpty());
  }
}

TEST_F(LateStrokeEnd, GivesWayToAGestureThatWouldBePruned) {
  Show show(repertoire_);
  show.send(swing("a", kStrokeTime) + swing("b", kStrokeTime + 0.7));
  // Another block must not take the stroke that was left for one that is still to come.
  show.send("<head lexeme='NOD'/>", kStrokeTime + 0.4);
  EXPECT_EQ(show.outcome("a").status, Status::Played);
  EXPECT_EQ(show.outcome("b").status, Status::Played);
  EXPECT_NEAR(forward(show, 0.7), forwardInClip(0), 0.001);
  EXPECT_LT(show.outcome("a").sync[kStrokeEnd], kStrokeTime + 0.4);
  EXPECT_TRUE(std::ranges::is_sorted(show.outcome("a").sync));
  EXPECT_LT(wristPeaks(show).acceleration, 40);
}

}  // namespace
}  // namespace gestura::test
