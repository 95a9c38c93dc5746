#include "core/text.hpp"
#include "formats/model/read_model.hpp"
#include "support/files.hpp"
#include "synthetic_rig.hpp"

namespace gestura::test {
namespace {

using namespace impl;

struct Expected {
  const char* file;
  float height;
  /// The nodes of kRoles, or "-".
  const char* nodes;
};

constexpr std::array kRoles{kHips,         kSpine,        kNeck,
                            kHead,         kLeftShoulder, kLeftUpperArm,
                            kLeftLowerArm, kLeftHand,     kLeftIndexProximal,
                            kLeftUpperLeg, kLeftLowerLeg, kLeftFoot,
                            kLeftToes};

constexpr const char* kUnreal =
    "pelvis,spine_01,neck_01,head,clavicle_l,upperarm_l,lowerarm_l,hand_l,index_01_l,thigh_l,calf_l,foot_l,"
    "ball_l";
constexpr const char* kBiped =
    "Pelvis,Spine,Neck,Head,L Clavicle,L UpperArm,L Forearm,L Hand,L Finger1,L Thigh,L Calf,L Foot,L Toe0";
constexpr const char* kMixamo =
    "Hips,Spine,Neck,Head,LeftShoulder,LeftArm,LeftForeArm,LeftHand,LeftHandIndex1,LeftUpLeg,LeftLeg,"
    "LeftFoot,LeftToeBase";

constexpr Expected kCorpus[] = {
    {"rigs/quaternius_male_unreal.glb", 1.8F, kUnreal},
    {"rigs/sintel_unreal_sparse_morphs.glb", 1.8F, kUnreal},
    {"rigs/quaternius_ual_rigify.gltf", 1.8F,
     "hips,spine.001,neck,head,shoulder.L,upper_arm.L,forearm.L,hand.L,f_index.01.L,thigh.L,shin.L,foot.L,"
     "toe.L"},
    {"rigs/kaykit_mage.glb", 2.2F,
     "hips,spine,-,head,-,upperarm.l,lowerarm.l,wrist.l,-,upperleg.l,lowerleg.l,foot.l,toes.l"},
    {"rigs/cesium_man_unnamed.gltf", 1.5F, "_2,_11,_19,_20,-,_16,_17,_18,-,_7,_8,_9,_10"},
    {"rigs/valid_aian_f1_meshopt.glb", 1.7F, kMixamo},
    {"rigs/rocketbox_female05_apose_cm.glb", 1.7F, kBiped},
    {"rigs/rocketbox_female05_biped.fbx", 1.7F, kBiped},
    {"rigs/crimsom_vrm0.vrm", 1.6F, kMixamo},
    {"rigs/debug_robot_vrm1.vrm", 1.8F,
     "hips,spine,neck,head,shoulder.L,upper_arm.L,lower_arm.L,hand.L,index_proximal.L,upper_leg.L,lower_leg."
     "L,foot.L,toes.L"},
    {"rigs/three_vrm_test.vrma", 1.7F,
     "hips,spine,neck,head,leftShoulder,leftUpperArm,leftLowerArm,leftHand,leftIndexProximal,leftUpperLeg,"
     "leftLowerLeg,leftFoot,leftToes"},
    {"bvh/cmu_01_01.bvh", 1.6F,
     "Hips,LowerBack,Neck,Head,LeftShoulder,LeftArm,LeftForeArm,LeftHand,-,LeftUpLeg,LeftLeg,LeftFoot,"
     "LeftToeBase"},
    {"bvh/cmu_05_20_motionbuilder.bvh", 1.6F,
     "Hips,LowerBack,Neck,Head,LeftShoulder,LeftArm,LeftForeArm,LeftHand,LeftHandIndex1,LeftUpLeg,LeftLeg,"
     "LeftFoot,LeftToeBase"},
    {"bvh/cmu_05_20_daz.bvh", 1.6F,
     "hip,abdomen,neck,head,lCollar,lShldr,lForeArm,lHand,lIndex1,lThigh,lShin,lFoot,-"},
    {"bvh/makehuman_tpose_zup.bvh", 1.7F,
     "root,spine05,neck01,head,clavicle.L,upperarm01.L,lowerarm01.L,wrist.L,finger2-1.L,upperleg01.L,"
     "lowerleg01.L,foot.L,-"},
    {"bvh/pymo_walk.bvh", 1.6F,
     "Hips,Spine,-,Head,LeftShoulder,LeftArm,LeftForeArm,LeftHand,-,LeftUpLeg,LeftLeg,LeftFoot,LeftToeBase"},
    {"bvh/smartbody_adil_gesture1.bvh", 1.7F,
     "Hip,LowerSpine,Neck,Head,LClavicle,LShoulder,LForearm,LHand,LFinger1,LThigh,LShin,LFoot,LToe"},
    {"smartbody/brad_idle03/ChrBrad.sk", 1.8F,
     "Root,SpineA,NeckA,SkullA,ClavicleLf,ShoulderLf,ElbowLf,WristLf,IndexALf,HipLf,KneeLf,AnkleLf,BallLf"},
    {"smartbody/common/common.sk", 1.8F,
     "base,spine1,spine4,skullbase,l_sternoclavicular,l_shoulder,l_elbow,l_wrist,l_index1,l_hip,l_knee,l_"
     "ankle,l_forefoot"},
};

TEST(Corpus, MapsAsItsAuthorsMeant) {
  REQUIRE_CORPUS();
  for (const Expected& entry : kCorpus) {
    SCOPED_TRACE(entry.file);
    const Avatar avatar = makeAvatar(readModel(corpus() / entry.file));
    const BoneMap& bones = avatar.rig.bones();
    const std::vector<std::string_view> nodes = split(entry.nodes, ",");
    for (std::size_t i = 0; i < kRoles.size(); ++i) {
      const Bone role = kRoles[i];
      EXPECT_THAT(bones.has(role) ? avatar.model.skeleton.label(bones[role]) : "-",
                  testing::EndsWith(std::string(nodes[i])))
          << boneName(role);
    }
    for (const Bone bone : kBones) EXPECT_EQ(bones.has(bone), bones.has(mirrored(bone))) << boneName(bone);
    EXPECT_NEAR(avatar.physique->height(), entry.height, 0.1);
    EXPECT_NEAR(avatar.rig.placement().position.y, 0, 0.02);
    EXPECT_GT(avatar.rig.body().offset(kLeftToes).z, 0);
  }
}

TEST(Corpus, MapsTheSameWithMeaninglessNames) {
  REQUIRE_CORPUS();
  for (const Expected& entry : kCorpus) {
    Model model = readModel(corpus() / entry.file);
    const Avatar named = makeAvatar(model);
    model.declaredBones.reset();
    for (int node = 0; node < model.skeleton.size(); ++node)
      model.skeleton.nodes[node].name = "Bone" + std::to_string(node * 37 % 101);
    BoneMap found = makeAvatar(model).rig.bones();
    // The face, and a lone stub of a finger, are known by name only.
    const bool wholeHands = named.rig.bones().has(kLeftLittleProximal);
    for (const Bone bone : kBones) {
      if (bone == kJaw || asLeft(bone) == kLeftEye || (isFinger(bone) && !wholeHands))
        found[bone] = named.rig.bones()[bone];
    }
    EXPECT_EQ(differences(named.model.skeleton, found, named.rig.bones()), "") << entry.file;
  }
}

}  // namespace
}  // namespace gestura::test
