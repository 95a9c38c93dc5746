#include "api/allocations.hpp"
#include "api/footage.hpp"
#include "api/recording_state.hpp"
#include "body/ik/pinch.hpp"
#include "capture/holistic.hpp"
#include "capture/live_studio.hpp"
#include "formats/device/read_device.hpp"
#include "formats/model/read_model.hpp"
#include "gestura/recording.hpp"
#include "support/files.hpp"

namespace gestura::impl {
namespace {
using namespace test;

constexpr HandShot kFaultless{0, 0, 0};

/// Both forearms are held out, and the hands have these shapes.
HumanMotion showing(float seconds, const char* left, const char* right) {
  return acted(seconds, [&](float, HumanPose& pose) {
    for (const Side side : kSides) {
      aimArm(side, {0.3F, -1, 0.2F}, {0.1F, 0.4F, 1}, pose);
      const HandShape shape = handShapeNamed(side == kLeft ? left : right).value();
      for (int i = 0; i < kFingerBoneCount; ++i)
        pose.rotation[fingerBone(side, 0, i)] = asSide(side, fromRotationVector(shape[i]));
    }
  });
}

HandShape shapeIn(const BoneFrames& frames, Side side) {
  return measureArm(standardBody(), frames, side).fingers;
}

/// The most degrees between a joint of that hand and the shape's.
float fromShape(const BoneFrames& frames, Side side, const char* name) {
  float most = 0;
  for (int i = 0; i < kFingerBoneCount; ++i)
    most = std::max(most, glm::distance(shapeIn(frames, side)[i], handShapeNamed(name).value()[i]) / kDegree);
  return most;
}

/// Both ways of solving, at 60 frames a second.
class CapturedFingers : public testing::TestWithParam<bool> {
 protected:
  static Frames solve(const Recording& recording, bool mirror = false,
                      const std::optional<gestura::Rig>& rig = {}) {
    static const gestura::Rig kMannequin = gestura::Rig::mannequin();
    if (!GetParam())
      return onCharacter(solveRecording(recording, {.mirror = mirror})[0].motion,
                         *Access::avatar(rig.value_or(kMannequin)));
    const std::vector<JointsState> states = statesOf(recording);
    const gestura::Repertoire of = rig ? gestura::Repertoire(*rig, {gestura::Pack::builtin()}) : repertoire();
    return Studio({}, recording.device.name, {.mirror = mirror}, of).run(states, states.back().time);
  }
};

TEST_P(CapturedFingers, TakeEveryShapeOnEveryDeviceAndInAMirror) {
  for (const char* device : {"mediapipe", "openxr", "vmc"}) {
    for (const char* shape : {"five", "fist", "point", "claw", "thumb", "call"}) {
      SCOPED_TRACE(std::string(device) + " " + shape);
      const HumanMotion truth = showing(1, shape, "open");
      const Recording recording = projectWithHands(truth, readDevice(device), kFaultless);
      // A noisy device's joints are drawn towards what their neighbours do.
      const float within = recording.device.noise > 0.01F ? 12 : 5;
      for (const bool mirror : {false, true}) {
        const BoneFrames last = solve(recording, mirror).back();
        EXPECT_LT(fromShape(last, mirror ? kRight : kLeft, shape), within);
        EXPECT_LT(fromShape(last, mirror ? kLeft : kRight, "open"), within);
        EXPECT_LT(angleBetween(last[kLeftHand].rotation, truth.frames.back()[kLeftHand].rotation),
                  6 * kDegree);
      }
    }
  }
}

TEST_P(CapturedFingers, ArePutRightWhenTheHandsAreSwapped) {
  Recording recording =
      projectWithHands(showing(2, "fist", "five"), readDevice("mediapipe"), {.dropouts = 0, .swaps = 0});
  const Frames right = solve(recording);
  for (BodyFrame& frame : recording.frames) std::swap(frame.hands[kLeft], frame.hands[kRight]);
  HandErrors errors;
  errors.add(right.back(), solve(recording).back());
  EXPECT_LT(std::max(std::ranges::max(errors.joints), std::ranges::max(errors.palms)), 1);

  // One hand that is reported as both is only itself.
  for (BodyFrame& frame : recording.frames) frame.hands[kLeft] = frame.hands[kRight];
  EXPECT_LT(fromShape(solve(recording).back(), kRight, "relaxed"), 1);
}

TEST_P(CapturedFingers, HoldThroughALapseAndRelaxWhenLost) {
  Recording recording = projectWithHands(showing(4, "fist", "fist"), readDevice("mediapipe"), kFaultless);
  for (BodyFrame& frame : recording.frames) {
    if ((frame.time > 1 && frame.time < 1.25) || frame.time > 2) frame.hands[kLeft].clear();
  }
  const Frames frames = solve(recording);
  EXPECT_LT(fromShape(frames[76], kLeft, "fist"), 8);
  EXPECT_LT(fromShape(frames.back(), kLeft, "relaxed"), 1);
  EXPECT_LT(fromShape(frames.back(), kRight, "fist"), 8);
  for (std::size_t i = 61; i < frames.size(); ++i)
    ASSERT_LT(glm::distance(shapeIn(frames[i], kLeft)[4], shapeIn(frames[i - 1], kLeft)[4]), 5 * kDegree)
        << i;
}

TEST_P(CapturedFingers, KeepWithinTheirLimitsWhateverThePoints) {
  Recording recording =
      projectWithHands(showing(2, "open", "fist"), readDevice("mediapipe"), {.noise = 1, .dropouts = 0});
  Random random(3);
  for (BodyFrame& frame : recording.frames) {
    for (JointSample& joint : frame.hands[kLeft]) joint.position += scatter(random) * 0.03F;
    frame.hands[kRight][random.below(21)].position.x = std::array{NAN, INFINITY, 1e30F}[random.below(3)];
  }
  for (const BoneFrames& frames : solve(recording)) {
    for (const Side side : kSides) {
      for (int joint = 4; joint < kFingerBoneCount; joint += 3) {
        const Vec3 turn = shapeIn(frames, side)[joint] / kDegree;
        ASSERT_THAT(-turn.z, testing::AllOf(testing::Gt(-9), testing::Lt(111)));
        ASSERT_LT(glm::length(Vec2(turn)), 0.1);
      }
    }
  }
}

TEST_P(CapturedFingers, PinchOnEveryRig) {
  REQUIRE_CORPUS();
  const Recording recording =
      projectWithHands(showing(1.5F, "ring", "pinch"), readDevice("mediapipe"), {.dropouts = 0});
  for (const std::filesystem::path& file : filesIn(corpus() / "rigs", {".glb", ".gltf", ".vrm", ".fbx"})) {
    const gestura::Rig rig = gestura::Rig::load(file);
    const Body& body = Access::avatar(rig)->physique->body;
    if (!body.present[kLeftIndexProximal] || !body.present[kLeftThumbProximal]) continue;
    const BoneFrames last = solve(recording, false, rig).back();
    for (const Side side : kSides)
      EXPECT_LT(pinchGaps(body, side, shapeIn(last, side))[0], 0.07) << file.filename() << side;
  }
}

TEST_P(CapturedFingers, FollowRealPeopleThroughNoiseAndDropouts) {
  REQUIRE_CORPUS();
  HandErrors errors;
  for (const std::filesystem::path& file : filesIn(corpus() / "people/gesture", {".vrma"})) {
    const Avatar person = makeAvatar(readModel(file));
    const HumanMotion truth = readMotion(person, person.model.clips[0], 60);
    const Frames frames = solve(projectWithHands(truth, readDevice("mediapipe")));
    // Capture turns the performer to face the audience, and live, it is late.
    const std::size_t delay = GetParam() ? 5 : 0;
    float turn = 0;
    for (std::size_t i = 60; i < frames.size(); ++i) {
      const auto shoulders = [](const BoneFrames& of) {
        return across(of[kLeftUpperArm].position - of[kRightUpperArm].position, kY);
      };
      turn += signedAngle(shoulders(frames[i]), shoulders(truth.frames[i - delay]), kY) /
              static_cast<float>(frames.size() - 60);
    }
    for (std::size_t i = 60; i < frames.size(); i += 2) {
      BoneFrames solved = frames[i];
      for (BoneFrame& frame : solved) frame.rotation = glm::angleAxis(turn, kY) * frame.rotation;
      errors.add(truth.frames[i - delay], solved);
    }
  }
  std::printf("finger joints %.1f, %.1f; palms %.1f, %.1f degrees (median, 95th percentile)\n",
              quantile(errors.joints, 0.5F), quantile(errors.joints, 0.95F), quantile(errors.palms, 0.5F),
              quantile(errors.palms, 0.95F));
  EXPECT_LT(quantile(errors.joints, 0.5F), 10);
  EXPECT_LT(quantile(errors.palms, 0.5F), 15);
}

TEST_P(CapturedFingers, ComeFromAGlovesOrientationsAlone) {
  const HumanMotion truth = showing(1, "point", "claw");
  Recording recording = projectWithHands(truth, readDevice("openxr"), kFaultless);
  for (const Side side : kSides) {
    // OpenXR's joints have -Z along the bone and +Y out of the back of the hand, in a room whose forward is
    // -Z.
    const auto orientation = [&](Bone bone, Vec3 along) {
      const Quat halfTurn = glm::angleAxis(kPi, kY);
      return halfTurn * truth.frames[0][bone].rotation * frameFromXY(glm::cross(kY, -along), kY);
    };
    std::vector<JointSample> glove(26, {.state = JointTracking::Tracked});
    glove[1].orientation = orientation(onSide(side, kLeftHand), kX * outward(side));
    for (int i = 0; i < kFingerBoneCount; ++i) {
      glove[recording.device.hand.jointWith[handPoint(i / 3, i % 3)]].orientation =
          orientation(fingerBone(side, 0, i), asSide(side, i < 3 ? kX + kZ : kX));
    }
    for (BodyFrame& frame : recording.frames) frame.hands[side] = glove;
  }
  const BoneFrames last = solve(recording).back();
  EXPECT_LT(fromShape(last, kLeft, "point"), 8);
  EXPECT_LT(fromShape(last, kRight, "claw"), 8);
}

TEST_P(CapturedFingers, NeedNoMoreOfTheBodyThanAHeadset) {
  const HumanMotion truth = showing(1.5F, "two", "fist");
  Recording recording = projectWithHands(truth, readDevice("openxr"), kFaultless);
  for (BodyFrame& frame : recording.frames) {
    for (int joint = 0; joint < std::ssize(frame.joints); ++joint) {
      if (joint != recording.device.jointWith(kHeadPoint)) frame.joints[joint] = {};
    }
  }
  const BoneFrames last = solve(recording).back();
  EXPECT_LT(fromShape(last, kLeft, "two"), 8);
  for (const Bone bone : {kLeftHand, kRightHand, kLeftLowerArm}) {
    const auto fromHead = [&](const BoneFrames& frames) {
      return frames[bone].position - frames[kHead].position;
    };
    EXPECT_LT(glm::distance(fromHead(last), fromHead(truth.frames.back())),
              bone == kLeftLowerArm ? 0.12 : 0.06)
        << boneName(bone);
  }
}

INSTANTIATE_TEST_SUITE_P(FileAndLive, CapturedFingers, testing::Bool());

/// Seen from the chest up, with a face. The left hand leaves the picture at 5 s, and MediaPipe invents the
/// rest.
Recording atADesk() {
  Recording recording =
      projectWithHands(showing(8, "point", "open"), readDevice("mediapipe"), {.dropouts = 0});
  Random random(5);
  for (BodyFrame& frame : recording.frames) {
    for (std::size_t joint = 23; joint < frame.joints.size(); ++joint) {
      frame.joints[joint].state = JointTracking::Inferred;
      if (joint >= 25) frame.joints[joint].position += scatter(random) * 0.05F + Vec3(0, -0.3F, -0.3F);
    }
    for (const int joint : {13, 14}) frame.joints[joint].state = JointTracking::Inferred;
    if (frame.time > 5) {
      frame.hands[kLeft].clear();
      frame.joints[15].state = JointTracking::Inferred;
    }
    frame.face.points = facePointsOf(recording.device, {});
  }
  return recording;
}

TEST(SeatedCapture, CalibratesByItselfOnTheSpeakersLegsAndRestsAHandThatLeaves) {
  const std::vector<JointsState> states = statesOf(atADesk());
  Studio studio({}, "mediapipe");
  const Frames frames = studio.run(states, 8);
  const Frames alone = Studio({}, "mediapipe").run({}, 8);
  EXPECT_EQ(studio.capture.calibration().value().method, gestura::CalibrationMethod::Automatic);
  EXPECT_LT(studio.capture.calibration().value().time, 3.1);
  for (std::size_t i = 0; i < frames.size(); ++i) {
    for (const Bone bone : {kLeftFoot, kRightFoot})
      ASSERT_LT(glm::distance(frames[i][bone].position, alone[i][bone].position), 0.002) << i;
    ASSERT_NEAR(frames[i][kHips].position.x, alone[i][kHips].position.x, 0.015) << i;
  }
  EXPECT_GT(frames[290][kLeftHand].position.y, 1.15);
  const auto fromChest = [](const BoneFrames& of) { return of[kUpperChest].toLocal(of[kLeftHand].position); };
  EXPECT_LT(glm::distance(fromChest(frames.back()), fromChest(alone.back())), 0.06);
  EXPECT_GT(frames.back()[kRightHand].position.y, 1.15);
  EXPECT_LT(longestMove(std::span(frames).subspan(60), kLeftHand), 0.03);
}

TEST(SeatedCapture, AllocatesNothingOnceItHasSeenABody) {
  Studio studio({}, "mediapipe");
  std::vector<JointsState> states = statesOf(atADesk());
  states[0].leftHand.clear();
  states[0].face = {};
  studio.capture.pass(states[0]);
  const std::size_t before = allocationCount();
  for (const JointsState& state : states) studio.capture.pass(state);
  EXPECT_EQ(allocationCount(), before);
}

TEST(SeatedCapture, ComesBackFromATakeWithItsHandsAndFace) {
  const Scratch scratch;
  const std::vector<JointsState> states = statesOf(atADesk());
  {
    TakeWriter writer(scratch.path("desk.jsonl"), gestura::Device::load("mediapipe"));
    for (const JointsState& state : states) writer.append(state);
  }
  const gestura::Recording take = gestura::Recording::load(scratch.path("desk.jsonl"));
  EXPECT_EQ(take.frame(3)[0].leftHand.at(8).position, states[3].leftHand[8].position);
  EXPECT_EQ(take.frame(3)[0].face.points, states[3].face.points);
  EXPECT_TRUE(take.frame(200)[0].leftHand.empty());

  const SolvedRecording solved(take);
  const SolvedBody& body = Access::state(solved)->body(0);
  EXPECT_THAT(body.seen[200].arm, testing::ElementsAre(1, 1));
  EXPECT_THAT(body.seen.back().arm, testing::ElementsAre(0, 1));
  EXPECT_THAT(body.seen.back().fingers, testing::ElementsAre(0, 1));
  EXPECT_EQ(body.seen[200].legs, 0);
  const Animation animation = solved.bake(gestura::Rig::mannequin());
  const Footage& footage = *Access::footage(animation);
  EXPECT_TRUE(footage.motion.hasFace());
  const Frames alone = Studio({}, "mediapipe").run({}, 8);
  const BoneFrames baked =
      boneFrames(footage.avatar->physique->body, footage.avatar->rig.read(footage.motion[400]));
  for (const Bone bone : {kHips, kLeftLowerLeg, kRightFoot})
    EXPECT_LT(glm::distance(baked[bone].position, alone[400][bone].position), 0.002) << boneName(bone);
}

}  // namespace
}  // namespace gestura::impl
