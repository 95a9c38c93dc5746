#include <glm/matrix.hpp>

#include "formats/model/gltf/source.hpp"
#include "support/files.hpp"
#include "synthetic_rig.hpp"

namespace gestura::test {
namespace {

using namespace impl;

Pose applied(const Avatar& avatar, const HumanPose& human) {
  Pose pose(avatar.model.skeleton.nodes.size());
  avatar.rig.apply(human, pose);
  return pose;
}

/// The same pose, for a rig that has no joint for some bones.
HumanPose livelyPoseFor(const SyntheticRig& rig) {
  HumanPose pose = livelyPose(standardBody());
  for (const Bone bone : kBones) {
    if (!rig.truth.has(bone) || (isFinger(bone) && (asLeft(bone) - kLeftThumbMetacarpal) % 3 == 2))
      pose.rotation[bone] = kNoRotation;
  }
  return pose;
}

/// Against the standard body that the rig was built from: every joint that moves skin is where its bone takes
/// it, and every mapped joint is turned like its bone.
void expectTakesPose(const SyntheticRig& rig, const Avatar& avatar) {
  const Body body = standardBody();
  const HumanPose human = livelyPoseFor(rig);
  const BoneFrames expected = boneFrames(body, human);
  const Pose pose = applied(avatar, human);
  const std::vector<Mat4> world = worldMatrices(avatar.model.skeleton, pose);
  const int added = avatar.model.gltf ? 1 : 0;
  const BoneFrame& placement = avatar.rig.placement();
  EXPECT_NEAR(placement.position.y, 0, 2e-3);
  float worstPlace = 0;
  float worstTurn = 0;
  for (const Bone bone : kBones) {
    if (!rig.truth.has(bone)) continue;
    const Mat4& joint = world[rig.truth[bone] + added];
    worstPlace =
        std::max(worstPlace, glm::distance(placement.toLocal(Vec3(joint[3])), expected[bone].position));
    const Mat3 axes = Mat3(joint) * glm::transpose(rig.boneAxes[rig.truth[bone]]);
    for (const Vec3 axis : {kX, kY}) {
      worstTurn =
          std::max(worstTurn, angleBetween(axes * axis, placement.rotation * expected[bone].rotation * axis));
    }
  }
  EXPECT_LT(worstPlace, 2e-3);
  EXPECT_LT(worstTurn, 0.5 * kDegree);

  const HumanPose back = avatar.rig.read(pose);
  const BoneFrames read = boneFrames(avatar.rig.body(), back);
  EXPECT_LT(glm::distance(back.hips, human.hips), 1e-4);
  for (const Bone bone : kBones) {
    EXPECT_LT(angleBetween(read[bone].rotation, expected[bone].rotation), 0.1 * kDegree) << boneName(bone);
  }
}

void expectTakesPose(const Scheme& family, const RigOptions& options) {
  const SyntheticRig rig = buildRig(family, options);
  expectTakesPose(rig, makeAvatar(rig.model));
}

TEST(Rig, EveryFamilyTakesTheSamePoseFromEveryStance) {
  for (const Scheme& family : schemes()) {
    for (const Stance stance : {Stance::T, Stance::A, Stance::ArmsDown, Stance::PalmsForward}) {
      if (stance == Stance::PalmsForward && family.chains.find('%') == std::string::npos) continue;
      SCOPED_TRACE(family.name + " in stance " + std::to_string(static_cast<int>(stance)));
      expectTakesPose(family, {.stance = stance});
    }
  }
}

TEST(Rig, TakesAnyUnitUpAxisAndFacing) {
  for (const float units : {1.0F, 100.0F, 1000.0F, 1 / 0.0254F, 10.0F}) {
    for (const Vec3 up : {kY, kZ, -kX, -kY}) {
      for (const float heading : {0.0F, 90.0F, 180.0F, 220.0F}) {
        SCOPED_TRACE(testing::Message()
                     << units << " a metre, up " << up.x << up.y << up.z << ", heading " << heading);
        const Quat orientation = rotationBetween(kY, up) * glm::angleAxis(heading * kDegree, kY);
        SyntheticRig rig = buildRig(
            scheme("Mixamo"), {.stance = Stance::A, .unitsPerMetre = units, .orientation = orientation});
        expectTakesPose(rig, makeAvatar(rig.model));
        if (units == 1 && up == kY) continue;

        rig.model.gltf = std::make_shared<const GltfSource>();
        const Avatar kept = makeAvatar(rig.model);
        expectTakesPose(rig, kept);
        ASSERT_EQ(kept.model.skeleton.size(), rig.model.skeleton.size() + 1);
        EXPECT_TRUE(kept.model.skeleton.nodes[2].rest == rig.model.skeleton.nodes[1].rest);
      }
    }
  }
}

TEST(Rig, WorksUnderANegativeScale) {
  for (const char* name : {"Mixamo", "Daz", "Rigify"})
    expectTakesPose(scheme(name), {.stance = Stance::A, .reflected = true});
}

TEST(Rig, BindsFromTheSkinWhenSavedMidAnimation) {
  for (const char* name : {"Mixamo", "Daz", "Smpl"}) {
    SCOPED_TRACE(name);
    expectTakesPose(scheme(name), {.stance = Stance::A, .savedMidAnimation = true});
  }
}

TEST(Rig, WorksWithoutNeckClaviclesOrToes) {
  expectTakesPose(scheme("Mixamo"), {.stance = Stance::A, .without = {kNeck, kLeftShoulder, kLeftToes}});
}

TEST(Rig, CarriesEveryJointThatMovesSkinWithItsBone) {
  for (const Scheme& family : schemes()) {
    if (!family.skinned) continue;
    const SyntheticRig rig = buildRig(family, {.stance = Stance::A});
    const Avatar avatar = makeAvatar(rig.model);
    const std::vector<Vec3> before = worldPositions(rig.model.skeleton, rig.model.skeleton.restPose());
    const std::vector<Vec3> after =
        worldPositions(avatar.model.skeleton, applied(avatar, livelyPoseFor(rig)));
    for (const auto& joints : rig.model.meshes[0].joints) {
      const int node = rig.model.skins[0].joints[joints[0]];
      // Its distances to both ends of its bone are kept.
      for (const Bone bone : kBones) {
        if (!rig.truth.has(bone) || (bone != rig.carriers[node] && parentOf(bone) != rig.carriers[node]))
          continue;
        const int end = rig.truth[bone];
        EXPECT_NEAR(glm::distance(after[node], after[end]), glm::distance(before[node], before[end]), 1e-3)
            << family.name << ": " << rig.model.skeleton.label(node) << " to " << boneName(bone);
      }
    }
  }
}

TEST(Rig, SpreadsTwistOverTwistBonesWithoutMovingTheWrist) {
  struct Case {
    const char* family;
    const char* joint;
    float share;
  };
  for (const auto& [family, joint, share] : {Case{"Unreal", "lowerarm_twist_02_r", 0.33F},
                                             {"Unreal", "lowerarm_twist_01_r", 0.66F},
                                             {"CharacterCreator", "CC_Base_R_ForearmTwist02", 0.5F},
                                             {"Biped", "Bip01 R ForeTwist1", 0.5F},
                                             {"Daz", "rForearmTwist", 0.7F},
                                             {"Rigify", "DEF-forearm.R.001", 0.7F}}) {
    const Avatar avatar = makeAvatar(buildRig(scheme(family), {.stance = Stance::A}).model);
    HumanPose human = tPose(avatar.rig.body());
    const std::vector<Mat4> before = worldMatrices(avatar.model.skeleton, applied(avatar, human));
    human.rotation[kRightHand] = glm::angleAxis(1.2F, kX);
    const std::vector<Mat4> after = worldMatrices(avatar.model.skeleton, applied(avatar, human));
    const auto turn = [&](int node) {
      return twistAngle(toTransform(after[node] * glm::inverse(before[node])).rotation, kX);
    };
    const int wrist = avatar.rig.bones()[kRightHand];
    EXPECT_NEAR(turn(avatar.model.skeleton.find(joint)), 1.2 * share, 0.01) << joint;
    EXPECT_NEAR(turn(wrist), 1.2, 1e-3) << joint;
    EXPECT_LT(glm::distance(after[wrist][3], before[wrist][3]), 1e-5) << joint;
    EXPECT_EQ(avatar.rig.body().forearmTwistShare[kRight], 0) << joint;
  }
}

}  // namespace
}  // namespace gestura::test
