#include <ranges>

#include "body/mannequin/mannequin.hpp"
#include "capture/live_studio.hpp"
#include "capture/projection.hpp"
#include "core/random.hpp"
#include "formats/device/read_device.hpp"
#include "formats/recording/read_recording.hpp"
#include "support/files.hpp"

namespace gestura::impl {
namespace {
using namespace test;
using testing::ElementsAre;
using testing::HasSubstr;

Recording seenBy(const std::string& device, const HumanMotion& motion, std::uint64_t seed = 1) {
  return project(motion, readDevice(device), {.dropouts = 0, .id = 1, .seed = seed});
}

HumanMotion standing(float seconds) {
  return acted(seconds, [](float, HumanPose&) {});
}

Vec3 scatter(Random& random, float metres) {
  Vec3 offset(0);
  for (int axis = 0; axis < 3; ++axis) offset[axis] = random.between(-metres, metres);
  return offset;
}

/// Shrinks a body about its left hip, and throws its joints about.
void crumple(BodyFrame& frame, const Device& device, Random& random) {
  const Vec3 hip = frame.joints[device.jointWith(kHipPoint)].position;
  for (JointSample& joint : frame.joints)
    joint.position = hip + (joint.position - hip) * Vec3(0.4F, 0.6F, 1) + scatter(random, 0.12F);
}

/// The bodies of both, in order of time.
Recording together(Recording first, const Recording& second) {
  first.frames.insert(first.frames.end(), second.frames.begin(), second.frames.end());
  std::ranges::stable_sort(first.frames, {}, &BodyFrame::time);
  return first;
}

float farthestApart(const Frames& a, const Frames& b) {
  float farthest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (const Bone bone : kBones)
      farthest = std::max(farthest, glm::distance(a[i][bone].position, b.at(i)[bone].position));
  }
  return farthest;
}

/// The parameter says whether the frames come live.
class TrackersMistakes : public testing::TestWithParam<bool> {
 protected:
  static Frames followed(const Recording& recording) {
    static const Avatar kMannequin = makeAvatar(mannequinSkeleton());
    return GetParam() ? followedLive(recording)
                      : onCharacter(solveRecording(recording)[0].motion, kMannequin);
  }
};

TEST_P(TrackersMistakes, APhantomIsNotFollowedAndThePersonAfterItIs) {
  for (const char* device : {"mediapipe", "kinect-v2"}) {
    SCOPED_TRACE(device);
    Recording recording = seenBy(device, routine());
    Random random(3);
    for (std::size_t i = 0; i < 50; ++i) crumple(recording.frames[i], recording.device, random);
    const Frames frames = followed(recording);
    for (const Bone bone : {kLeftHand, kLeftLowerLeg})
      EXPECT_LT(longestMove(std::span(frames).first(80), bone), 0.01);
    EXPECT_GT(frames[195][kRightHand].position.y, 1.4);
  }
}

TEST_P(TrackersMistakes, MediaPipesPhantomIsNotFollowed) {
  REQUIRE_CORPUS();
  const Frames frames =
      followed(readRecording(corpus() / "trackers/mediapipe/from_video/intel_one_by_one_first36s.jsonl", {}));
  EXPECT_LT(longestMove(std::span(frames).first(360), kLeftHand) * 60, 0.1) << "metres a second";
}

TEST_P(TrackersMistakes, FastMovementIsKept) {
  const HumanMotion punching = acted(3, [](float time, HumanPose& pose) {
    const float out = 0.5F - 0.5F * std::cos(4 * kPi * time);
    aimArm(kRight, {0.3F, out - 1, out}, {0.2F, 1 - out, 1}, pose);
  });
  const auto travel = [](const Frames& frames) {
    const auto [least, most] = std::ranges::minmax(
        std::span(frames).subspan(90, 60) |
        std::views::transform([](const BoneFrames& frame) { return frame[kRightHand].position.z; }));
    return most - least;
  };
  for (const char* device : {"mediapipe", "kinect-v2"})
    EXPECT_GT(travel(followed(seenBy(device, punching))), 0.8 * travel(punching.frames)) << device;
}

TEST_P(TrackersMistakes, ABodyOfOddButLastingProportionsIsFollowed) {
  Recording avatar = project(routine(), readDevice("vmc"), {.pitchDegrees = 0, .noise = 0, .dropouts = 0});
  for (BodyFrame& frame : avatar.frames) {
    const auto at = [&](Side side, Point point) -> Vec3& {
      return frame.joints[avatar.device.jointWith(onSide(side, point))].position;
    };
    for (const Side side : kSides) {
      for (const Point point : {kKneePoint, kAnklePoint, kToesPoint})
        at(side, point) = glm::mix(at(side, kHipPoint), at(side, point), 0.35F);
    }
  }
  const Frames frames = followed(avatar);
  EXPECT_GT(frames[60][kLeftHand].position.x, 0.7);
  EXPECT_GT(frames[195][kRightHand].position.y, frames[195][kRightUpperArm].position.y);
}

TEST_P(TrackersMistakes, IdsAloneChangeNothing) {
  for (const char* device : {"mediapipe", "kinect-v2"}) {
    Recording steady = seenBy(device, routine());
    Random random(5);
    for (const std::size_t i : {70, 77, 78}) crumple(steady.frames[i], steady.device, random);
    const Frames expected = followed(steady);
    for (const std::size_t every : {1, 7}) {
      Recording changing = steady;
      for (std::size_t i = 0; i < changing.frames.size(); ++i) changing.frames[i].id = i / every;
      EXPECT_EQ(farthestApart(followed(changing), expected), 0) << device << ", every " << every;
    }
  }
}

TEST_P(TrackersMistakes, IdsAloneChangeNothingInARealRecording) {
  REQUIRE_CORPUS();
  const Recording steady =
      readRecording(corpus() / "trackers/mediapipe/from_video/pose2sim_single_cam02.jsonl", {});
  const Frames expected = followed(steady);
  for (const std::size_t every : {1, 3, 7}) {
    Recording changing = steady;
    for (std::size_t i = 0; i < changing.frames.size(); ++i) changing.frames[i].id = i / every;
    EXPECT_EQ(farthestApart(followed(changing), expected), 0) << every;
  }
}

TEST_P(TrackersMistakes, InferredJointsDoNotJump) {
  for (const auto& [first, second, bones] :
       {std::tuple(kKneePoint, kAnklePoint, std::array{kLeftLowerLeg, kLeftFoot}),
        {kElbowPoint, kWristPoint, {kLeftLowerArm, kLeftHand}}}) {
    // All the time, for a second, and off and on.
    for (const auto& [lost, period] : {std::pair(200U, 200U), {30, 90}, {8, 12}}) {
      Recording recording = seenBy("kinect-v2", standing(5));
      Random random(7);
      Vec3 error(0);
      for (std::size_t i = 40; i < recording.frames.size(); ++i) {
        if (i % 4 == 0) error = scatter(random, 0.2F);
        if ((i - 40) % period >= lost) continue;
        for (const Point point : {first, second}) {
          JointSample& joint = recording.frames[i].joints[recording.device.jointWith(point)];
          joint = {joint.position + (point == first ? error : -error), {}, JointTracking::Inferred};
        }
      }
      const Frames frames = followed(recording);
      for (const Bone bone : bones)
        EXPECT_LT(longestMove(frames, bone, 2), 0.05) << boneName(bone) << ", " << lost << " of " << period;
    }
  }
}

TEST_P(TrackersMistakes, LegsInTheFurnitureDoNotJumpOrSetTheFloor) {
  REQUIRE_CORPUS();
  Recording recording = readRecording(corpus() / "trackers/kinect_v2/labanotation/joints.csv", {});
  recording.frames.resize(120);
  const Frames frames = followed(recording);
  EXPECT_LT(longestMove(frames, kLeftLowerLeg, 2), 0.05);
  for (const BoneFrames& frame : frames) ASSERT_GT(frame[kHips].position.y, 0.75);
}

INSTANTIATE_TEST_SUITE_P(FileAndLive, TrackersMistakes, testing::Bool());

Recording phantom(float seconds) {
  Recording recording = seenBy("kinect-v2", standing(seconds));
  Random random(11);
  for (BodyFrame& frame : recording.frames) {
    frame.id = 2;
    crumple(frame, recording.device, random);
    for (JointSample& joint : frame.joints) joint.position.x += 1.5F;
  }
  return recording;
}

TEST(Phantoms, AreNobody) {
  EXPECT_THAT(errorOf([] { solveRecording(phantom(3)); }), HasSubstr("of human size and shape"));
  const std::vector<SolvedBody> bodies =
      solveRecording(together(phantom(3), seenBy("kinect-v2", standing(1))));
  ASSERT_EQ(bodies.size(), 1U);
  EXPECT_THAT(bodies[0].ids, ElementsAre(1));
}

TEST(Phantoms, DoNotKeepACharacterFromAPerson) {
  const std::vector<JointsState> ghost = statesOf(phantom(2));
  const std::vector<JointsState> person = statesOf(seenBy("kinect-v2", standing(2)));
  Studio studio;
  for (std::size_t i = 0; i < ghost.size(); ++i) {
    const std::array bodies{ghost[i], person[i]};
    studio.capture.pass(std::span(bodies).first(i < 30 ? 1 : 2));
    EXPECT_EQ(studio.capture.bodyId(), i < 30 ? std::nullopt : std::optional<std::uint64_t>(1)) << i;
    studio.character.advance(1.0 / 30);
  }
}

TEST(People, StayOneWhileTheTrackerReportsBothIds) {
  Recording before = seenBy("kinect-v2", standing(4));
  Recording after = seenBy("kinect-v2", standing(4), 2);
  before.frames.resize(63);
  after.frames.erase(after.frames.begin(), after.frames.begin() + 57);
  for (BodyFrame& frame : after.frames) frame.id = 2;
  const std::vector<SolvedBody> bodies = solveRecording(together(before, after));
  ASSERT_EQ(bodies.size(), 1U);
  EXPECT_EQ(bodies[0].frames, 121U);
}

TEST(People, AreKnownByTheirBuildAfterAnAbsence) {
  const Recording first = seenBy("mediapipe", standing(2));
  const auto peopleWith = [&](float size, float sizeAtFirst) {
    Recording second = seenBy("mediapipe", standing(2), 2);
    for (BodyFrame& frame : second.frames) {
      for (JointSample& joint : frame.joints) joint.position *= frame.time == 0 ? sizeAtFirst : size;
      frame.id = 2;
      frame.time += 5;
    }
    return solveRecording(together(first, second)).size();
  };
  EXPECT_EQ(peopleWith(1, 0.8F), 1U);
  EXPECT_EQ(peopleWith(0.85F, 0.85F), 2U);
}

TEST(People, OfOneBuildAreToldApartByTheirPosesWhereTheyHaveNoPlace) {
  const HumanMotion reaching =
      acted(3, [](float, HumanPose& pose) { aimArm(kLeft, {0.3F, 1, 0}, {0, 1, 0.2F}, pose); });
  Recording both = together(seenBy("mediapipe", reaching), seenBy("mediapipe", standing(3), 2));
  // MediaPipe lists people in any order, which is all that their ids are.
  for (std::size_t i = 0; i < both.frames.size(); ++i) both.frames[i].id = (i + i / 40) % 2;
  const std::vector<SolvedBody> bodies = solveRecording(both);
  ASSERT_EQ(bodies.size(), 2U);
  for (std::size_t i = 0; i < reaching.frames.size(); ++i) {
    ASSERT_GT(bodies[0].motion.frames[i][kLeftHand].position.y, 1.7) << i;
    ASSERT_LT(bodies[1].motion.frames[i][kLeftHand].position.y, 1.1) << i;
  }
}

}  // namespace
}  // namespace gestura::impl
