#include "api/allocations.hpp"
#include "capture/live_studio.hpp"
#include "capture/projection.hpp"
#include "formats/device/read_device.hpp"
#include "formats/recording/read_recording.hpp"
#include "support/files.hpp"

namespace gestura {
namespace {
using namespace test;
using impl::BoneFrames;
using testing::HasSubstr;

std::vector<JointsState> kinect(const impl::HumanMotion& motion, const Shot& shot = {}) {
  return statesOf(project(motion, impl::readDevice("kinect-v2"), shot));
}

impl::HumanMotion standing(float seconds) {
  return acted(seconds, [](float, impl::HumanPose&) {});
}

float apart(const BoneFrames& a, const BoneFrames& b, impl::Bone bone) {
  return glm::distance(a[bone].position, b[bone].position);
}

TEST(LiveCapture, FollowsAPerformerAfterATStance) {
  const impl::HumanMotion truth = routine();
  for (const std::string& name : Device::builtinNames()) {
    SCOPED_TRACE(name);
    if (impl::readDevice(name).jointWith(impl::kHipPoint) < 0) continue;
    Studio studio({}, name);
    EXPECT_EQ(studio.capture.calibrationState(), CalibrationState::Detecting);
    const Frames frames = studio.run(statesOf(project(truth, impl::readDevice(name))), 6.5);
    ASSERT_EQ(studio.capture.calibrationState(), CalibrationState::Calibrated);
    const Calibration calibration = studio.capture.calibration().value();
    EXPECT_EQ(calibration.method, CalibrationMethod::TStance);
    EXPECT_LT(calibration.time, 1.5);
    EXPECT_NEAR(calibration.tiltDegrees, 12, 2);
    EXPECT_NEAR(calibration.sensorHeight, name == "mediapipe" ? 0.91 : 1.1, 0.03);

    constexpr int kSettled = 110;
    constexpr int kDelay = 5;
    impl::HumanMotion shown = truth;
    shown.frames.assign(truth.frames.begin() + kSettled - kDelay, truth.frames.end() - kDelay);
    const TruthError error = truthError(shown, {frames.begin() + kSettled, frames.end()}, false);
    EXPECT_LT(error.joints, name == "mediapipe" ? 0.04 : 0.02);
    EXPECT_LT(error.slide, 0.01);
  }
}

TEST(LiveCapture, CalibratesWithTheFirstFrameIfToldBeforeIt) {
  Studio studio;
  studio.capture.setCalibrationState(CalibrationState::Calibrated);
  studio.run(kinect(standing(0.1F)), 0.1);
  EXPECT_EQ(studio.capture.calibrationState(), CalibrationState::Calibrated);
}

TEST(LiveCapture, CalibrationStatesAreSetAndRead) {
  Studio studio;
  Capture& capture = studio.capture;
  studio.run(kinect(standing(2.5F)), 2.5);
  EXPECT_EQ(capture.calibrationState(), CalibrationState::Detecting);
  EXPECT_FALSE(capture.calibration());
  capture.setCalibrationState(CalibrationState::None);
  studio.run(kinect(routine()), 4);
  EXPECT_EQ(capture.calibrationState(), CalibrationState::None);

  capture.setCalibrationState(CalibrationState::Detecting);
  studio.run(kinect(standing(3.5F)), 3.5);
  EXPECT_EQ(capture.calibration().value().method, CalibrationMethod::Automatic);
  studio.run(kinect(routine()), 1.5);
  EXPECT_EQ(capture.calibration().value().method, CalibrationMethod::TStance)
      << "a later stance improves on it";
  capture.setSensorFloorOffset(1.6);
  EXPECT_GT(studio.run(kinect(standing(1)), 1).back()[impl::kLeftFoot].position.y, 0.4);
  EXPECT_NEAR(capture.calibration().value().sensorHeight, 1.6, 1e-6);

  capture.setCalibrationState(CalibrationState::None);
  capture.setCalibrationState(CalibrationState::Calibrated);
  studio.run(kinect(standing(0.1F)), 0.1);
  EXPECT_EQ(capture.calibrationState(), CalibrationState::Calibrated);
}

TEST(LiveCapture, FiltersJitterAtRest) {
  const Frames frames = Studio().run(kinect(standing(6), {.dropouts = 0}), 6);
  float path = 0;
  for (std::size_t i = 240; i < 360; ++i) path += apart(frames[i], frames[i + 1], impl::kLeftHand);
  EXPECT_LT(path / 60, 0.0045) << "the tracker's wrist jumps 9 mm a frame";
}

TEST(LiveCapture, ThePoseDoesNotDependOnTheStepSize) {
  const std::vector<JointsState> states = kinect(routine(), {.dropouts = 0});
  const Frames coarse = Studio().run(states, 4, 50);
  const Frames fine = Studio().run(states, 4, 150);
  for (std::size_t i = 0; i < coarse.size(); ++i)
    ASSERT_LT(apart(coarse[i], fine[3 * i], impl::kRightHand), 1e-4) << i;
}

TEST(LiveCapture, FadesInAndOut) {
  std::vector<JointsState> states = kinect(routine());
  std::erase_if(states, [](const JointsState& state) {
    return (state.time > 1.4 && state.time < 2.5) || state.time > 3.4;
  });
  Studio studio;
  const Frames frames = studio.run(states, 5.5);
  const Frames idle = Studio().run({}, 5.5);
  EXPECT_EQ(apart(frames[0], idle[0], impl::kLeftHand), 0);
  EXPECT_GT(frames[60][impl::kLeftHand].position.x, 0.7);
  EXPECT_EQ(apart(frames.back(), idle.back(), impl::kRightHand), 0);
  EXPECT_FALSE(studio.capture.bodyId());
  for (std::size_t i = 1; i < frames.size(); ++i)
    ASSERT_LT(apart(frames[i - 1], frames[i], impl::kRightHand), 0.06) << i;
  EXPECT_LT(largestSteps(frames, impl::standardBody()).sinking, 0.002);
}

TEST(LiveCapture, DrivesPartOfTheBody) {
  const BodyParts rightArm{.leftArm = false, .head = false, .torso = false, .legs = false};
  const Frames speaking = Studio(rightArm).run(kinect(routine()), 5);
  EXPECT_GT(apart(speaking[120], speaking[300], impl::kHips), 0.003) << "the speaker keeps the rest";
  const Settings still = Settings().set("speaker", "none");
  const Frames frames = Studio(rightArm, "kinect-v2", {}, repertoire(), still).run(kinect(routine()), 5);
  const Frames idle = Studio({}, "kinect-v2", {}, repertoire(), still).run({}, 5);
  EXPECT_GT(frames[180][impl::kRightHand].position.y, 1.4);
  for (const int frame : {60, 300}) {
    for (const impl::Bone bone : {impl::kHips, impl::kHead, impl::kLeftHand, impl::kLeftFoot})
      EXPECT_LT(apart(frames[frame], idle[frame], bone), 1e-5);
  }
}

TEST(LiveCapture, GesturesLieOnTop) {
  Studio studio;
  studio.character.perform(Script::parse(R"(<gesture lexeme="STOP" mode="LEFT_HAND" stroke="3.2"/>)"));
  const Frames frames = studio.run(kinect(routine()), 6.5);
  const Frames plain = Studio().run(kinect(routine()), 6.5);
  EXPECT_GT(frames[192][impl::kLeftHand].position.y, plain[192][impl::kLeftHand].position.y + 0.25);
  EXPECT_LT(apart(frames[192], plain[192], impl::kRightHand), 0.1) << "only the torso moves it";
  EXPECT_LT(apart(frames.back(), plain.back(), impl::kLeftHand), 1e-4);
  EXPECT_LT(largestSteps(frames, impl::standardBody()).swingDegrees, 20);
}

TEST(LiveCapture, EachCharacterKeepsItsPersonAndNothingIsAllocated) {
  Studio studio;
  Character second(repertoire());
  EXPECT_EQ(studio.capture.attach(second), 1);
  const std::vector<JointsState> waver = kinect(routine(), {.dropouts = 0});
  const std::vector<JointsState> other = kinect(standing(6.5F), {.dropouts = 0});
  for (std::size_t i = 0; i < 100; ++i) {
    std::array bodies{waver[i], other[i]};
    for (TrackedJoint& joint : bodies[1].joints) joint.position[0] += 1;
    bodies[0].id = i < 60 ? 5 : 9;
    bodies[1].id = i < 60 ? 6 : 5;
    if (i % 2 == 1) std::swap(bodies[0], bodies[1]);
    const std::size_t before = allocationCount();
    studio.capture.pass(bodies);
    ASSERT_TRUE(i == 0 || allocationCount() == before) << i;
    studio.character.advance(1.0 / 30);
    second.advance(1.0 / 30);
  }
  EXPECT_EQ(studio.capture.bodyId(0), 9U);
  EXPECT_EQ(studio.capture.bodyId(1), 5U);
  EXPECT_EQ(studio.capture.calibration(0).value().method, CalibrationMethod::TStance);
  EXPECT_GT(bonesOf(studio.character)[impl::kRightHand].position.y, 1.4);
  EXPECT_LT(bonesOf(second)[impl::kRightHand].position.y, 1);
}

TEST(LiveCapture, BadArgumentsAreExplainedAndCharactersMayGoFirst) {
  Capture capture(Device::load("kinect-v2"));
  EXPECT_THAT(errorOf([&] { capture.calibrationState(); }), HasSubstr("no character 0"));
  {
    Character character(repertoire());
    capture.attach(character);
  }
  JointsState state = kinect(standing(0))[0];
  capture.pass(state);
  EXPECT_FALSE(capture.bodyId());
  state.joints.resize(20);
  EXPECT_THAT(errorOf([&] { capture.pass(state); }), HasSubstr("has 20 joints, and kinect-v2 has 25"));
  EXPECT_THAT(errorOf([&] { capture.setSensorFloorOffset(1100); }), HasSubstr("metres"));
}

TEST(LiveCapture, RealRecordingsAreCalm) {
  REQUIRE_CORPUS();
  for (const auto& [device, file] :
       {std::pair("kinect-v1", "kinect_v1/precog/Seq2_9.csv"),
        {"kinect-v2", "kinect_v2/kinectron/recorded_skeleton.json"},
        {"kinect-v2", "kinect_v2/labanotation/joints.csv"},
        {"azure-kinect", "azure_kinect/gymtrainer/bodyweight_squat_side_view.csv"},
        {"openni-15", "openni/poses2012/exp03-user06.arff"},
        {"mediapipe", "mediapipe/from_video/intel_one_by_one_first36s.jsonl"},
        {"mediapipe", "mediapipe/from_video/pose2sim_single_cam02.jsonl"}}) {
    SCOPED_TRACE(file);
    const impl::Recording recording =
        impl::readRecording(corpus() / "trackers" / file, {impl::readDevice(device)});
    const Steps steps = largestSteps(followedLive(recording), impl::standardBody());
    EXPECT_LT(steps.swingDegrees, 20);
    EXPECT_LT(steps.twistDegrees, 45);
    EXPECT_LT(steps.sinking, 0.005);
  }
}

}  // namespace
}  // namespace gestura
