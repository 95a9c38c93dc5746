#include "capture/holistic.hpp"
#include "capture/live_studio.hpp"
#include "formats/device/read_device.hpp"
#include "formats/recording/read_recording.hpp"
#include "support/files.hpp"

namespace gestura::impl {
namespace {
using namespace test;
using testing::HasSubstr;

struct ShownFace {
  FacePose face;
  Quat head;  ///< In engine space.
};

ShownFace shownBy(Character& character) {
  const CharacterState& state = *Access::state(character);
  HumanPose pose;
  state.performer.poseAt(state.now, pose);
  return {state.performer.faceAt(state.now, pose), bonesOf(character)[kHead].rotation};
}

/// A face without a body: `rest` for 4 s, then `then` for 1 s.
Recording faceAlone(const Device& device, const FaceSample& rest, const FaceSample& then) {
  Recording recording{"face", device};
  for (int i = 0; i <= 150; ++i)
    recording.frames.push_back({.time = i / 30.0,
                                .joints = std::vector<JointSample>(device.joints.size()),
                                .face = i < 120 ? rest : then});
  return recording;
}

class CapturedFace : public testing::TestWithParam<bool> {
 protected:
  static ShownFace atTheEnd(const Recording& recording, bool mirror = false) {
    if (!GetParam()) {
      const SolvedBody body = solveRecording(recording, {.mirror = mirror})[0];
      return {body.face.back(), body.motion.frames.back()[kHead].rotation};
    }
    Studio studio({}, recording.device.name, {.mirror = mirror});
    studio.run(statesOf(recording), 5);
    return shownBy(studio.character);
  }

  static ShownFace making(const Grimace& grimace, bool mirror = false) {
    const Device device = readDevice("mediapipe");
    return atTheEnd(
        faceAlone(device, {.points = facePointsOf(device, {})}, {.points = facePointsOf(device, grimace)}),
        mirror);
  }
};

TEST_P(CapturedFace, ShowsWhatItsPointsDoAndNothingAtRest) {
  const Quat aside = fromRotationVector({0.2F, 0.5F, 0.1F});
  for (const auto& [grimace, shape] : {std::pair(Grimace{.jaw = 2.2F}, kJawOpen),
                                       {{.jaw = 2.2F, .head = aside}, kJawOpen},
                                       {{.smile = 0.8F}, kMouthSmileRight},
                                       {{.brows = 0.6F}, kBrowInnerUp},
                                       {{.brows = -0.4F}, kBrowDownLeft},
                                       {{.leftLid = 0.8F}, kEyeBlinkLeft}}) {
    const FacePose face = making(grimace).face;
    EXPECT_GT(face.shapes[shape], 0.5) << shapeName(shape);
    for (const FaceShape other : {kJawOpen, kMouthSmileRight, kMouthFrownLeft, kBrowInnerUp, kBrowDownLeft,
                                  kEyeBlinkRight, kMouthPucker})
      EXPECT_TRUE(other == shape || face.shapes[other] < 0.1)
          << shapeName(other) << " with " << shapeName(shape);
  }
  EXPECT_GT(making({.leftLid = 0.8F}, true).face.shapes[kEyeBlinkRight], 0.5);
  EXPECT_NEAR(gazeOf(making({.irises = 0.3F}).face).x, 0.25, 0.06);
  EXPECT_LT(angleBetween(making({.head = aside}).head, aside), 5 * kDegree);
  EXPECT_LT(angleBetween(making({.head = aside}, true).head, mirrored(aside)), 5 * kDegree);
}

TEST_P(CapturedFace, TakesArkitsWeightsAndTheHeadsTurn) {
  const Device device = readDevice("arkit");
  ASSERT_EQ(device.face.weights.size(), 52);
  FaceSample face{std::vector<float>(52), glm::angleAxis(0.4F, kY)};
  const FaceSample rest{face.weights, kNoRotation};
  face.weights[device.face.weightNamed("mouthSmileLeft")] = 0.7F;
  face.weights[device.face.weightNamed("JawOpen")] = 7;
  face.weights[device.face.weightNamed("cheek_puff")] = NAN;
  const ShownFace shown = atTheEnd(faceAlone(device, rest, face));
  EXPECT_NEAR(shown.face.shapes[kMouthSmileLeft], 0.7, 0.01);
  EXPECT_NEAR(shown.face.shapes[kMouthSmileRight], 0, 0.01);
  EXPECT_NEAR(shown.face.shapes[kJawOpen], 1, 0.01);
  EXPECT_EQ(shown.face.shapes[kCheekPuff], 0);
  EXPECT_LT(angleBetween(shown.head, *face.orientation), 5 * kDegree);
  EXPECT_NEAR(atTheEnd(faceAlone(device, rest, face), true).face.shapes[kMouthSmileRight], 0.7, 0.01);
}

INSTANTIATE_TEST_SUITE_P(FileAndLive, CapturedFace, testing::Bool());

TEST(TrackedFace, GivesWayToSpeechAndToItsPartBeingLeftOut) {
  const Device device = readDevice("arkit");
  FaceSample face{std::vector<float>(52)};
  face.weights[device.face.weightNamed("jawOpen")] = face.weights[device.face.weightNamed("noseSneerLeft")] =
      1;
  const std::vector<JointsState> states = statesOf(faceAlone(device, face, face));
  Studio speaking({}, "arkit");
  speaking.character.perform(
      Script::parse("<speech><text>These words take well over two seconds to say.</text></speech>"));
  speaking.run(states, 1.5);
  EXPECT_LT(shownBy(speaking.character).face.shapes[kJawOpen], 0.1);
  EXPECT_GT(shownBy(speaking.character).face.shapes[kNoseSneerLeft], 0.9);
  Studio faceless({.face = false}, "arkit");
  faceless.run(states, 1.5);
  EXPECT_EQ(shownBy(faceless.character).face.shapes[kNoseSneerLeft], 0);
}

TEST(TrackedFace, KnowsEveryWeightOfVmc) {
  for (const DeviceFace::Weight& weight : readDevice("vmc").face.weights)
    EXPECT_TRUE(overlap(weight.meaning, weight.meaning)) << weight.name;
}

TEST(HandsAndFace, MistakesAreExplained) {
  Studio studio({}, "mediapipe");
  const auto passing = [&](const JointsState& state) { return errorOf([&] { studio.capture.pass(state); }); };
  EXPECT_THAT(passing({.leftHand = std::vector<TrackedJoint>(26)}),
              HasSubstr("26 joints in a hand, and mediapipe has 21"));
  EXPECT_THAT(passing({.face = {.weights = {1, 0}}}),
              HasSubstr("2 weights of the face, and mediapipe has 52"));
  EXPECT_THAT(passing({.face = {.points = {{1, 0, 0}}}}),
              HasSubstr("1 points of the face, and mediapipe has 22"));
  const auto parsing = [](const std::string& rest) {
    return errorOf(
        [&] { parseDevice(R"({"version": 1, "axes": ["left", "up", "forward"], )" + rest + "}", "p.json"); });
  };
  EXPECT_THAT(parsing(R"("hand": {"joints": [{"name": "w", "role": "wrist"}]})"),
              HasSubstr("Proximal of two fingers"));
  EXPECT_THAT(parsing(R"("hand": {"joints": [{"name": "w", "role": "elbow"}]})"), HasSubstr("indexProximal"));
  EXPECT_THAT(parsing(R"("face": {"weights": ["jawOpen", "arkit"]})"), HasSubstr("listed twice"));
  EXPECT_THAT(parsing(R"("face": {"points": [{"role": "forehead"}]})"),
              HasSubstr("no point has the role noseBase"));
  EXPECT_THAT(errorOf([] {
                parseRecording(R"({"format": "gestura-take", "version": 1, "device": "kinect-v2"})"
                               "\n"
                               R"({"time": 0, "bodies": [{"leftHand": {"positions": []}}]})",
                               "t.jsonl", {});
              }),
              HasSubstr("kinect-v2 has no hands"));
}

}  // namespace
}  // namespace gestura::impl
