#include "capture/live_solver.hpp"
#include "capture/live_studio.hpp"
#include "capture/projection.hpp"
#include "formats/device/read_device.hpp"
#include "formats/recording/read_recording.hpp"
#include "support/files.hpp"

namespace gestura::impl {
namespace {
using namespace test;

/// The standard body, with its trunk `girth` times as thick and its shoulders `wider` metres farther out.
Physique built(float girth, float wider) {
  Physique physique = *standardPhysique();
  for (const VolumeId id : {kPelvisVolume, kBellyVolume, kChestVolume}) {
    for (Volume::End* end : {&physique.volumes[id].bottom, &physique.volumes[id].top})
      end->radii *= Vec3(id == kChestVolume ? 1 : girth, 1, girth);
  }
  for (const Side side : kSides) {
    for (const Bone bone : kBones) {
      const bool onArm = isFinger(bone) || (asLeft(bone) >= kLeftUpperArm && asLeft(bone) <= kLeftHand);
      if (onArm && sideOf(bone) == side) physique.body.joint[bone].x += wider * outward(side);
    }
    for (Vec3& tip : physique.body.fingertip[side]) tip.x += wider * outward(side);
  }
  return physique;
}

/// At 30 frames a second.
Frames solved(const HumanMotion& motion, const Physique& target, bool live) {
  const Recording recording = project(motion, readDevice("kinect-v2"), {.noise = 0.5F, .dropouts = 0});
  Frames frames;
  if (!live) {
    for (const HumanPose& pose : retargetCapture(solveRecording(recording, {.fps = 30})[0].motion, target))
      frames.push_back(boneFrames(target.body, pose));
    return frames;
  }
  SightingReader reader(recording.device, false);
  LiveSolver solver(recording.device, target, 3);
  for (const BodyFrame& frame : recording.frames) {
    LivePose pose = solver.solve(reader.read(frame).value());
    for (const Side side : kSides) poseArm(target.body, side, pose.arms[side], pose.trunk);
    frames.push_back(boneFrames(target.body, pose.trunk));
  }
  return frames;
}

Vec3 betweenPalms(const BoneFrames& frames) {
  return frames[kLeftHand].toWorld(kX * 0.09F) - frames[kRightHand].toWorld(kX * -0.09F);
}

class CapturedHands : public testing::TestWithParam<bool> {};

TEST_P(CapturedHands, StayOutOfAStoutBody) {
  const HumanMotion swinging = acted(3, [](float time, HumanPose& pose) {
    for (const Side side : kSides) {
      const float swing = std::sin(5 * time) * outward(side);
      aimArm(side, {0.12F, -1, 0.3F * swing}, {0.05F, -1, 0.4F + 0.6F * swing}, pose);
    }
  });
  for (const float girth : {1.8F, 2.3F}) {
    const Physique stout = built(girth, 0);
    ASSERT_GT(deepestHand(swinging.frames, stout), 0.01) << "with the performer's directions";
    const Frames frames = solved(swinging, stout, GetParam());
    EXPECT_LT(deepestHand(frames, stout), 0) << girth;
    EXPECT_LT(longestMove(frames, kLeftHand), 2 * longestMove(swinging.frames, kLeftHand, 2)) << girth;
  }
}

TEST_P(CapturedHands, ComeOutOfTheBodyWhereATrackerHoldsThem) {
  const HumanMotion sunk =
      acted(2, [](float, HumanPose& pose) { aimArm(kLeft, {0.3F, -1, 0}, {-1, 0, 0.25F}, pose); });
  ASSERT_GT(deepestHand(sunk.frames, *standardPhysique()), 0.03);
  EXPECT_LT(deepestHand(solved(sunk, *standardPhysique(), GetParam()), *standardPhysique()), 0);
}

TEST_P(CapturedHands, MeetIfThePerformersDid) {
  const HumanMotion clasping = acted(3, [](float time, HumanPose& pose) {
    const float inwards = std::lerp(0.4F, -0.5F, easeBetween(0.5, 1.5, time));
    for (const Side side : kSides) aimArm(side, {0.05F, -1, 0.2F}, {inwards, 0, 1}, pose);
  });
  const float touching = betweenPalms(clasping.frames.back()).x;
  ASSERT_THAT(touching, testing::AllOf(testing::Gt(0), testing::Lt(0.09)));
  for (const auto& [girth, wider] : {std::pair(1.0F, 0.1F), {1.0F, -0.06F}, {2.3F, 0.08F}}) {
    SCOPED_TRACE(wider);
    const Physique target = built(girth, wider);
    const Frames frames = solved(clasping, target, GetParam());
    EXPECT_LT(glm::distance(betweenPalms(frames.back()), kX * touching), 0.035);
    EXPECT_LT(deepestHand(frames, target), 0);
    EXPECT_NEAR(betweenPalms(frames[10]).x, betweenPalms(clasping.frames[20]).x + 2 * wider, 0.03)
        << "hands that are apart keep the arms' directions";
  }
}

TEST_P(CapturedHands, MeetInAClap) {
  const HumanMotion clapping = acted(3, [](float time, HumanPose& pose) {
    const float inwards = 0.5F * std::cos(3 * kPi * time) - 0.02F;
    for (const Side side : kSides) aimArm(side, {0.05F, -1, 0.2F}, {inwards, 0, 1}, pose);
  });
  const auto nearest = [](std::span<const BoneFrames> frames) {
    float gap = 1;
    for (const BoneFrames& frame : frames.last(frames.size() / 3))
      gap = std::min(gap, glm::length(betweenPalms(frame)));
    return gap;
  };
  EXPECT_NEAR(nearest(solved(clapping, built(1, 0.08F), GetParam())), nearest(clapping.frames), 0.04);
}

TEST_P(CapturedHands, StayOutOfTheMage) {
  REQUIRE_CORPUS();
  const gestura::Rig rig = gestura::Rig::load(corpus() / "rigs/kaykit_mage.glb");
  const Avatar& mage = *Access::avatar(rig);
  const gestura::Repertoire repertoire(rig, {gestura::Pack::builtin()});
  for (const char* file : {"kinect_v2/labanotation/Ges01_wavehand.csv", "kinect_v1/precog/Seq2_9.csv",
                           "mediapipe/pose_format/example.jsonl"}) {
    const Recording recording = readRecording(corpus() / "trackers" / file, {});
    const Frames frames = GetParam() ? followedLive(recording, repertoire)
                                     : onCharacter(solveRecording(recording)[0].motion, mage);
    EXPECT_LT(deepestHand(frames, *mage.physique), 0) << file;
  }
}

INSTANTIATE_TEST_SUITE_P(FileAndLive, CapturedHands, testing::Bool());

}  // namespace
}  // namespace gestura::impl
