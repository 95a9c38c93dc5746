#include <gtest/gtest.h>

#include "body/ik/arm.hpp"
#include "body/ik/leg.hpp"
#include "synthetic_rig.hpp"

namespace gestura::test {
namespace {

using namespace impl;

ArmLengths threeAndFour() {
  ArmLengths lengths(standardBody(), kLeft);
  lengths.upper = 0.3F;
  lengths.lower = 0.4F;
  return lengths;
}

TEST(ArmIk, SolvesARightTriangleAndSwivelsItsElbow) {
  const Vec3 along = glm::normalize(kX + kZ);
  const SolvedArm down = solveArm(threeAndFour(), {.wrist = 0.5F * along});
  EXPECT_LT(glm::distance(down.elbow, 0.18F * along - 0.24F * kY), 1e-5);
  EXPECT_LT(glm::distance(down.upper * kX * 0.3F + down.lower * kX * 0.4F, 0.5F * along), 1e-5);
  const SolvedArm out = solveArm(threeAndFour(), {.wrist = 0.5F * along, .swivel = kPi / 2});
  EXPECT_LT(glm::distance(out.elbow, 0.18F * along + 0.24F * glm::normalize(kX - kZ)), 1e-5);
}

TEST(ArmIk, StaysFiniteAndKeepsItsLengthsForAnyGoal) {
  for (const Vec3 goal : {Vec3(0), Vec3(1e-9F), kY, -kY, Vec3(-0.3F, 0, -0.3F), Vec3(1e6F)}) {
    const SolvedArm solved = solveArm(threeAndFour(), {.wrist = goal, .swivel = 1});
    EXPECT_NEAR(glm::length(solved.elbow), 0.3, 1e-4);
    EXPECT_NEAR(glm::distance(solved.elbow, solved.wrist), 0.4, 1e-4);
    EXPECT_NEAR(glm::length(solved.hand), 1, 1e-3);
  }
}

TEST(ArmIk, MeasuresAHandshakeOnEitherSide) {
  const Body body = standardBody();
  HumanPose pose = tPose(body);
  pose.rotation[kLeftUpperArm] = glm::angleAxis(-kPi / 2, kZ);
  pose.rotation[kLeftLowerArm] = glm::angleAxis(-kPi / 2, kY);
  pose.rotation[kLeftHand] = glm::angleAxis(0.5F, kX);
  for (const Side side : kSides) {
    const ArmPose arm = measureArm(body, boneFrames(body, asSide(side, pose)), side);
    EXPECT_LT(glm::distance(arm.wrist, Vec3(0, -0.29F, 0.26F)), 1e-5);
    EXPECT_NEAR(arm.twist, 0.5, 1e-4);
    EXPECT_NEAR(arm.extension, 0, 1e-4);
    EXPECT_NEAR(arm.upperRoll, 0, 1e-4);
  }
}

TEST(ArmIk, PosesWhatItMeasured) {
  const Body body = standardBody();
  const HumanPose original = livelyPose(body);
  const BoneFrames expected = boneFrames(body, original);
  HumanPose pose = original;
  for (const Side side : kSides) {
    std::fill_n(pose.rotation.begin() + onSide(side, kLeftShoulder), kRightEye - kLeftShoulder, kNoRotation);
    poseArm(body, side, measureArm(body, expected, side), pose);
  }
  const BoneFrames frames = boneFrames(body, pose);
  for (const Bone bone : kBones) {
    EXPECT_LT(glm::distance(frames[bone].position, expected[bone].position), 1e-4) << boneName(bone);
    EXPECT_LT(angleBetween(frames[bone].rotation, expected[bone].rotation), 1e-3) << boneName(bone);
  }
}

TEST(LegIk, BendsStraightKneesForwards) {
  const Body body = standardBody();
  HumanPose pose = tPose(body);
  const PerSide<BoneFrame> feet = footFrames(body, pose);
  pose.hips.y -= 0.415F;  // The length of thigh and shin, so the leg is an equilateral triangle.
  plantFeet(body, feet, pose);
  const BoneFrames frames = boneFrames(body, pose);
  EXPECT_LT(glm::distance(frames[kLeftLowerLeg].position, Vec3(0.088F, 0.2875F, 0.3594F)), 1e-4);
  EXPECT_LT(glm::distance(frames[kLeftToes].position, body.joint[kLeftToes]), 1e-5);
}

TEST(LegIk, SinksTheHipsToReachAndSurvivesImpossibleGoals) {
  const Body body = standardBody();
  HumanPose pose = tPose(body);
  PerSide<BoneFrame> feet = footFrames(body, pose);
  feet[kLeft].position.z += 0.6F * 0.83F;
  plantFeet(body, feet, pose);
  EXPECT_NEAR(pose.hips.y, 0.96 - 0.2 * 0.83, 1e-4);
  EXPECT_LT(glm::distance(footFrames(body, pose)[kLeft].position, feet[kLeft].position), 1e-4);

  for (const Vec3 goal : {body.joint[kLeftUpperLeg], Vec3(0, 0, 50), Vec3(0.088F, 5, 0)}) {
    pose = tPose(body);
    feet[kLeft].position = goal;
    plantFeet(body, feet, pose);
    for (const Quat rotation : pose.rotation) EXPECT_NEAR(glm::length(rotation), 1, 1e-3);
  }
}

TEST(Volumes, MeasureDistanceToACapsule) {
  const Volume capsule{kHips, {Vec3(0), Vec3(0.1F)}, {kY, Vec3(0.1F)}};
  EXPECT_NEAR(distanceTo(capsule, {0.3F, 0.5F, 0}).distance, 0.2, 1e-5);
  EXPECT_NEAR(distanceTo(capsule, {0, 1.1F, 0}).distance, 0, 1e-5);
  EXPECT_LT(glm::distance(distanceTo(capsule, {0, 0.5F, -1}).normal, -kZ), 1e-5);
  EXPECT_LT(distanceTo(capsule, {0, 0.5F, 0}).distance, 0);
}

TEST(Volumes, FollowTheMeshWhereThereIsOne) {
  Model model = buildRig(scheme("Mixamo")).model;
  const auto chestOf = [](const Model& figure) {
    return makeAvatar(figure).physique->volumes[kChestVolume].bottom.radii;
  };
  EXPECT_NEAR(chestOf(model).x, 0.8 * 0.185, 1e-3);

  Mesh& barrel = model.meshes.emplace_back(Mesh{.skin = 0});
  constexpr std::uint32_t kVertices = 32;
  for (std::uint32_t i = 0; i < kVertices; ++i) {
    const float angle = static_cast<float>(i - i % 2) * 2 * kPi / kVertices;
    barrel.positions.emplace_back(0.3F * std::cos(angle), i % 2 == 0 ? 0.8F : 1.5F, 0.2F * std::sin(angle));
    barrel.joints.push_back({});
    barrel.weights.emplace_back(1, 0, 0, 0);
    barrel.indices.insert(barrel.indices.end(), {i, (i + 1) % kVertices, (i + 2) % kVertices});
  }
  EXPECT_NEAR(chestOf(model).x, 0.3, 1e-3);
  EXPECT_NEAR(chestOf(model).z, 0.2, 1e-3);
}

}  // namespace
}  // namespace gestura::test
