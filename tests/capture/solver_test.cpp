#include "body/mannequin/mannequin.hpp"
#include "capture/figures.hpp"
#include "capture/projection.hpp"
#include "formats/device/read_device.hpp"
#include "support/files.hpp"

namespace gestura::impl {
namespace {
using namespace test;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::size_t kDeepestSquat = 300;
const Shot kClean{.noise = 0.3F, .dropouts = 0};

Frames onMannequin(const SolvedBody& body) {
  static const Avatar kMannequin = makeAvatar(mannequinSkeleton());
  return onCharacter(body.motion, kMannequin);
}

Frames solved(const Recording& recording, const SolveOptions& options = {}) {
  return onMannequin(solveRecording(recording, options).front());
}

Recording kinect(const HumanMotion& motion, const Shot& shot = kClean) {
  return project(motion, readDevice("kinect-v2"), shot);
}

void expectCalm(const Frames& frames) {
  const Steps steps = largestSteps(frames, standardBody());
  EXPECT_LT(steps.swingDegrees, 20);
  EXPECT_LT(steps.twistDegrees, 45);
  EXPECT_LT(steps.stretch, 1e-4);
  EXPECT_LT(steps.sinking, 0.002);
}

/// Z is up and the axes are left-handed. There is no pelvis or spine, and the feet are the roots.
constexpr std::string_view kInvented =
    R"({"version": 1, "name": "stilts", "axes": ["left", "forward", "up"], "joints": [
  {"name": "b3", "parent": "b2", "role": "rightWrist", "turnsWith": "rightHand", "axes": ["up", "left", "forward"]},
  {"name": "a3", "parent": "a2", "role": "leftWrist", "turnsWith": "leftHand", "axes": ["up", "left", "forward"]},
  {"name": "b2", "parent": "b1", "role": "rightElbow"}, {"name": "a2", "parent": "a1", "role": "leftElbow"},
  {"name": "antenna", "parent": "a1"},
  {"name": "b1", "parent": "d1", "role": "rightShoulder"}, {"name": "a1", "parent": "c1", "role": "leftShoulder"},
  {"name": "c1", "parent": "c2", "role": "leftHip"}, {"name": "d1", "parent": "d2", "role": "rightHip"},
  {"name": "c2", "parent": "c3", "role": "leftKnee"}, {"name": "d2", "parent": "d3", "role": "rightKnee"},
  {"name": "c3", "role": "leftAnkle"}, {"name": "d3", "role": "rightAnkle"}]})";

TEST(Devices, HaveTheirMakersJoints) {
  for (const auto& [name, count] : {std::pair("kinect-v1", 20U),
                                    {"kinect-v2", 25},
                                    {"azure-kinect", 32},
                                    {"openni", 24},
                                    {"OpenNI-15", 15},
                                    {"nite2", 15},
                                    {"mediapipe", 33}})
    EXPECT_EQ(readDevice(name).joints.size(), count) << name;
  EXPECT_EQ(readDevice("kinect-v2").joints[2].parent, 20);
  EXPECT_EQ(readDevice("azure-kinect").jointNamed("SPINE_NAVEL"), 1);
  const Device subset = readDevice("openni-15");
  EXPECT_EQ(subset.jointWith(kWristPoint), 5);
  EXPECT_EQ(subset.joints[5].parent, 4);
}

TEST(Devices, BadProfilesAreExplained) {
  const auto changed = [](const std::string& from, const std::string& to) {
    std::string text(kInvented);
    return errorOf([&] { parseDevice(text.replace(text.find(from), from.size(), to), "my.json"); });
  };
  EXPECT_THAT(changed("\"version\": 1", "\"version\": 2"), HasSubstr("update Gestura"));
  EXPECT_THAT(changed("\"forward\"", "\"right\""),
              HasSubstr("my.json: axes: must be three directions at right angles"));
  EXPECT_THAT(changed("\"leftElbow\"", "\"rightElbow\""), HasSubstr("already has the role rightElbow"));
  EXPECT_THAT(changed(", \"role\": \"leftElbow\"", ""), HasSubstr("no joint has the role leftElbow"));
  EXPECT_THAT(changed("\"parent\": \"c3\"", "\"parent\": \"a3\""), HasSubstr("its own ancestor"));
  EXPECT_THAT(changed("\"parent\": \"c3\"", "\"parent\": \"zz\""), HasSubstr("there is no joint \"zz\""));
  EXPECT_THAT(changed("antenna", "A-2"), HasSubstr("named twice"));
  EXPECT_THAT(changed("[\"up\"", "[\"down\""), HasSubstr("handedness"));
  EXPECT_THAT(errorOf([] { readDevice("kinect"); }), HasSubstr("kinect-v1, kinect-v2"));
}

TEST(Solver, EveryDeviceGivesTheRoutineBack) {
  const Scratch scratch;
  std::vector<std::string> names = builtinDeviceNames();
  names.push_back(scratch.write("stilts.json", kInvented).string());
  const HumanMotion truth = routine();
  for (const std::string& name : names) {
    SCOPED_TRACE(name);
    const Device device = readDevice(name);
    if (name == "arkit" || name == "openxr") continue;  // They have no legs.
    const Shot shot{.pitchDegrees = 24, .rollDegrees = -5, .yawDegrees = 30};
    const SolvedBody body = solveRecording(project(truth, device, shot)).front();
    EXPECT_EQ(body.calibration.method, CalibrationMethod::TStance);
    EXPECT_LT(body.calibration.time, 1.5);
    EXPECT_NEAR(body.calibration.tiltDegrees, tiltDegrees(shot), 2);
    EXPECT_NEAR(body.calibration.sensorHeight, device.hipCentred ? 0.91 : shot.height, 0.03);
    const Frames frames = onMannequin(body);
    const TruthError error = truthError(truth, frames, false);
    EXPECT_LT(error.joints, device.hipCentred ? 0.03 : 0.015);
    EXPECT_LT(error.slide, 0.01);
    EXPECT_TRUE((device.jointWith(kThumbPoint) < 0 && device.name != "stilts") || error.palmDegrees < 15)
        << error.palmDegrees;
    EXPECT_NEAR(frames[kDeepestSquat][kHips].position.y, 0.66, 0.03);
    EXPECT_LT(angleBetween(frames[30][kHips].rotation * kZ, kZ), 6 * kDegree)
        << "the stance fixes the facing";
    expectCalm(frames);
  }
}

TEST(Solver, ArmsThatPassThroughATAreNoStance) {
  for (const float pause : {0.0F, 0.5F}) {
    const float speed = pause > 0 ? 1.5F : 0.25F;
    const HumanMotion motion = acted(6, [&](float time, HumanPose& pose) {
      const float lift =
          std::min(speed * time - 0.7F, 0.0F) + std::clamp(speed * (time - pause) - 0.7F, 0.0F, 1.0F);
      for (const Side side : kSides) aimArm(side, {1, lift, 0}, {1, lift, 0}, pose);
    });
    const Calibration calibration = solveRecording(kinect(motion))[0].calibration;
    EXPECT_EQ(calibration.method, CalibrationMethod::Automatic) << speed;
    EXPECT_NEAR(calibration.tiltDegrees, 12, 2);
  }
}

TEST(Solver, TheFloorIsTheOffsetElseThePlaneElseTheFeet) {
  Recording recording = kinect(routine(), {.floorPlane = true});
  for (BodyFrame& frame : recording.frames) frame.floorPlane.w += frame.floorPlane.w > 0 ? 0.3F : 0;
  const SolvedBody byPlane = solveRecording(recording)[0];
  EXPECT_NEAR(byPlane.calibration.sensorHeight, 1.4, 1e-4);
  EXPECT_GT(onMannequin(byPlane)[0][kLeftFoot].position.y, 0.3);
  EXPECT_NEAR(solved(recording, {.floorOffset = 1.1F})[0][kLeftFoot].position.y, 0.08, 0.01);
  for (BodyFrame& frame : recording.frames) frame.floorPlane = Vec4(0);
  EXPECT_NEAR(solveRecording(recording)[0].calibration.sensorHeight, 1.1, 0.02);
}

TEST(Solver, TheMirrorSwapsSides) {
  const HumanMotion truth = routine();
  const TruthError error = truthError(mirrored(truth), solved(kinect(truth), {.mirror = true}), false);
  EXPECT_LT(error.joints, 0.01);
  EXPECT_LT(error.palmDegrees, 8);
}

TEST(Solver, FilesAreFilteredWithoutLagAtAnyRate) {
  const HumanMotion truth = routine();
  const Frames frames = solved(kinect(truth, {}), {.fps = 120});
  ASSERT_EQ(frames.size(), 2 * truth.frames.size() - 1);
  const auto error = [&](int late) {
    float sum = 0;
    for (int i = 160; i < 215; ++i)
      sum += glm::distance(frames[2 * i + late][kRightHand].position, truth.frames[i][kRightHand].position);
    return sum;
  };
  EXPECT_LT(error(0), std::min(error(-2), error(2)));
}

HumanMotion turningPalms() {
  return acted(5, [](float time, HumanPose& pose) {
    for (const Side side : kSides) {
      aimArm(side, {0.3F, -1, 0}, {0.2F, 0, 1}, pose);
      pose.rotation[onSide(side, kLeftHand)] = glm::angleAxis(1.1F * std::sin(2 * time), kX);
    }
  });
}

TEST(Solver, PalmsComeFromOrientationsOrPointsAndSurviveFlips) {
  const HumanMotion truth = turningPalms();
  const auto error = [&](const std::function<void(std::size_t, std::vector<JointSample>&)>& spoil) {
    Recording recording = kinect(truth, {.dropouts = 0});
    for (std::size_t i = 0; i < recording.frames.size(); ++i) spoil(i, recording.frames[i].joints);
    const Frames frames = solved(recording);
    EXPECT_LT(largestSteps(frames, standardBody()).twistDegrees, 10);
    return truthError(truth, frames, false).palmDegrees;
  };
  const auto roll = [](std::vector<JointSample>& joints, float angle) {
    for (const int wrist : {6, 10})
      joints[wrist].orientation = joints[wrist].orientation.value() * glm::angleAxis(angle, kY);
  };
  EXPECT_LT(
      error([](std::size_t, auto& joints) { joints[6].orientation = joints[10].orientation = std::nullopt; }),
      10);
  EXPECT_LT(error([&](std::size_t, auto& joints) { roll(joints, kPi / 2); }), 15) << "another convention";
  EXPECT_LT(error([&](std::size_t i, auto& joints) {
              joints[22].state = joints[24].state = JointTracking::NotTracked;
              if (i % 25 > 21) roll(joints, kPi);
            }),
            10)
      << "flips, and no thumbs";
}

TEST(Solver, UntrackedFingersRelax) {
  const HumanPose pose = poseOf(solved(kinect(routine()))[0]);
  EXPECT_NEAR(angleBetween(pose.rotation[kRightMiddleIntermediate], kNoRotation) / kDegree, 29, 1);
}

TEST(Solver, FrontBackFlipsAreUndone) {
  const HumanMotion truth = routine();
  Recording recording = kinect(truth);
  for (std::size_t i = 0; i < recording.frames.size(); ++i) {
    if (i >= 3 && i != 50 && (i < 80 || i > 110)) continue;
    for (const auto& [left, right] : {std::pair(4, 8),
                                      {5, 9},
                                      {6, 10},
                                      {7, 11},
                                      {12, 16},
                                      {13, 17},
                                      {14, 18},
                                      {15, 19},
                                      {21, 23},
                                      {22, 24}})
      std::swap(recording.frames[i].joints[left], recording.frames[i].joints[right]);
  }
  EXPECT_LT(truthError(truth, solved(recording), false).joints, 0.012);
}

TEST(Solver, GapsAndRubbishGiveCalmMotion) {
  Recording recording = kinect(routine());
  std::vector<BodyFrame>& frames = recording.frames;
  for (std::size_t i = 0; i < 5; ++i) frames[i].joints.assign(25, {Vec3(0), {}, JointTracking::Tracked});
  frames[60].joints[9].position.x = std::nanf("");
  frames[62].joints[5].position = frames[62].joints[4].position;
  frames[64].joints[10].position.y += 0.4F;
  frames[66].time = frames[65].time;
  frames[68] = {.time = frames[68].time, .id = frames[68].id, .state = SkeletonTracking::PositionOnly};
  frames.erase(frames.begin() + 95, frames.begin() + 150);
  for (std::size_t i = 95; i < frames.size(); ++i) frames[i].time += 17;
  const std::vector<SolvedBody> bodies = solveRecording(recording);
  ASSERT_EQ(bodies.size(), 1U);
  const Frames motion = onMannequin(bodies[0]);
  expectCalm(motion);
  EXPECT_LT(largestSteps(motion, standardBody()).swingDegrees, 15);
  EXPECT_EQ(motion.size(), 23.5 * 60 + 1);
  EXPECT_LT(glm::distance(motion[300][kRightHand].position, motion[1100][kRightHand].position), 0.01)
      << "it waits";

  frames.resize(6);
  EXPECT_EQ(solved(recording).size(), 11U) << "one sighting is enough";
  frames.resize(5);
  EXPECT_THAT(errorOf([&] { solveRecording(recording); }), HasSubstr("no frame holds a tracked body"));
  frames[4].joints.pop_back();
  EXPECT_THAT(errorOf([&] { solveRecording(recording); }), HasSubstr("frame 5 has 24 joints"));
}

TEST(Solver, UnseenLegsStandAndAMissingArmHangs) {
  Recording recording = kinect(turningPalms());
  for (std::size_t i = 0; i < recording.frames.size(); ++i) {
    std::vector<JointSample>& joints = recording.frames[i].joints;
    for (const int joint : {13, 14, 15, 17, 18, 19}) {
      joints[joint].state = JointTracking::Inferred;
      joints[joint].position += 0.3F * glm::sin(Vec3(1, 2, 3) * static_cast<float>(i + joint));
    }
    if (i > 50) joints[5].state = joints[6].state = JointTracking::NotTracked;
  }
  const Frames frames = solved(recording);
  expectCalm(frames);
  for (const BoneFrames& frame : frames) {
    ASSERT_LT(glm::distance(frame[kLeftFoot].position, frames[0][kLeftFoot].position), 0.002);
    ASSERT_NEAR(frame[kLeftFoot].position.y, 0.08, 0.002);
    ASSERT_NEAR(frame[kHips].position.y, 0.96, 0.02);
  }
  EXPECT_GT(frames[60][kLeftHand].position.y, 1.1);
  EXPECT_LT(frames.back()[kLeftHand].position.y, 0.92);
}

TEST(Solver, WarnsOfMorePeopleThanItSolves) {
  const Recording one = kinect(routine());
  Recording parade{"", one.device};
  for (int person = 0; person < 300; ++person) {
    BodyFrame& frame = parade.frames.emplace_back(one.frames[0]);
    frame.id = person + 1;
    frame.time = 0.001 * std::floor(person / 60.0);
    for (JointSample& joint : frame.joints) joint.position.x += 3.0F * person;
  }
  std::vector<std::string> warnings;
  solveRecording(parade, {.onWarning = [&](std::string_view warning) { warnings.emplace_back(warning); }});
  EXPECT_THAT(warnings, ElementsAre(testing::HasSubstr("only the first 256 people")));
}

TEST(Solver, PeopleAreKeptAcrossChangesOfId) {
  const HumanMotion truth = routine();
  const Recording waver = kinect(truth);
  const Recording other = kinect(turningPalms());
  Recording both{"", waver.device};
  for (std::size_t i = 0; i < waver.frames.size(); ++i) {
    // The ids swap, and later the waver is lost for a moment and given a new one.
    if (i < 120 || i > 128)
      both.frames.emplace_back(waver.frames[i]).id = i < 60 ? 1 : i < 120 ? 2 : 72057594037944739;
    if (i >= other.frames.size()) continue;
    both.frames.emplace_back(other.frames[i]).id = i < 60 ? 2 : 1;
    for (JointSample& joint : both.frames.back().joints) joint.position.x += 1;
  }
  const std::vector<SolvedBody> bodies = solveRecording(both);
  ASSERT_EQ(bodies.size(), 2U);
  EXPECT_THAT(bodies[0].ids, ElementsAre(1, 2, 72057594037944739));
  EXPECT_THAT(bodies[1].ids, ElementsAre(2, 1));
  EXPECT_LT(truthError(truth, onMannequin(bodies[0]), false).joints, 0.012);
  EXPECT_EQ(bodies[1].motion.frames.size(), truth.frames.size());
}

}  // namespace
}  // namespace gestura::impl
