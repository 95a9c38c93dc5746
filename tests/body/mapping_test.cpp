#include "body/mapping/map_humanoid.hpp"
#include "support/files.hpp"
#include "synthetic_rig.hpp"

namespace gestura::test {
namespace {

using namespace impl;
using testing::Contains;
using testing::HasSubstr;

std::string mistakes(const SyntheticRig& rig) {
  return differences(rig.model.skeleton, makeAvatar(rig.model).rig.bones(), rig.truth);
}

std::vector<Bone> fingerBones(int firstFinger = 0) {
  return {kBones.begin() + fingerBone(kLeft, firstFinger, 0), kBones.begin() + kRightEye};
}

TEST(Mapping, KnowsEveryFamilyOfRigsInEveryStance) {
  for (const Scheme& family : schemes()) {
    for (const Stance stance : {Stance::T, Stance::A, Stance::ArmsDown}) {
      const SyntheticRig rig = buildRig(family, {.stance = stance});
      EXPECT_EQ(mistakes(rig), "") << family.name << " in stance " << static_cast<int>(stance);
      EXPECT_EQ(makeAvatar(rig.model).mapping.method, "names and topology") << family.name;
    }
  }
}

TEST(Mapping, FindsTheSameLimbsWithoutNames) {
  for (const Scheme& family : schemes()) {
    // Only their names tie these rigs' parts together.
    if (family.name.starts_with("Rigify") || family.name == "Flat") continue;
    for (const Stance stance : {Stance::T, Stance::A, Stance::ArmsDown}) {
      SyntheticRig rig = buildRig(family, {.stance = stance, .named = false});
      for (const Bone bone : {kJaw, kLeftEye, kRightEye}) rig.truth[bone] = kNoNode;
      const Avatar avatar = makeAvatar(rig.model);
      EXPECT_EQ(differences(buildRig(family).model.skeleton, avatar.rig.bones(), rig.truth), "")
          << family.name << " in stance " << static_cast<int>(stance);
      EXPECT_EQ(avatar.mapping.method, "topology");
    }
  }
}

TEST(Mapping, IgnoresTailsAndWings) {
  const std::string extras = R"(
m:Hips > Tail1@hips+0,0,-0.1 > Tail2@hips+0,-0.2,-0.4 > Tail3@hips+0,-0.3,-0.8 > Tail4@hips+0,0,-1.2
m:Spine1 > $Wing1@chest+0.08,0.15,-0.1 > $Wing2@chest+0.5,0.5,-0.3 > $Wing3@chest+1,0.8,-0.4
$Wing3 > $WingHand@chest+1.5,0.7,-0.4 > $Wing4@chest+1.8,0.6,-0.4)";
  for (const bool named : {true, false}) {
    EXPECT_EQ(mistakes(buildRig(scheme("Mixamo"), {.named = named, .extraChains = extras})), "") << named;
  }
}

TEST(Mapping, LeavesOutWhatTheRigLacks) {
  const std::vector<std::vector<Bone>> gaps{
      fingerBones(), {kNeck}, {kLeftShoulder}, {kLeftToes}, {kChest, kUpperChest}, fingerBones(3)};
  for (const std::vector<Bone>& without : gaps) {
    EXPECT_EQ(mistakes(buildRig(scheme("Mixamo"), {.without = without})), "") << boneName(without[0]);
    EXPECT_EQ(mistakes(buildRig(scheme("Mixamo"), {.named = false, .without = without})), "")
        << "unnamed, " << boneName(without[0]);
  }
  const Avatar neckless = makeAvatar(buildRig(scheme("Mixamo"), {.without = {kNeck}}).model);
  EXPECT_THAT(neckless.mapping.doubts, Contains(HasSubstr("no neck")));
}

TEST(Mapping, SwapsTheSidesOfAReflectedRig) {
  const SyntheticRig rig = buildRig(scheme("Daz"), {.reflected = true});
  EXPECT_EQ(mistakes(rig), "");
  EXPECT_THAT(makeAvatar(rig.model).mapping.doubts, Contains(HasSubstr("the sides were swapped")));
}

TEST(Mapping, TakesCorrections) {
  const SyntheticRig rig = buildRig(scheme("Unreal"));
  MappingOverride corrections{.metresPerUnit = 0.5F};
  corrections.bones[kChest] = "spine_04";
  corrections.bones[kLeftToes] = "";
  BoneMap expected = rig.truth;
  expected[kChest] = rig.model.skeleton.find("spine_04");
  expected[kLeftToes] = kNoNode;
  const Avatar avatar = makeAvatar(rig.model, {corrections});
  EXPECT_EQ(differences(rig.model.skeleton, avatar.rig.bones(), expected), "");
  EXPECT_NEAR(avatar.rig.body().armLength(), 0.275, 1e-4);

  corrections.file = "fix.json";
  corrections.bones[kHead] = "haed";
  EXPECT_THAT(errorOf([&] { makeAvatar(rig.model, {corrections}); }),
              testing::AllOf(HasSubstr("fix.json"), HasSubstr("no node \"haed\"; did you mean head")));
}

TEST(Mapping, FindsTheRestFromCorrectedHandsFeetAndHead) {
  const SyntheticRig rig = buildRig(scheme("Mixamo"), {.named = false});
  MappingOverride corrections;
  for (const Bone bone : {kHead, kLeftHand, kRightHand, kLeftFoot, kRightFoot}) {
    corrections.bones[bone] = rig.model.skeleton.label(rig.truth[mirrored(bone)]);
  }
  const BoneMap found = mapHumanoid(rig.model, rig.model.skeleton.restPose(), corrections).bones;
  for (const Bone bone : kBones) EXPECT_EQ(found[bone], rig.truth[mirrored(bone)]) << boneName(bone);
}

TEST(Mapping, RejectsWhatIsNoHumanoid) {
  const std::vector<Bone> legs{kLeftUpperLeg, kLeftLowerLeg, kLeftFoot, kLeftToes};
  const Scheme snake{"snake", {}, {}, "scene > a@hips > b@spine > c@chest > d@neck > e@head"};
  for (const Model& model :
       {Model{.file = "empty"}, buildRig(snake).model, buildRig(scheme("Mixamo"), {.without = legs}).model}) {
    EXPECT_THAT(
        errorOf([&] { makeAvatar(model); }),
        testing::AllOf(HasSubstr(model.file + ": not recognised as a humanoid"), HasSubstr("--mapping")));
  }
}

TEST(Mapping, DoubtsAFourLeggedAnimal) {
  const Scheme dog{"dog", {"L", "R"}, {}, R"(
scene > a@hips > b@hips+0,0,0.4 > c@hips+0,0,0.8 > d@hips+0,0.1,1 > e@hips+0,0.2,1.1
a > f$@hips+0.1,0,0 > g$@hips+0.1,-0.4,0.1 > h$@hips+0.1,-0.8,0 > i$@hips+0.1,-0.9,0.1
c > j$@hips+0.1,0,0.8 > k$@hips+0.1,-0.4,0.7 > l$@hips+0.1,-0.8,0.8 > m$@hips+0.1,-0.9,0.9)"};
  EXPECT_THAT(makeAvatar(buildRig(dog).model).mapping.doubts, Contains(HasSubstr("four-legged")));
}

}  // namespace
}  // namespace gestura::test
