#include "body/retarget/retarget.hpp"
#include "body/ik/leg.hpp"
#include "formats/model/read_model.hpp"
#include "support/files.hpp"
#include "synthetic_rig.hpp"

namespace gestura::test {
namespace {

using namespace impl;

constexpr float kFps = 30;
constexpr std::array kLimbs{kLeftUpperArm,  kLeftLowerArm,  kLeftUpperLeg,  kLeftLowerLeg,
                            kRightUpperArm, kRightLowerArm, kRightUpperLeg, kRightLowerLeg};

Vec3 direction(const BoneFrames& frames, Bone bone) {
  return frames[bone + 1].position - frames[bone].position;
}

std::vector<BoneFrames> played(const HumanMotion& motion, const Avatar& target) {
  std::vector<BoneFrames> frames;
  for (const HumanPose& pose : retarget(motion, *target.physique).poses)
    frames.push_back(boneFrames(target.rig.body(), pose));
  return frames;
}

Avatar withLegs(float scale) { return makeAvatar(buildRig(scheme("Mixamo"), {.legScale = scale}).model); }

/// Sways and squats with the left foot flat and the right rolling over its ball, and raises the left arm.
HumanMotion exercise() {
  HumanMotion motion{standardPhysique(), kFps};
  const Body& body = motion.performer->body;
  for (int frame = 0; frame <= 60; ++frame) {
    const float amount = ease(static_cast<float>(frame) / 70);
    HumanPose pose = tPose(body);
    PerSide<BoneFrame> feet = footFrames(body, pose);
    feet[kRight].rotation = glm::angleAxis(0.7F * amount, kX);
    feet[kRight].position = body.joint[kRightToes] - feet[kRight].rotation * body.offset(kRightToes);
    pose.hips += Vec3(0.1F, -0.2F, -0.05F) * amount;
    pose.rotation[kHips] = glm::angleAxis(0.3F * amount, kY);
    pose.rotation[kLeftUpperArm] = glm::angleAxis(amount - 0.7F, kZ);
    pose.rotation[kLeftLowerArm] = glm::angleAxis(-0.3F - amount, kY);
    pose.rotation[kRightUpperArm] = glm::angleAxis(0.9F, kZ);
    plantFeet(body, feet, pose);
    motion.frames.push_back(boneFrames(body, pose));
  }
  return motion;
}

/// A file without a skin that plays `motion`. Its zero pose is the T-pose, centred on the pelvis.
Model recording(const HumanMotion& motion) {
  Model model = buildRig(scheme("Bandai")).model;
  const Avatar avatar = makeAvatar(model);
  Clip& clip = model.clips.emplace_back(Clip{.duration = motion.duration()});
  for (int node = 0; node < model.skeleton.size(); ++node) clip.tracks.push_back({node});
  Pose pose(clip.tracks.size());
  for (std::size_t frame = 0; frame < motion.frames.size(); ++frame) {
    avatar.rig.apply(poseOf(motion.frames[frame]), pose);
    for (NodeTrack& track : clip.tracks) {
      track.translation.times.push_back(static_cast<float>(frame) / kFps);
      track.rotation.times = track.translation.times;
      track.translation.values.push_back(pose[track.node].translation);
      track.rotation.values.push_back(pose[track.node].rotation);
    }
  }
  model.skeleton.nodes[0].rest.translation = {0.4F, -0.96F, 0};
  return model;
}

HumanMotion corpusMotion(const std::string& file, const std::string& take = "") {
  const Avatar performer = makeAvatar(readModel(corpus() / file));
  return readMotion(performer, findClip(performer.model, take, {}), kFps);
}

TEST(Retarget, KeepsPlantedFeetStillAndScalesTheHipsWithTheLegs) {
  const HumanMotion motion = exercise();
  for (const float scale : {0.5F, 1.0F, 1.3F}) {
    const Avatar target = withLegs(scale);
    const std::vector<BoneFrames> frames = played(motion, target);
    for (const BoneFrames& frame : frames) {
      EXPECT_LT(glm::distance(frame[kLeftFoot].position, target.rig.body().joint[kLeftFoot]), 1e-3) << scale;
      EXPECT_LT(glm::distance(frame[kRightToes].position, target.rig.body().joint[kRightToes]), 1e-3)
          << scale;
      EXPECT_GT((frame[kRightToes].rotation * kZ).y, -0.02) << "the toes dig into the floor";
    }
    const Vec3 travel = frames.back()[kHips].position - frames.front()[kHips].position;
    EXPECT_LT(glm::distance(travel, Vec3(0.1F, -0.2F, -0.05F) * scale), 0.025) << scale;
    for (const Bone limb : kLimbs) {
      EXPECT_LT(angleBetween(direction(frames.back(), limb), direction(motion.frames.back(), limb)),
                8 * kDegree)
          << boneName(limb) << scale;
    }
  }
}

TEST(Retarget, MirrorsAndMirrorsBack) {
  const HumanMotion motion = exercise();
  const HumanMotion image = mirrored(motion);
  const BoneFrames& original = motion.frames.back();
  const BoneFrames restored = mirrored(image).frames.back();
  for (const Bone bone : kBones) {
    EXPECT_LT(
        glm::distance(image.frames.back()[mirrored(bone)].position, original[bone].position * Vec3(-1, 1, 1)),
        1e-4);
    EXPECT_LT(glm::distance(restored[bone].position, original[bone].position), 1e-4);
    EXPECT_LT(angleBetween(restored[bone].rotation, original[bone].rotation), 1e-3);
  }
}

TEST(Retarget, StandsWhereTheMotionDoesWhateverTheZeroPose) {
  const HumanMotion motion = exercise();
  const Model model = recording(motion);
  for (const bool standOnFloor : {false, true}) {
    const Avatar avatar = makeAvatar(model, {.standOnFloor = standOnFloor});
    const Clip& clip = avatar.model.clips.front();
    EXPECT_TRUE(worldPositions(avatar.model.skeleton, samplePose(avatar.model.skeleton, clip, 1)) ==
                worldPositions(model.skeleton, samplePose(model.skeleton, model.clips.front(), 1)));
    Pose pose(model.skeleton.nodes.size());
    avatar.rig.apply(retarget(mirrored(readMotion(avatar, clip, kFps)), *avatar.physique).poses.back(), pose);
    const Vec3 foot = worldPositions(avatar.model.skeleton, pose)[avatar.rig.bones()[kRightFoot]];
    EXPECT_LT(glm::distance(foot, mirrored(motion.frames.back()[kLeftFoot].position)), 0.01);
  }
}

TEST(Retarget, ReadsASkeletonWhoseZeroPoseIsAHeapOfBones) {
  const HumanMotion motion = exercise();
  Model model = recording(motion);
  for (Node& node : model.skeleton.nodes) node.rest = {kX * glm::length(node.rest.translation)};
  const Avatar avatar = makeAvatar(model);
  EXPECT_THAT(avatar.mapping.doubts, testing::Contains(testing::HasSubstr("straightest frame")));
  const BoneFrames last = readMotion(avatar, avatar.model.clips.front(), kFps).frames.back();
  for (const Bone bone : {kHips, kHead, kLeftHand, kRightHand, kLeftFoot, kRightFoot}) {
    EXPECT_LT(glm::distance(last[bone].position, motion.frames.back()[bone].position), 0.01)
        << boneName(bone);
    EXPECT_LT(angleBetween(last[bone].rotation, motion.frames.back()[bone].rotation), 3 * kDegree)
        << boneName(bone);
  }
}

TEST(Retarget, StandsUpTheFrameThatStandsInForTheZeroPose) {
  HumanMotion motion = exercise();
  const Body& body = motion.performer->body;
  for (std::size_t frame = 0; frame < motion.frames.size(); ++frame) {
    HumanPose pose = poseOf(motion.frames[frame]);
    pose.rotation[kSpine] = glm::angleAxis(25 * kDegree, kX);
    // It glances aside just when its legs are straightest.
    pose.rotation[kHead] =
        glm::conjugate(pose.rotation[kSpine]) * glm::angleAxis(frame < 5 ? 0.7F : 0.0F, kY);
    motion.frames[frame] = boneFrames(body, pose);
  }
  Model model = recording(motion);
  for (Node& node : model.skeleton.nodes) node.rest = {kX * glm::length(node.rest.translation)};
  const Avatar avatar = makeAvatar(model);
  const BoneFrames last = readMotion(avatar, avatar.model.clips.front(), kFps).frames.back();
  for (const Bone bone : {kChest, kHead})
    EXPECT_LT(angleBetween(last[bone].rotation, motion.frames.back()[bone].rotation), 10 * kDegree)
        << boneName(bone);
}

TEST(Retarget, LeavesInTheAirAClipThatNeverLands) {
  // A recording's floor is seldom at zero, so it is the feet that tell: they stand flat, or they dangle.
  for (const auto& [raised, dangles] :
       {std::pair(0.05F, false), {-0.5F, false}, {0.5F, false}, {0.5F, true}}) {
    HumanMotion motion = exercise();
    for (BoneFrames& frames : motion.frames) {
      HumanPose pose = poseOf(frames);
      pose.hips.y += raised;
      for (const Bone foot : {kLeftFoot, kRightFoot}) pose.rotation[foot] *= aboutX(dangles ? 0.7F : 0);
      frames = boneFrames(motion.performer->body, pose);
    }
    const float expected =
        dangles ? soleHeight(motion.performer->body, kLeft, motion.frames.front()[kLeftFoot]) : 0;
    for (const bool standOnFloor : {false, true}) {
      const Avatar source = makeAvatar(recording(motion), {.standOnFloor = standOnFloor});
      const Avatar target = withLegs(1);
      const BoneFrames first =
          played(mirrored(readMotion(source, source.model.clips.front(), kFps)), target).front();
      EXPECT_NEAR(soleHeight(target.rig.body(), kLeft, first[kLeftFoot]), expected, 0.02)
          << raised << standOnFloor;
    }
  }
}

TEST(Retarget, BendsAnySpineAndNeckAsFarAsTheSourceDoes) {
  // Five joints in the spine and two in the neck, each bent alike.
  const Avatar source = makeAvatar(buildRig(scheme("Unreal")).model);
  const Skeleton& skeleton = source.model.skeleton;
  Pose pose = source.rig.tPose();
  for (const char* name : {"spine_01", "spine_02", "spine_03", "spine_04", "spine_05", "neck_02"}) {
    const int node = skeleton.find(name);
    const Quat axes = toTransform(worldMatrices(skeleton, pose)[node]).rotation;
    pose[node].rotation *=
        glm::angleAxis(name[0] == 'n' ? 0.5F : 0.2F, glm::conjugate(axes) * glm::normalize(Vec3(1, 0, 0.3F)));
  }
  const HumanMotion motion{source.physique, kFps, {source.rig.readFrames(pose)}};
  const std::vector<Vec3> expected = worldPositions(skeleton, pose);
  for (const std::vector<Bone>& without : {std::vector<Bone>{}, {kUpperChest}, {kChest, kUpperChest}}) {
    const Avatar target = makeAvatar(buildRig(scheme("Mixamo"), {.without = without}).model);
    Pose result(target.model.skeleton.nodes.size());
    target.rig.apply(retarget(motion, *target.physique).poses.front(), result);
    const std::vector<Vec3> places = worldPositions(target.model.skeleton, result);
    for (const auto& [from, to] : {std::pair(kHips, kNeck), {kNeck, kHead}, {kLeftUpperArm, kLeftHand}}) {
      const BoneMap& own = target.rig.bones();
      const BoneMap& theirs = source.rig.bones();
      EXPECT_LT(
          angleBetween(places[own[to]] - places[own[from]], expected[theirs[to]] - expected[theirs[from]]),
          2 * kDegree)
          << boneName(to) << " without " << without.size();
    }
  }
}

TEST(Retarget, ClosesALoopInPositionAndVelocity) {
  const Body& body = standardPhysique()->body;
  HumanMotion source = exercise();
  source.frames.erase(source.frames.begin(), source.frames.begin() + 20);
  BodyMotion motion = retarget(source, *standardPhysique());
  closeLoop(motion);
  const std::size_t last = motion.poses.size() - 1;
  for (const Bone bone : {kHips, kLeftHand, kLeftLowerLeg}) {
    const auto at = [&](std::size_t frame) { return boneFrames(body, motion.poses[frame])[bone].position; };
    EXPECT_LT(glm::distance(at(last), at(0)), 1e-5);
    EXPECT_LT(glm::distance(at(last) - at(last - 1), at(1) - at(0)), 0.15 * glm::distance(at(1), at(0)))
        << boneName(bone);
  }
  const Track<ArmPose>& arm = motion.arms[kLeft];
  EXPECT_TRUE(arm.loops);
  EXPECT_LT(glm::distance(arm.frames[last].wrist, arm.frames[0].wrist), 1e-5);
  for (const HumanPose& pose : motion.poses) {
    EXPECT_LT(glm::distance(footFrames(body, pose)[kLeft].position, body.joint[kLeftFoot]), 1e-3);
  }
}

TEST(Retarget, CarriesCorpusMotionsToCorpusRigs) {
  REQUIRE_CORPUS();
  std::vector<Avatar> targets;
  for (const char* rig : {"rocketbox_female05_apose_cm.glb", "crimsom_vrm0.vrm", "cesium_man_unnamed.gltf",
                          "kaykit_mage.glb"}) {
    targets.push_back(makeAvatar(readModel(corpus() / "rigs" / rig)));
  }
  for (const auto& [file, take] : {std::pair("bvh/cmu_01_01.bvh", ""),
                                   {"bvh/cmu_05_20_daz.bvh", ""},
                                   {"bvh/pymo_walk.bvh", ""},
                                   {"bvh/smartbody_adil_gesture1.bvh", ""},
                                   {"rigs/quaternius_ual_rigify.gltf", "Walk_Loop"}}) {
    const HumanMotion motion = corpusMotion(file, take);
    for (const Avatar& target : targets) {
      SCOPED_TRACE(file + (" on " + target.model.file));
      const Body& body = target.rig.body();
      const std::vector<BoneFrames> frames = played(motion, target);
      float lowest = 1;
      float meanError = 0;
      float worstJump = 0;
      for (std::size_t i = 2; i < frames.size(); ++i) {
        for (const Side side : kSides)
          lowest = std::min(lowest, soleHeight(body, side, frames[i][onSide(side, kLeftFoot)]));
        for (const Bone limb : kLimbs) {
          const auto step = [&](const std::vector<BoneFrames>& of) {
            return angleBetween(direction(of[i], limb), direction(of[i - 1], limb));
          };
          meanError += angleBetween(direction(frames[i], limb), direction(motion.frames[i], limb)) /
                       static_cast<float>(frames.size() * kLimbs.size());
          worstJump = std::max(worstJump, step(frames) - step(motion.frames));
        }
      }
      EXPECT_NEAR(lowest, 0, 1e-3);
      // The mage's arms must go round a body as wide as they are long.
      const bool cartoon = &target == &targets.back();
      EXPECT_LT(meanError, (cartoon ? 35 : 5) * kDegree);
      EXPECT_LT(worstJump, (cartoon ? 30 : 15) * kDegree);
    }
  }
}

TEST(Retarget, GivesOneTakeTheSameResultFromTwoSkeletons) {
  REQUIRE_CORPUS();
  const Avatar target = withLegs(1);
  const std::vector<BoneFrames> a = played(corpusMotion("bvh/cmu_05_20_daz.bvh"), target);
  const std::vector<BoneFrames> b = played(corpusMotion("bvh/cmu_05_20_motionbuilder.bvh"), target);
  ASSERT_EQ(a.size(), b.size());
  for (const Bone bone : {kHead, kLeftHand, kRightHand, kLeftFoot, kRightFoot}) {
    float apart = 0;
    float turned = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
      apart += glm::distance(a[i][bone].position - a[i][kHips].position,
                             b[i][bone].position - b[i][kHips].position);
      turned += angleBetween(a[i][bone].rotation, b[i][bone].rotation);
    }
    // The arms differ in the files themselves: one has its elbows bent by 17 degrees in its T-pose.
    const bool hand = asLeft(bone) == kLeftHand;
    EXPECT_LT(apart / static_cast<float>(a.size()), hand ? 0.13 : 0.05) << boneName(bone);
    EXPECT_LT(turned / static_cast<float>(a.size()), (hand ? 25 : 2) * kDegree) << boneName(bone);
  }
}

}  // namespace
}  // namespace gestura::test
