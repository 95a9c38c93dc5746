#include "core/random.hpp"
#include "core/text.hpp"
#include "formats/model/model_test.hpp"

namespace gestura::impl {
namespace {

const std::string kArm = R"(HIERARCHY
ROOT hips
{
  OFFSET 0 0 0
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT upper arm
  {
    OFFSET 1 0 0
    CHANNELS 3 Zrotation Xrotation Yrotation
    End Site
    {
      OFFSET 2 0 0
    }
  }
}
MOTION
Frames: 2
Frame Time: 0.5
0 10 0 0 0 0 0 0 0
0 10 0 0 0 0 90 0 90
)";

class BvhReader : public ModelTest {
 protected:
  /// One frame of hips, a knee and a foot, each with position channels alone.
  Model leg(std::string_view hipsOffset, std::string_view boneOffset, std::string_view row) {
    return read("leg.bvh",
                fmt::format("HIERARCHY\nROOT hips {{ OFFSET {0} {2}\n"
                            "JOINT spine {{ OFFSET 0 10 0 CHANNELS 0 }}\n"
                            "JOINT knee {{ OFFSET {1} {2}\nJOINT foot {{ OFFSET {1} {2} }} }} }}\n"
                            "MOTION\nFrames: 1\nFrame Time: 0.1\n{3}\n",
                            hipsOffset, boneOffset, "CHANNELS 3 Xposition Yposition Zposition", row));
  }

  float rateOf(std::string_view frameTime) {
    return read("arm.bvh", replaced(kArm, "0.5", frameTime)).clips.at(0).frameRate;
  }
};

TEST_F(BvhReader, KeepsSpacesInNamesAndNamesEndSitesAfterTheirParent) {
  const Model model = read("arm.BVH", kArm);
  ASSERT_EQ(model.skeleton.size(), 3);
  EXPECT_EQ(model.skeleton.nodes[2].name, "upper arm_end");
  EXPECT_TRUE(model.skeleton.nodes[2].endSite);
  EXPECT_EQ(model.clips.at(0).name, "arm");
  EXPECT_FLOAT_EQ(model.clips[0].duration, 0.5F);
}

TEST_F(BvhReader, TheLastListedRotationIsAppliedFirst) {
  EXPECT_THAT(positionOf(read("a.bvh", kArm), "upper arm_end", 0.5F), isAt(1, 10, -2));
  const std::string yxz =
      replaced(kArm, "3 Zrotation Xrotation Yrotation", "3 Yrotation Xrotation Zrotation");
  EXPECT_THAT(positionOf(read("a.bvh", yxz), "upper arm_end", 0.5F), isAt(1, 12, 0));
}

TEST_F(BvhReader, PositionsMayFollowRotations) {
  const std::string text = replaced(kArm, "Xposition Yposition Zposition Zrotation Xrotation Yrotation",
                                    "Zrotation Xrotation Yrotation Xposition Yposition Zposition");
  EXPECT_THAT(positionOf(read("a.bvh", replaced(text, "0 10 0 0 0 0", "90 0 0 5 6 7")), "upper arm"),
              isAt(5, 7, 7));
}

TEST_F(BvhReader, ByteOrderMarkLineEndsAndCaseMakeNoDifference) {
  const Model model = read("a.bvh", "\xEF\xBB\xBF" + replaced(lowered(kArm), "\n", "\r\n"));
  EXPECT_THAT(positionOf(model, "upper arm_end", 0.5F), isAt(1, 10, -2));
}

TEST_F(BvhReader, PositionsNearTheOffsetsReplaceThem) {
  EXPECT_THAT(positionOf(leg("0 90 0", "0 -45 0", "30 88 0  0 -44 0  0 -44 0"), "foot"), isAt(30, 0, 0));
}

TEST_F(BvhReader, PositionsNearZeroAddToTheOffsets) {
  EXPECT_THAT(positionOf(leg("0 90 0", "0 -45 0", "30 -2 0  0 1 0  0 1 0"), "foot"), isAt(30, 0, 0));
}

TEST_F(BvhReader, WithoutOffsetsTheFirstFrameGivesTheBones) {
  const Model model = leg("0 0 0", "0 0 0", "0 90 0  0 -45 0  0 -45 0");
  EXPECT_THAT(positionOf(model, "foot"), isAt(0, 0, 0));
  EXPECT_THAT(model.skeleton.nodes[3].rest.translation, isAt(0, -45, 0));
}

TEST_F(BvhReader, ARootOffsetThatEqualsTheFirstPositionIsNotDoubled) {
  EXPECT_THAT(positionOf(leg("7 0 20", "0 -45 0", "7 0 20  0 0 0  0 0 0"), "hips"), isAt(7, 0, 20));
}

TEST_F(BvhReader, ARootFarFromItsOffsetStillStandsOnTheFloor) {
  EXPECT_THAT(positionOf(leg("10 90 -50", "0 -45 0", "0 90 400  0 0 0  0 0 0"), "foot"), isAt(0, 0, 400));
}

TEST_F(BvhReader, RoundedFrameTimesGiveWholeRates) {
  EXPECT_EQ(rateOf(".0083333"), 120);
  EXPECT_EQ(rateOf("0.033333"), 30);
  EXPECT_EQ(rateOf("0.0167"), 60);
  EXPECT_EQ(rateOf("0.0042"), 240);
  EXPECT_NEAR(rateOf("0.0333667"), 29.97, 1e-3);
  EXPECT_NEAR(rateOf("0.03"), 33.333, 1e-3);
}

TEST_F(BvhReader, OneRowMoreThanTheHeaderSaysIsUsedQuietly) {
  EXPECT_FLOAT_EQ(read("a.bvh", replaced(kArm, "Frames: 2", "Frames: 1")).clips.at(0).duration, 0.5F);
  EXPECT_THAT(warnings.messages, IsEmpty());
  read("a.bvh", replaced(kArm, "Frames: 2", "Frames: 0"));
  EXPECT_THAT(warnings.messages, ElementsAre(HasSubstr("a.bvh:17: the header says 0 frames")));
}

TEST_F(BvhReader, ErrorsNameTheLineAndTheCause) {
  const auto error = [&](std::string_view from, std::string_view to) {
    return errorReading("a.bvh", replaced(kArm, from, to));
  };
  EXPECT_THAT(error("Frames: 2", "Frames: 4000"), HasSubstr("a.bvh:20: the file is truncated"));
  EXPECT_THAT(error("90 0 90", "90 nan 90"), AllOf(HasSubstr("a.bvh:20:"), HasSubstr("\"nan\"")));
  EXPECT_THAT(error("0 0 0\n0 10", "0 0\n0 10"), HasSubstr("a.bvh:19: this frame does not have 9 values"));
  EXPECT_THAT(error("3 Zrotation", "3 Wrotation"), AllOf(HasSubstr("a.bvh:9:"), HasSubstr("Wrotation")));
  EXPECT_THAT(error("0.5", "0"), HasSubstr("a.bvh:18: the frame time"));
  EXPECT_THAT(error("0.5", "1e9"), HasSubstr("a.bvh:18: the motion is beyond the limit"));
}

TEST_F(BvhReader, EveryTruncationIsAnError) { expectTruncationsFail("a.bvh", kArm, kArm.size() - 2); }

TEST_F(BvhReader, EveryWayToWriteANumberGivesTheNearestFloat) {
  std::vector<std::string> numbers{"0",       "-0.0", "7.", "-.5", "+2", "1e-3", "0.100000001490116119",
                                   "16777217"};
  Random random(1);
  while (numbers.size() < 2000) {
    std::string digits = std::to_string(random.next()).substr(0, 1 + random.below(17));
    digits.insert(random.below(std::min<std::size_t>(digits.size(), 8) + 1), ".");
    numbers.push_back((numbers.size() % 2 == 0 ? "-" : "") + digits);
  }
  const Model model =
      read("a.bvh", "HIERARCHY ROOT a { CHANNELS 1 Xscale } MOTION Frames: 2000 Frame Time: 0.1\n" +
                        joined(numbers, "\n"));
  const std::vector<Vec3>& scales = model.clips.at(0).tracks.at(0).scale.values;
  ASSERT_EQ(scales.size(), numbers.size());
  for (std::size_t i = 0; i < numbers.size(); ++i)
    EXPECT_EQ(scales[i].x, static_cast<float>(std::stod(numbers[i]))) << numbers[i];
}

}  // namespace
}  // namespace gestura::impl
