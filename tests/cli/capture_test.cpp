#include <nlohmann/json.hpp>

#include "api/positions.hpp"
#include "cli/shell.hpp"

namespace gestura {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class CaptureCommand : public test::ShellTest {
 protected:
  CaptureCommand() {
    std::string one;
    std::string two;
    for (int frame = 0; frame < 60; ++frame) {
      one += row(frame, 1, 0, true);
      two += row(frame, 1, 0, true) + (frame < 45 ? row(frame, 2, 1.2, false) : "");
    }
    scratch.write("one.csv", one);
    scratch.write("two.csv", two);
  }

  /// NiTE 2's joints in millimetres, of a person who faces the sensor and holds one hand up.
  static std::string row(int frame, int id, double x, bool rightHand) {
    const double up = rightHand ? 1 : -1;
    std::string text = std::to_string(40 * frame) + "," + std::to_string(id);
    using Point = std::array<double, 2>;
    for (const auto& [across, height] : {Point{0, 0.7},
                                         {0, 0.5},
                                         {-0.17, 0.5},
                                         {0.17, 0.5},
                                         {-0.25, 0.5 - 0.26 * up},
                                         {0.25, 0.5 + 0.26 * up},
                                         {-0.27, 0.5 - 0.52 * up},
                                         {0.27, 0.5 + 0.52 * up},
                                         {0, 0.25},
                                         {-0.09, 0},
                                         {0.09, 0},
                                         {-0.1, -0.42},
                                         {0.1, -0.42},
                                         {-0.1, -0.84},
                                         {0.1, -0.84}}) {
      for (const double metres : {x + across, height, 2.5}) text += "," + std::to_string(1000 * metres);
    }
    return text + "\n";
  }

  int capture(const std::string& arguments) { return shell("gestura capture " + arguments); }

  /// How far the right hand ends above the left.
  double rightAboveLeft(const std::string& arguments) {
    EXPECT_EQ(capture(arguments + " -o out.csv"), 0) << err;
    const test::Positions positions(scratch.read("out.csv"));
    return positions["rightHand"][30][1] - positions["leftHand"][30][1];
  }
};

TEST_F(CaptureCommand, SolvesATableAndSaysThatItCalibratedEvenWhenStrict) {
  EXPECT_GT(rightAboveLeft("one.csv --device openni --strict --fps 25 --report report.json"), 0.7);
  EXPECT_THAT(err, AllOf(HasSubstr("note: one.csv"), HasSubstr("automatically")));
  EXPECT_EQ(test::Positions(scratch.read("out.csv"))["hips"].size(), 60U);
  const auto report = nlohmann::json::parse(scratch.read("report.json"));
  EXPECT_EQ(report.at("device"), "openni");
  EXPECT_EQ(report.at("frames"), 60);
  EXPECT_EQ(report.at("bodies"), 1);
  EXPECT_EQ(report.at("calibration").at("method"), "automatic");
}

TEST_F(CaptureCommand, MirrorsAndTakesAFloorOffset) {
  EXPECT_LT(rightAboveLeft("one.csv --mirror --floor-offset 0.95 --report report.json"), -0.7);
  EXPECT_NEAR(nlohmann::json::parse(scratch.read("report.json")).at("calibration").at("sensorHeight"), 0.95,
              1e-3);
}

TEST_F(CaptureCommand, ChoosesAmongBodies) {
  EXPECT_GT(rightAboveLeft("two.csv"), 0.7);
  EXPECT_THAT(err, HasSubstr("2 people were seen"));
  EXPECT_LT(rightAboveLeft("two.csv --body 1"), -0.7);
  EXPECT_EQ(capture("two.csv --body 2 -o none.glb"), 1);
  EXPECT_THAT(err, HasSubstr("choose from 0 to 1"));
}

TEST_F(CaptureCommand, ATakeSolvesLikeItsSource) {
  ASSERT_EQ(capture("two.csv -o take.jsonl -o direct.csv"), 0) << err;
  ASSERT_EQ(capture("take.jsonl -o again.csv"), 0) << err;
  EXPECT_TRUE(scratch.read("direct.csv") == scratch.read("again.csv"));
}

TEST_F(CaptureCommand, TellsBadUsageFromBadInput) {
  for (const char* options :
       {"-o one.csv", "-o out.xyz", "-o out.glb --device kinect-v3", "-o out.glb --units feet",
        "-o out.glb --columns x,y", "-o out.jsonl --report out.jsonl"}) {
    EXPECT_EQ(capture(std::string("one.csv ") + options), 2) << options;
  }
  for (const char* arguments :
       {"missing.csv", "one.csv --device missing.json", "one.csv --device azure-kinect"})
    EXPECT_EQ(capture(std::string(arguments) + " -o out.glb"), 1) << arguments;
  EXPECT_FALSE(std::filesystem::exists(scratch.path("out.glb")));
}

}  // namespace
}  // namespace gestura
