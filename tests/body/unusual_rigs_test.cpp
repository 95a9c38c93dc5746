#include <glm/matrix.hpp>

#include "body/ik/arm.hpp"
#include "formats/model/read_model.hpp"
#include "support/files.hpp"
#include "support/written.hpp"
#include "synthetic_rig.hpp"

namespace gestura::test {
namespace {

using namespace impl;

Model withoutMeshes(Model model) {
  model.meshes.clear();
  model.skins.clear();
  return model;
}

int addNode(Model& model, const std::string& name, int parent, Vec3 place) {
  const Mat4 above = worldMatrices(model.skeleton, model.skeleton.restPose())[parent];
  model.skeleton.nodes.push_back({name, parent, toTransform(glm::inverse(above) * toMatrix({place}))});
  return model.skeleton.size() - 1;
}

/// Keeps the skin of the hands, and puts a rigid mesh on every other bone.
Model asRigidParts(const SyntheticRig& rig) {
  Model model = rig.model;
  Mesh& gloves = model.meshes[0];
  for (std::size_t vertex = 0; vertex < gloves.joints.size(); ++vertex) {
    if (asLeft(rig.carriers[model.skins[0].joints[gloves.joints[vertex][0]]]) < kLeftHand)
      gloves.weights[vertex] = Vec4(0);
  }
  const std::vector<Vec3> places = worldPositions(model.skeleton, model.skeleton.restPose());
  for (const Bone bone : kBones) {
    if (!rig.truth.has(bone) || asLeft(bone) >= kLeftHand) continue;
    const int part = addNode(model, "", rig.truth[bone], places[rig.truth[bone]]);
    model.meshes.push_back({.node = part, .positions = {Vec3(0)}});
  }
  return model;
}

/// Hangs the bones' nodes from the scene's root, where they stand.
Model withOnRoot(const SyntheticRig& rig, const std::vector<Bone>& leftBones) {
  Model model = rig.model;
  const std::vector<Mat4> world = worldMatrices(model.skeleton, model.skeleton.restPose());
  for (const Bone left : leftBones) {
    for (const Side side : kSides) {
      const int node = rig.truth[onSide(side, left)];
      model.skeleton.nodes[node].parent = 0;
      model.skeleton.nodes[node].rest = toTransform(glm::inverse(world[0]) * world[node]);
    }
  }
  return model;
}

std::vector<Mat4> posed(const Avatar& avatar, const HumanPose& human) {
  Pose pose(avatar.model.skeleton.nodes.size());
  avatar.rig.apply(human, pose);
  return worldMatrices(avatar.model.skeleton, pose);
}

/// The same mapping as `intact`, and every bone in the same place and turned alike.
void expectMovesLike(const Model& model, const Model& intact) {
  const Avatar avatar = makeAvatar(model);
  const Avatar expected = makeAvatar(intact);
  ASSERT_EQ(differences(model.skeleton, avatar.rig.bones(), expected.rig.bones()), "");
  const HumanPose human = livelyPose(standardBody());
  const std::vector<Mat4> a = posed(avatar, human);
  const std::vector<Mat4> b = posed(expected, human);
  for (const int node : avatar.rig.bones().nodes) {
    for (int column = 0; column < 4 && node != kNoNode; ++column)
      ASSERT_LT(glm::distance(a[node][column], b[node][column]), 1e-3) << model.skeleton.label(node);
  }
}

TEST(RigidParts, MapAsTheBareSkeletonDoesThoughTheHandsAreSkinned) {
  for (const char* family : {"Mixamo", "Unreal", "CharacterCreator", "Daz", "VRoid", "Biped", "SmplX"}) {
    for (const bool named : {true, false}) {
      const SyntheticRig rig = buildRig(scheme(family), {.stance = Stance::A, .named = named});
      const Model model = asRigidParts(rig);
      EXPECT_EQ(differences(model.skeleton, makeAvatar(model).rig.bones(),
                            makeAvatar(withoutMeshes(rig.model)).rig.bones()),
                "")
          << family << named;
    }
  }
}

TEST(RigidParts, GiveTheBodyItsBulk) {
  const SyntheticRig rig = buildRig(scheme("Mixamo"));
  Model model = asRigidParts(rig);
  Mesh barrel{.node = addNode(model, "barrel", rig.truth[kChest], Vec3(0))};
  barrel.positions = {{0.3F, 0, 0.25F},    {0.3F, 50, 0.25F},  {-0.3F, 50, 0.25F},
                      {-0.3F, 50, -0.25F}, {0.3F, 50, -0.25F}, {-0.3F, 0, -0.25F}};
  barrel.indices = {0, 1, 2, 5, 3, 4};
  model.meshes.push_back(barrel);
  EXPECT_NEAR(makeAvatar(model).physique->volumes[kBellyVolume].top.radii.x, 0.3, 0.01);
}

TEST(ControlRigs, KeepFeetAndHandsThatHangFromTheRootOnTheirLimbs) {
  for (const char* family : {"Mixamo", "Unreal", "VRoid", "SmplX", "AutoRigPro"}) {
    for (const std::vector<Bone>& loose : {std::vector{kLeftFoot}, {kLeftHand}, {kLeftFoot, kLeftHand}}) {
      SCOPED_TRACE(testing::Message() << family << ": " << loose.size() << " from " << boneName(loose[0]));
      const SyntheticRig rig = buildRig(scheme(family), {.stance = Stance::A});
      const Model model = withOnRoot(rig, loose);
      expectMovesLike(model, rig.model);
      expectMovesLike(withoutMeshes(model), withoutMeshes(rig.model));
    }
  }
}

TEST(ControlRigs, NeedNoNames) {
  for (const char* tips : {"", "m:$Leg > !shin_end$@foot"}) {
    const SyntheticRig rig = buildRig(scheme("Mixamo"), {.named = false, .extraChains = tips});
    const Model model = withOnRoot(rig, {kLeftFoot});
    EXPECT_EQ(differences(model.skeleton, makeAvatar(model).rig.bones(), rig.truth), "") << tips;
    EXPECT_EQ(differences(model.skeleton, makeAvatar(withoutMeshes(model)).rig.bones(), rig.truth), "")
        << tips;
  }
}

TEST(ControlRigs, TakeAHandleThatMovesSkinForTheFoot) {
  const SyntheticRig rig = buildRig(scheme("Mixamo"));
  Model model = withOnRoot(rig, {kLeftFoot});
  model.skeleton.nodes[rig.truth[kLeftFoot]].name = "FootIK.L";
  model.skeleton.nodes[rig.truth[kRightFoot]].name = "FootIK.R";
  expectMovesLike(model, rig.model);
}

TEST(ControlRigs, BindFromTheSkinWhenSavedMidAnimation) {
  const SyntheticRig rig = buildRig(scheme("Mixamo"), {.savedMidAnimation = true});
  expectMovesLike(withOnRoot(rig, {kLeftFoot}), rig.model);
}

TEST(ControlRigs, ComeBackFromBvhAndGlb) {
  const SyntheticRig rig = buildRig(scheme("Unreal"), {.stance = Stance::A});
  Model model = withoutMeshes(rig.model);
  const std::vector<Mat4> rest = worldMatrices(model.skeleton, model.skeleton.restPose());
  const int root = model.skeleton.find("root");
  for (const Bone foot : {kLeftFoot, kRightFoot}) {
    model.skeleton.nodes[rig.truth[foot]].parent = root;
    model.skeleton.nodes[rig.truth[foot]].rest =
        toTransform(glm::inverse(rest[root]) * rest[rig.truth[foot]]);
  }
  model.skins.push_back({{root}, {Mat4(1)}});
  const Avatar avatar = makeAvatar(model);
  HumanPose human = livelyPose(standardBody());
  human.hips += Vec3(2, 0, 3);
  BakedMotion motion{.frames = {Pose(rest.size())}};
  avatar.rig.apply(human, motion.frames[0]);
  const BoneFrames expected = boneFrames(standardBody(), human);
  const std::string bvh =
      bvhText(avatar.model.skeleton, motion, jointNodes(avatar.model, avatar.rig.bones()));
  const std::string glb = glbBytes(avatar.model, motion, false);
  for (const auto& [name, bytes] : {std::pair<std::string, std::string_view>("x.bvh", bvh), {"x.glb", glb}}) {
    const Avatar back =
        makeAvatar(readModel(name, {.files = FileSource({{name, bytes}})}), {.standOnFloor = false});
    const Skeleton& skeleton = back.model.skeleton;
    EXPECT_EQ(skeleton.label(back.rig.bones()[kLeftFoot]), "foot_l") << name;
    EXPECT_NEAR(back.rig.body().legLength(), standardBody().legLength(), 1e-3) << name;
    const std::vector<Vec3> places =
        worldPositions(skeleton, samplePose(skeleton, back.model.clips.front(), 0));
    for (const char* joint : {"foot_l", "ik_foot_l"})
      EXPECT_LT(glm::distance(places[skeleton.find(joint)], expected[kLeftFoot].position), 2e-3)
          << name << joint;
  }
}

TEST(ControlRigs, MayBeFlatWithoutASkin) {
  for (const char* family : {"Flat", "RigifyDeformOnly"}) {
    const SyntheticRig rig = buildRig(scheme(family));
    EXPECT_EQ(differences(rig.model.skeleton, makeAvatar(withoutMeshes(rig.model)).rig.bones(), rig.truth),
              "")
        << family;
  }
}

TEST(IkHandles, FollowTheHandsAndFeet) {
  const std::string others = R"(
root > !hand_ik.$@hand+0.03,0,0
root > !knee_pole_ik.$@lowerLeg+0,0,0.4)";
  for (const bool reflected : {false, true}) {
    const SyntheticRig rig =
        buildRig(scheme("Unreal"), {.stance = Stance::A, .reflected = reflected, .extraChains = others});
    const Avatar avatar = makeAvatar(rig.model);
    const Skeleton& skeleton = avatar.model.skeleton;
    const std::vector<Mat4> rest = worldMatrices(skeleton, skeleton.restPose());
    const std::vector<Mat4> world = posed(avatar, livelyPose(standardBody()));
    const auto within = [&](const std::vector<Mat4>& at, const char* joint, const char* handle) {
      return toTransform(glm::inverse(at[skeleton.find(joint)]) * at[skeleton.find(handle)]);
    };
    for (const auto& [joint, handle] : {std::pair("hand_l", "ik_hand_l"),
                                        {"hand_r", "ik_hand_r"},
                                        {"foot_l", "ik_foot_l"},
                                        {"foot_r", "ik_foot_r"},
                                        {"hand_r", "hand_ik.r"},
                                        {"root", "ik_foot_root"},
                                        {"root", "knee_pole_ik.l"}}) {
      const Transform now = within(world, joint, handle);
      const Transform before = within(rest, joint, handle);
      EXPECT_LT(glm::distance(now.translation, before.translation), 1e-4) << handle;
      EXPECT_LT(angleBetween(now.rotation, before.rotation), 0.1 * kDegree) << handle;
    }
    // This one rests at the hips.
    EXPECT_LT(glm::length(within(world, "hand_r", "ik_hand_gun").translation), 1e-4);
    EXPECT_LT(angleBetween(within(world, "hand_r", "ik_hand_gun").rotation, kNoRotation), 0.1 * kDegree);
  }
}

/// Its arms end in `hands`.
Scheme withArmsEndingIn(const std::string& hands) {
  return {"handless", {"L", "R"}, {"Index", "Middle", "Ring", "Pinky"}, R"(
scene > Hips=hips > Spine=spine > Chest=chest > Neck=neck > Head=head > !Head_end@head:1
Hips > Thigh.$=upperLeg > Shin.$=lowerLeg > Foot.$=foot > Toe.$=toes
Chest > Shoulder.$=shoulder > UpperArm.$=upperArm > LowerArm.$=lowerArm
)" + hands};
}

constexpr const char* kThumb =
    "LowerArm.$ > Thumb1.$=thumbMetacarpal > Thumb2.$=thumbProximal > Thumb3.$=thumbDistal\n";
const std::string kPalmBones = kThumb + std::string("LowerArm.$ > Palm%.$@palm > %1.$=0 > %2.$=1 > %3.$=2");
const std::string kFingersOnly = kThumb + std::string("LowerArm.$ > %1.$=0 > %2.$=1 > %3.$=2");

TEST(NoHandJoint, LeavesEveryFingerAFinger) {
  for (const std::string& hands : {kPalmBones, kFingersOnly}) {
    for (const bool named : {true, false}) {
      const SyntheticRig rig = buildRig(withArmsEndingIn(hands), {.stance = Stance::A, .named = named});
      const Avatar avatar = makeAvatar(rig.model);
      EXPECT_EQ(differences(buildRig(withArmsEndingIn(hands)).model.skeleton, avatar.rig.bones(), rig.truth),
                "")
          << hands << named;
      EXPECT_THAT(avatar.mapping.doubts, testing::Contains(testing::HasSubstr("no hand joint")));
    }
  }
}

TEST(NoHandJoint, PutsTheWristAtTheEndOfABareForearm) {
  const SyntheticRig rig = buildRig(withArmsEndingIn(""));
  const Avatar avatar = makeAvatar(rig.model);
  EXPECT_EQ(differences(rig.model.skeleton, avatar.rig.bones(), rig.truth), "");
  EXPECT_LT(glm::distance(avatar.rig.body().joint[kRightHand], standardBody().joint[kRightHand]), 0.02);
}

TEST(NoHandJoint, StillTurnsThePalmAndBendsTheWrist) {
  for (const std::string& hands : {kPalmBones, kFingersOnly}) {
    for (const Stance stance : {Stance::A, Stance::PalmsForward}) {
      const SyntheticRig rig = buildRig(withArmsEndingIn(hands), {.stance = stance});
      const Avatar avatar = makeAvatar(rig.model);
      const Body& body = avatar.rig.body();
      ArmPose arm{.wrist = {0.1F, -0.2F, 0.3F}};
      arm.twist = 1.3F;
      arm.extension = 0.6F;
      shareTwist(body, kLeft, arm);
      HumanPose human = tPose(body);
      poseArm(body, kLeft, arm, human);
      const BoneFrame hand = boneFrames(body, human)[kLeftHand];
      const std::vector<Mat4> world = posed(avatar, human);
      const auto at = [&](Bone bone) {
        return avatar.rig.placement().toLocal(Vec3(world[rig.truth[bone]][3]));
      };
      EXPECT_LT(angleBetween(at(kLeftMiddleDistal) - at(kLeftMiddleProximal), hand.rotation * kX), kDegree);
      const Vec3 knuckles =
          glm::conjugate(hand.rotation) * (at(kLeftIndexProximal) - at(kLeftLittleProximal));
      EXPECT_LT(std::abs(signedAngle(knuckles, kZ, kX)), 10 * kDegree);
      EXPECT_LT(
          glm::distance(avatar.rig.placement().toLocal(avatar.rig.placeOf(kLeftHand, world)), hand.position),
          1e-4);
      EXPECT_LT(glm::distance(at(kLeftMiddleProximal), hand.toWorld(body.offset(kLeftMiddleProximal))), 0.01);
    }
  }
}

}  // namespace
}  // namespace gestura::test
