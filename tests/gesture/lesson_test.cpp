#include "gesture/learn/lesson.hpp"

#include "gesture/asset/trace.hpp"
#include "gesture/takes.hpp"

namespace gestura::test {
namespace {
using namespace impl;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<LearnedMotion> learn(const HumanMotion& motion, const Syllabus& syllabus = {}) {
  return learnFrom(motion, syllabus, {"take"}, [](const std::string& warning) { ADD_FAILURE() << warning; });
}

Seconds strokeOf(const LearnedMotion& learned) { return learned.origin + learned.sync[kStroke]; }

const BoneFrames& frameAt(const HumanMotion& motion, Seconds time) {
  return motion.frames[std::lround(time * motion.fps)];
}

Vec3 wristAt(const HumanMotion& motion, Side side, Seconds time) {
  return wristPath(motion, side)[std::lround(time * motion.fps)];
}

Peaks peaksOfWrist(const HumanMotion& motion, Side side) {
  const std::vector<Vec3> path = wristPath(motion, side);
  return peaksOf([&](Seconds time) { return path[std::lround(time * motion.fps)]; }, 0.05,
                 motion.duration() - 0.05);
}

/// A wave, a left-handed stop and a two-handed BIG, with rests around them.
struct Medley {
  HumanMotion motion = written("WAVE").motion.get();
  std::vector<Seconds> strokes;

  Medley() {
    motion.frames.resize(1);
    for (const Asset* asset : {&written("WAVE"), &written("STOP"), &written("BIG", Hands::Both)}) {
      hold(motion, 1.5F);
      strokes.push_back(motion.duration() + asset->gesture.get().sync[kStroke]);
      append(motion, strokes.size() == 2 ? mirrored(asset->motion.get()) : asset->motion.get());
    }
    hold(motion, 1);
  }
};

TEST(Lesson, SplitsATakeAtItsRestsAndFindsTheHands) {
  const Medley medley;
  for (const float noise : {0.0F, 0.015F}) {
    const std::vector<LearnedMotion> learned = learn(withNoise(medley.motion, noise, 1));
    ASSERT_EQ(learned.size(), 3U);
    const std::array hands{Hands::Right, Hands::Left, Hands::Both};
    for (std::size_t i = 0; i < learned.size(); ++i) {
      EXPECT_EQ(learned[i].hands, hands[i]);
      EXPECT_EQ(handsMoved(makeGesture(learned[i].motion, learned[i].sync).moves), hands[i]);
      EXPECT_NEAR(strokeOf(learned[i]), medley.strokes[i], 0.1);
      EXPECT_LT(learned[i].motion.duration(), 3.6);
    }
  }
}

TEST(Lesson, PickingCroppingAndMarksEachChooseOneGesture) {
  const Medley medley;
  const Seconds second = medley.strokes[1];
  for (const Syllabus& syllabus : {Syllabus{.pick = 2}, Syllabus{.from = second - 1.5, .to = second + 2},
                                   Syllabus{{.marks = {{{}, {}, {}, second}}}}}) {
    const std::vector<LearnedMotion> learned = learn(medley.motion, syllabus);
    ASSERT_EQ(learned.size(), 1U);
    EXPECT_EQ(learned[0].hands, Hands::Left);
    EXPECT_NEAR(strokeOf(learned[0]), second, syllabus.guidance.marks[kStroke] ? 1e-6 : 0.1);
  }
  EXPECT_NEAR(learn(medley.motion, {.whole = true}).at(0).motion.duration(), medley.motion.duration(), 1e-3);
  EXPECT_THAT(errorOf([&] { learn(medley.motion, {.pick = 4}); }),
              HasSubstr("no gesture 4 to pick; it holds 3"));
  EXPECT_THAT(errorOf([&] { learn(medley.motion, {.from = 99}); }), HasSubstr("nothing follows 99 s"));
  EXPECT_THAT(errorOf([&] { learn(medley.motion, {{.marks = {{{}, {}, {}, 99}}}}); }),
              HasSubstr("is outside"));
  EXPECT_THAT(errorOf([&] { learn(withNoise(medley.motion, 0.015F, 1), {.to = 1.4}); }),
              HasSubstr("no gesture was found"));
}

TEST(Lesson, PosesHeldOneAfterAnotherAreSeparateGestures) {
  std::vector<Keypoint> keys;
  for (const Vec3 offset : {Vec3(0.5F, 0.1F, 0.2F), Vec3(0.1F, 0.1F, 0.45F), Vec3(0.2F, 0.5F, 0.2F)}) {
    keys.push_back({.time = 0.8F + 1.5F * static_cast<float>(keys.size()), .offset = offset});
    keys.push_back({.time = keys.back().time + 2.3F, .offset = offset});
  }
  const HumanMotion take = performKeypoints({keys, {}, {0, 1, 1, 1, 1, 9.1, 10}}, false, standardPhysique());
  const std::vector<LearnedMotion> learned = learn(take);
  ASSERT_EQ(learned.size(), 3U);
  for (std::size_t i = 0; i < learned.size(); ++i) {
    EXPECT_LT(glm::distance(wristAt(learned[i].motion, kRight, learned[i].sync[kStroke]),
                            wristAt(take, kRight, keys[2 * i].time + 1)),
              0.02F);
  }
}

TEST(Lesson, SettlingInIsNoGestureAndAnEndlessHoldIsShortened) {
  const HumanMotion& stop = written("STOP").motion.get();
  const auto stroke = static_cast<int>(written("STOP").gesture.get().sync[kStroke] * stop.fps);
  const int low = firstFrom(0, stroke, [&](int i) {
    return glm::distance(stop.frames[i][kRightHand].position, stop.frames[0][kRightHand].position) > 0.2F;
  });
  HumanMotion take{stop.performer, stop.fps, {stop.frames.rend() - low, stop.frames.rend()}};
  hold(take, 2);
  take.frames.insert(take.frames.end(), stop.frames.begin(), stop.frames.begin() + stroke);
  hold(take, 4);
  const std::vector<LearnedMotion> learned = learn(take);
  ASSERT_EQ(learned.size(), 1U);
  EXPECT_GT(learned[0].origin, 1);
  EXPECT_LT(learned[0].motion.duration(), 3.2);
}

TEST(Lesson, GesturesFromASecondRestAreSeparate) {
  const Keypoint onBelly{.place = Place::Belly, .offset = {0.05F, 0, 0.06F}};
  const Keypoint out{.offset = {0.4F, 0.1F, 0.35F}};
  std::vector<Keypoint> keys{onBelly, onBelly, onBelly, out,     onBelly, onBelly,
                             onBelly, out,     onBelly, onBelly, onBelly};
  for (std::size_t i = 0; i < keys.size(); ++i) keys[i].time = 1 + 0.8F * static_cast<float>(i);
  HumanMotion take = performKeypoints({keys, {}, {0, 1, 1, 1, 1, 9, 10}}, false, standardPhysique());
  hold(take, 4);
  const std::vector<LearnedMotion> learned = learn(take);
  ASSERT_EQ(learned.size(), 2U);
  EXPECT_NEAR(strokeOf(learned[0]), keys[3].time, 0.1);
  EXPECT_NEAR(strokeOf(learned[1]), keys[7].time, 0.1);
}

TEST(Lesson, ALongWaveStaysOneGesture) {
  const HumanMotion& wave = written("WAVE").motion.get();
  HumanMotion take{wave.performer, wave.fps, {wave.frames.begin(), wave.frames.begin() + 77}};
  for (int swing = 0; swing < 16; ++swing)
    take.frames.insert(take.frames.end(), wave.frames.begin() + 77, wave.frames.begin() + 106);
  take.frames.insert(take.frames.end(), wave.frames.begin() + 106, wave.frames.end());
  EXPECT_EQ(learn(take).size(), 1U);
}

TEST(Lesson, StanceAndTravelAreRemoved) {
  const HumanMotion& plain = written("STOP").motion.get();
  const LearnedMotion expected = learn(plain).at(0);
  HumanMotion walking = plain;
  for (std::size_t frame = 0; frame < plain.frames.size(); ++frame) {
    const float time = static_cast<float>(frame) / plain.fps;
    HumanPose pose = poseOf(plain.frames[frame]);
    pose.hips += Vec3(3 + time, 0, -2);
    pose.rotation[kHips] = glm::angleAxis(2 + time, kY) * pose.rotation[kHips];
    pose.rotation[kSpine] *= glm::angleAxis(0.3F, kX);
    walking.frames[frame] = boneFrames(plain.performer->body, pose);
  }
  const LearnedMotion learned = learn(walking).at(0);
  EXPECT_NEAR(strokeOf(learned), strokeOf(expected), 0.05);
  for (const Bone bone : {kHead, kRightHand, kLeftHand}) {
    EXPECT_LT(glm::distance(frameAt(learned.motion, learned.sync[kStroke])[bone].position,
                            frameAt(expected.motion, expected.sync[kStroke])[bone].position),
              0.03F);
  }
  for (const BoneFrames& frames : learned.motion.frames)
    ASSERT_LT(glm::distance(frames[kLeftFoot].position, plain.frames[0][kLeftFoot].position), 0.001F);
}

TEST(Lesson, AGestureFromAnotherRestStartsWithHangingArmsAndKeepsItsStroke) {
  const Keypoint onBelly{.time = 1, .place = Place::Belly, .offset = {0.05F, 0, 0.06F}};
  std::vector<Keypoint> keys{onBelly, onBelly, {.offset = {0.4F, 0.1F, 0.35F}}, onBelly, onBelly};
  for (std::size_t i = 0; i < keys.size(); ++i) keys[i].time = 1 + 0.7F * static_cast<float>(i);
  const HumanMotion take = performKeypoints({keys, {}, {0, 1, 1, 1, 1, 3.8, 5}}, false, standardPhysique());
  const LearnedMotion learned = learn(take, {.from = 1.1, .to = 3.7}).at(0);
  EXPECT_NEAR(strokeOf(learned), 2.4, 0.1);
  EXPECT_LT(glm::distance(wristAt(learned.motion, kRight, 2.4 - learned.origin), wristAt(take, kRight, 2.4)),
            0.001F);
  for (const SyncPoint point : {kStart, kEnd})
    EXPECT_LT(glm::distance(wristAt(learned.motion, kRight, learned.sync[point]), wristAt(take, kRight, 0)),
              0.01F);
}

TEST(Lesson, ATakeCutInMidAirGetsASmoothRiseAndFall) {
  const HumanMotion& wave = written("WAVE").motion.get();
  for (const auto& [from, to] : {std::pair(0.92, 1.9), {1.04, 1.04}}) {
    const LearnedMotion learned = learn(wave, {.from = from, .to = to}).at(0);
    EXPECT_EQ(learned.hands, Hands::Right);
    for (const SyncPoint point : {kStart, kEnd})
      EXPECT_LT(glm::distance(wristAt(learned.motion, kRight, learned.sync[point]), wristAt(wave, kRight, 0)),
                0.01F);
    EXPECT_GT(wristAt(learned.motion, kRight, learned.sync[kStroke]).y,
              wristAt(wave, kRight, 1.04).y - 0.05F);
    EXPECT_LT(peaksOfWrist(learned.motion, kRight).speed, 2.2F);
    EXPECT_LT(peaksOfWrist(learned.motion, kRight).acceleration, 25);
  }
}

TEST(Lesson, AHandShapeHoldsThroughTheStrokeOnTheHandsAskedFor) {
  const HumanMotion& big = written("BIG", Hands::Both).motion.get();
  const LearnedMotion learned =
      learn(big, {{.hands = Hands::Left, .handShape = handShapeNamed("fist")}}).at(0);
  const auto curl = [&](Bone knuckle, SyncPoint point) {
    return angleBetween(poseOf(frameAt(learned.motion, learned.sync[point])).rotation[knuckle], kNoRotation) /
           kDegree;
  };
  EXPECT_EQ(learned.hands, Hands::Left);
  EXPECT_NEAR(curl(kLeftMiddleProximal, kStroke), 82, 1);
  EXPECT_NEAR(curl(kLeftMiddleProximal, kEnd), 19, 1);
  EXPECT_NEAR(curl(kRightMiddleProximal, kStroke), 19, 1);
  EXPECT_LT(peaksOfWrist(learned.motion, kRight).speed, 0.001F);
}

TEST(Lesson, ATrackedPalmThatWindsRoundFacesTheListenerInstead) {
  const HumanMotion& wave = written("WAVE").motion.get();
  HumanMotion take = wave;
  for (std::size_t frame = 0; frame < take.frames.size(); ++frame) {
    const float turn = 2.6F * std::sin(2 * kPi * easeBetween(30, 130, static_cast<double>(frame)));
    take.frames[frame][kRightHand].rotation *= glm::angleAxis(turn, kX);
  }
  const auto leastForward = [&](bool tracked) {
    const LearnedMotion learned = learn(take, {{.tracked = tracked}}).at(0);
    float least = 1;
    for (int tenth = 9; tenth < 20; ++tenth)
      least = std::min(least,
                       (frameAt(learned.motion, tenth / 10.0 - learned.origin)[kRightHand].rotation * -kY).z);
    return least;
  };
  EXPECT_GT(leastForward(true), 0.8F);
  EXPECT_LT(leastForward(false), 0);
}

TEST(Lesson, ACalibrationFrameIsNoGestureAndALeapIsReported) {
  HumanMotion take = written("STOP").motion.get();
  const Body& body = take.performer->body;
  take.frames.insert(take.frames.begin(), boneFrames(body, tPose(body)));
  EXPECT_EQ(learn(take).at(0).hands, Hands::Right);

  take.frames[60] = take.frames[0];
  Warnings warnings;
  learnFrom(take, {}, {"take"}, warnings.handler());
  EXPECT_THAT(warnings.messages, ElementsAre(HasSubstr("a wrist exceeds 6 m/s at 0.98 s")));
}

TEST(Lesson, APostureKeepsItsPoseButNotItsPlace) {
  const HumanMotion& idle = written("THINK").motion.get();
  const Seconds stroke = written("THINK").gesture.get().sync[kStroke];
  HumanPose pose = poseOf(frameAt(idle, stroke));
  pose.hips += Vec3(2, 0, 1);
  pose.rotation[kHips] = glm::angleAxis(1.0F, kY) * pose.rotation[kHips];
  const HumanMotion loop =
      learn({idle.performer, 60, {boneFrames(idle.performer->body, pose)}}, {.posture = true}).at(0).motion;
  EXPECT_GT(loop.duration(), 5);
  EXPECT_LT(glm::distance(loop.frames[0][kRightHand].position, frameAt(idle, stroke)[kRightHand].position),
            0.03F);
}

}  // namespace
}  // namespace gestura::test
