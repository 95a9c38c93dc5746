#include "body/mannequin/mannequin.hpp"
#include "capture/figures.hpp"
#include "capture/projection.hpp"
#include "core/text.hpp"
#include "formats/device/read_device.hpp"
#include "formats/file.hpp"
#include "formats/model/read_model.hpp"
#include "formats/recording/read_recording.hpp"
#include "support/files.hpp"

namespace gestura::impl {
namespace {
using namespace test;

TEST(RealRecordings, KeepTheTrackersArmsAndStayCalm) {
  REQUIRE_CORPUS();
  const std::array characters{makeAvatar(mannequinSkeleton()),
                              makeAvatar(readModel(corpus() / "rigs/crimsom_vrm0.vrm"))};
  int solved = 0;
  for (const auto& file : filesIn(corpus() / "trackers", {".csv", ".json", ".jsonl", ".arff"})) {
    if (file.stem() == "azure_orientations") continue;
    SCOPED_TRACE(file);
    std::string device = file.parent_path().parent_path().filename().string();
    std::ranges::replace(device, '_', '-');
    Recording recording = readRecording(file, {readDevice(device)});
    const SolvedBody body = solveRecording(recording).front();
    EXPECT_EQ(body.calibration.method, CalibrationMethod::Automatic) << "none holds a T for a second";
    if (file.stem() == "intel_one_by_one_first36s") {
      // The room is empty until frame 67, so the tracker's arms there are no measure.
      for (std::size_t i = 0; i < 67; ++i) recording.frames[i].state = SkeletonTracking::NotTracked;
    }
    for (const Avatar& character : characters) {
      const Frames frames = onCharacter(body.motion, character);
      const ArmError error = armError(recording, frames);
      for (const Spread& spread : {error.inRoom, error.onTorso}) {
        EXPECT_LT(spread.median, device == "mediapipe" ? 3.5 : 2);
        EXPECT_LT(spread.p95, device == "mediapipe" ? 15 : 10);
      }
      const Steps steps = largestSteps(frames, character.rig.body());
      EXPECT_LT(steps.swingDegrees, 20);
      EXPECT_LT(steps.twistDegrees, 45);
      EXPECT_LT(steps.stretch, 1e-4);
      EXPECT_LT(steps.sinking, 0.005);
    }
    ++solved;
  }
  EXPECT_GE(solved, 21);
}

class ProjectedClip : public testing::TestWithParam<std::string> {};

TEST_P(ProjectedClip, ComesBackOnItsOwnSkeleton) {
  REQUIRE_CORPUS();
  const Avatar avatar = makeAvatar(readModel(corpus() / "bvh" / (GetParam() + ".bvh")));
  HumanMotion clip = readMotion(avatar, avatar.model.clips[0], 60);
  // All but the walk begin with a frame in a T-pose.
  const HumanPose stance =
      GetParam() == "pymo_walk" ? avatar.rig.read(avatar.model.skeleton.restPose()) : poseOf(clip.frames[0]);
  clip.frames.erase(clip.frames.begin(), clip.frames.begin() + 3);
  const HumanMotion truth = afterStance(stance, 1.5F, clip);
  std::uint64_t seed = 0;
  for (const std::string name :
       {"kinect-v1", "kinect-v2", "azure-kinect", "openni", "openni-15", "mediapipe"}) {
    for (const bool bare : {false, true}) {
      SCOPED_TRACE(name + (bare ? ", positions alone" : ""));
      const Device device = readDevice(name);
      const Shot shot{.pitchDegrees = bare ? -20.0F : 24.8F,
                      .rollDegrees = 3,
                      .states = !bare,
                      .orientations = !bare,
                      .floorPlane = !bare && name.starts_with("kinect"),
                      .seed = ++seed};
      const std::vector<SolvedBody> bodies = solveRecording(project(truth, device, shot));
      ASSERT_EQ(bodies.size(), 1U);
      const Calibration& calibration = bodies[0].calibration;
      const TruthError error = truthError(truth, onCharacter(bodies[0].motion, avatar), device.hipCentred);
      EXPECT_EQ(calibration.method, CalibrationMethod::TStance);
      EXPECT_LT(calibration.time, 1.5);
      EXPECT_NEAR(calibration.tiltDegrees, tiltDegrees(shot), 2);
      EXPECT_TRUE(device.hipCentred || std::abs(calibration.sensorHeight - shot.height) < 0.03F)
          << calibration.sensorHeight;
      // The aims are 1.5 cm and 1 cm. The wider bounds hold the misses that docs/capture.md lists.
      const bool strides = GetParam() == "pymo_walk" || GetParam() == "cmu_05_20_daz";
      const bool slips = (GetParam() == "cmu_01_01" && name == "kinect-v2" && bare) ||
                         (GetParam() == "cmu_05_20_motionbuilder" && device.hipCentred && !bare);
      EXPECT_LT(error.joints, device.hipCentred ? 0.03 : strides ? 0.019 : 0.015);
      EXPECT_TRUE(device.jointWith(kThumbPoint) < 0 || error.palmDegrees < 20) << error.palmDegrees;
      EXPECT_LT(error.slide, slips ? 0.055 : 0.01);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Bvh, ProjectedClip,
                         testing::Values("cmu_01_01", "cmu_05_20_motionbuilder", "cmu_05_20_daz", "pymo_walk",
                                         "smartbody_adil_gesture1"));

std::vector<std::vector<Vec3>> readTriples(const std::string& name) {
  const std::string text = readFile(corpus() / "trackers/kinect_v2/uiprmd_vicon_pairs" / (name + ".txt"));
  std::vector<std::vector<Vec3>> rows;
  for (const std::string_view line : split(text, "\r\n")) {
    const std::vector<std::string_view> cells = split(line, ", ");
    std::vector<Vec3>& row = rows.emplace_back(cells.size() / 3);
    for (std::size_t i = 0; i < cells.size(); ++i)
      row[i / 3][static_cast<int>(i % 3)] = static_cast<float>(parseNumber(cells[i]).value());
  }
  return rows;
}

/// UI-PRMD stores a solved hierarchy. Its joints are taken back to a Kinect v2's, which has no hands in it.
Recording readSolvedKinect(const std::string& take) {
  constexpr std::array kParents{-1, 0, 1, 2, 3, 4, 2, 6, 7, 8, 2, 10, 11, 12, 0, 14, 15, 16, 0, 18, 19, 20};
  constexpr std::array kKinect{0, 1, 20, 2, 3, -1, -1, 4, 5, 6, -1, 8, 9, 10, 12, 13, 14, 15, 16, 17, 18, 19};
  const auto offsets = readTriples(take + "_kinect_positions");
  const auto angles = readTriples(take + "_kinect_angles");
  Recording recording{take, readDevice("kinect-v2")};
  for (std::size_t row = 0; row < offsets.size(); ++row) {
    BodyFrame& frame = recording.frames.emplace_back(BodyFrame{.time = static_cast<double>(row) / 30});
    frame.joints.resize(25);
    std::array<BoneFrame, kParents.size()> world;
    for (std::size_t j = 0; j < world.size(); ++j) {
      const BoneFrame parent = j == 0 ? BoneFrame{} : world[kParents[j]];
      const Vec3 turn = angles[row][j] * kDegree;
      world[j] = {parent.toWorld(offsets[row][j] / 100.0F), parent.rotation * glm::angleAxis(turn.z, kZ) *
                                                                glm::angleAxis(turn.y, kY) *
                                                                glm::angleAxis(turn.x, kX)};
      if (kKinect[j] >= 0)
        frame.joints[kKinect[j]] = {world[j].position * Vec3(-1, 1, -1), {}, JointTracking::Tracked};
    }
  }
  return recording;
}

TEST(ViconPairs, ArmElevationIsAsNearAsTheTrackersOwn) {
  REQUIRE_CORPUS();
  const Avatar mannequin = makeAvatar(mannequinSkeleton());
  for (const auto& [take, lead] :
       {std::pair("m07_s02_e02", 0.03), {"m07_s04_e02", -0.08}, {"m10_s02_e02", 0.01}}) {
    const Recording recording = readSolvedKinect(take);
    const Frames frames = onCharacter(solveRecording(recording)[0].motion, mannequin);
    const auto vicon = readTriples(std::string(take) + "_vicon_positions");
    Vec2 squares(0);
    float count = 0;
    for (std::size_t i = 0; i < recording.frames.size(); ++i) {
      const long row = std::lround((recording.frames[i].time + lead) * 100);
      if (row < 0 || row >= std::ssize(vicon)) continue;
      const std::vector<Vec3>& markers = vicon[row];
      if (markers[16] == Vec3(0) || markers[20] == Vec3(0) || markers[21] == Vec3(0)) continue;
      const float truth = angleBetween((markers[20] + markers[21]) / 2.0F - markers[16], -kZ);
      const std::vector<JointSample>& joints = recording.frames[i].joints;
      const Vec2 error =
          Vec2(angleBetween(joints[10].position - joints[8].position, -kY),
               angleBetween(frames[2 * i][kRightHand].position - frames[2 * i][kRightUpperArm].position,
                            -kY)) -
          truth;
      squares += error * error;
      ++count;
    }
    const Vec2 degrees = glm::sqrt(squares / count) / kDegree;
    EXPECT_NEAR(degrees[0], 5.8, 0.4) << take << ": the tracker's own, as published with the data";
    EXPECT_LE(degrees[1], degrees[0]) << take;
  }
}

}  // namespace
}  // namespace gestura::impl
