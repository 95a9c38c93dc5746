#include "synthetic_rig.hpp"

namespace gestura::test {

const std::vector<Scheme>& schemes() {
  static const std::vector<Scheme> kSchemes{
      {"Mixamo", {"Left", "Right"}, {"Index", "Middle", "Ring", "Pinky"}, R"(
scene > m:Hips=hips > m:Spine=spine > m:Spine1=chest > m:Spine2=upperChest > m:Neck=neck > m:Head=head
m:Head > !m:HeadTop_End@head:1
m:Spine2 > m:$Shoulder=shoulder > m:$Arm=upperArm > m:$ForeArm=lowerArm > m:$Hand=hand
m:$Hand > m:$HandThumb1=thumbMetacarpal > m:$HandThumb2=thumbProximal > m:$HandThumb3=thumbDistal
m:$HandThumb3 > !m:$HandThumb4@thumbDistal:1
m:$Hand > m:$Hand%1=0 > m:$Hand%2=1 > m:$Hand%3=2 > !m:$Hand%4@2:1
m:Hips > m:$UpLeg=upperLeg > m:$Leg=lowerLeg > m:$Foot=foot > m:$ToeBase=toes > !m:$Toe_End@toes:1)"},
      {"Unreal", {"l", "r"}, {"index", "middle", "ring", "pinky"}, R"(
scene > !root@hips+0,-0.96,0 > pelvis=hips > spine_01=spine > spine_02@spine:0.5 > spine_03=chest
spine_03 > spine_04@chest:0.5 > spine_05=upperChest > neck_01=neck > neck_02@neck:0.5 > head=head
spine_05 > clavicle_$=shoulder > upperarm_$=upperArm > lowerarm_$=lowerArm > hand_$=hand
hand_$ > thumb_01_$=thumbMetacarpal > thumb_02_$=thumbProximal > thumb_03_$=thumbDistal
hand_$ > %_metacarpal_$@palm > %_01_$=0 > %_02_$=1 > %_03_$=2
clavicle_$ > clavicle_scap_$@shoulder+0.08,0,-0.08
spine_05 > clavicle_pec_$@upperChest+0.09,0.05,0.1
upperarm_$ > upperarm_twist_01_$@upperArm:0.33
upperarm_$ > upperarm_twist_02_$@upperArm:0.66 > upperarm_bicep_$@upperArm+0.18,0,0.04
lowerarm_$ > lowerarm_twist_02_$@lowerArm:0.33
lowerarm_$ > lowerarm_twist_01_$@lowerArm:0.66
lowerarm_$ > !lowerarm_correctiveRoot_$@lowerArm > lowerarm_in_$@lowerArm+0.01,-0.03,0
hand_$ > wrist_inner_$@hand+0,-0.02,0
hand_$ > !weapon_$@hand+0.08,-0.03,0
pelvis > thigh_$=upperLeg > calf_$=lowerLeg > foot_$=foot > ball_$=toes
thigh_$ > thigh_twist_01_$@upperLeg:0.33
calf_$ > calf_twist_01_$@lowerLeg:0.66
foot_$ > ankle_bck_$@foot+0,0,-0.04
root > !ik_foot_root@hips+0,-0.96,0
ik_foot_root > !ik_foot_$@foot
root > !ik_hand_root@hips+0,-0.96,0 > !ik_hand_gun@hips
ik_hand_gun > !ik_hand_$@hand)"},
      {"CharacterCreator", {"CC_Base_L", "CC_Base_R"}, {"Index", "Mid", "Ring", "Pinky"}, R"(
scene > !CC_Base_BoneRoot@hips+0,-0.96,0 > !CC_Base_Hip=hips > CC_Base_Waist=spine
CC_Base_Waist > CC_Base_Spine01=chest > CC_Base_Spine02=upperChest > CC_Base_NeckTwist01=neck
CC_Base_NeckTwist01 > CC_Base_NeckTwist02@neck:0.5 > CC_Base_Head=head > !CC_Base_FacialBone@head
CC_Base_FacialBone > CC_Base_JawRoot=jaw > CC_Base_Tongue01@jaw+0,0,0.03
CC_Base_FacialBone > $_Eye=eye
CC_Base_Hip > CC_Base_Pelvis@hips
CC_Base_Spine02 > $_Clavicle=shoulder > !$_Upperarm=upperArm > !$_Forearm=lowerArm > $_Hand=hand
$_Hand > $_Thumb1=thumbMetacarpal > $_Thumb2=thumbProximal > $_Thumb3=thumbDistal
$_Hand > $_%1=0 > $_%2=1 > $_%3=2
$_Upperarm > $_UpperarmTwist01@upperArm > $_UpperarmTwist02@upperArm:0.5
$_Forearm > $_ForearmTwist01@lowerArm > $_ForearmTwist02@lowerArm:0.5
$_Forearm > $_ElbowShareBone@lowerArm
CC_Base_Spine02 > $_RibsTwist@upperChest+0.1,0,0.1 > $_Breast@upperChest+0.1,0,0.13
CC_Base_Pelvis > !$_Thigh=upperLeg > !$_Calf=lowerLeg > $_Foot=foot > $_ToeBase=toes
$_Thigh > $_ThighTwist01@upperLeg > $_ThighTwist02@upperLeg:0.5
$_Calf > $_KneeShareBone@lowerLeg
$_Foot > $_ToeBaseShareBone@toes
$_ToeBase > $_%Toe1@toes:0.4)"},
      {"Daz", {"l", "r"}, {"Index", "Mid", "Ring", "Pinky"}, R"(
scene > !hip=hips > abdomenLower=spine > abdomenUpper=chest > chestLower@chest:0.6
chestLower > chestUpper=upperChest > neckLower=neck > neckUpper@neck:0.5 > head=head > lowerJaw=jaw
head > $Eye=eye
head > $Ear@head+0.07,0.05,0
chestLower > $Pectoral@chest+0.05,0.1,0.05
hip > pelvis@hips+0,0.01,0
chestUpper > $Collar=shoulder > $ShldrBend=upperArm > $ShldrTwist@upperArm:0.45 > $ForearmBend=lowerArm
$ForearmBend > $ForearmTwist@lowerArm:0.5 > $Hand=hand
$Hand > $Thumb1=thumbMetacarpal > $Thumb2=thumbProximal > $Thumb3=thumbDistal
$Hand > $Carpal%@palm > $%1=0 > $%2=1 > $%3=2
pelvis > $ThighBend=upperLeg > $ThighTwist@upperLeg:0.45 > $Shin=lowerLeg > $Foot=foot > $Toe=toes
$Toe > $BigToe@toes:0.4
$Foot > $Metatarsals@foot:0.2)"},
      {"Rigify", {"L", "R"}, {"index", "middle", "ring", "pinky"}, R"(
scene > !root@hips+0,-0.96,0 > DEF-spine=hips > DEF-spine.001=spine > DEF-spine.002=chest
DEF-spine.002 > DEF-spine.003=upperChest > DEF-spine.004=neck > DEF-spine.005@neck:0.5
DEF-spine.005 > DEF-spine.006=head
root > !torso@hips:0.5 > !MCH-spine@spine > !tweak_spine@hips > !ORG-spine@hips
torso > !spine_fk.003@upperChest > !tweak_spine.003@upperChest > !ORG-spine.003@upperChest
spine_fk.003 > !MCH-ROT-neck@neck > !neck@neck > !head@head > !ORG-spine.006@head > !ORG-face@head
ORG-face > DEF-nose@head+0,0.05,0.1
ORG-spine.003 > !ORG-shoulder.$@shoulder > DEF-shoulder.$=shoulder
ORG-shoulder.$ > DEF-upper_arm.$=upperArm > DEF-upper_arm.$.001@upperArm:0.5 > DEF-forearm.$=lowerArm
DEF-forearm.$ > DEF-forearm.$.001@lowerArm:0.5 > DEF-hand.$=hand
ORG-shoulder.$ > !ORG-upper_arm.$@upperArm > !ORG-forearm.$@lowerArm > !ORG-hand.$@hand
ORG-shoulder.$ > !upper_arm_fk.$@upperArm > !forearm_fk.$@lowerArm > !hand_fk.$@hand
root > !MCH-hand_ik.parent.$@hand > !hand_ik.$@hand
ORG-hand.$ > !ORG-palm.%.$@palm > DEF-palm.%.$@palm
ORG-palm.%.$ > DEF-f_%.01.$=0 > DEF-f_%.02.$=1 > DEF-f_%.03.$=2
ORG-palm.index.$ > DEF-thumb.01.$=thumbMetacarpal > DEF-thumb.02.$=thumbProximal
DEF-thumb.02.$ > DEF-thumb.03.$=thumbDistal
ORG-spine.003 > DEF-breast.$@upperChest+0.1,0.03,0.05
ORG-spine > DEF-pelvis.$@hips
ORG-spine > DEF-thigh.$=upperLeg > DEF-thigh.$.001@upperLeg:0.5 > DEF-shin.$=lowerLeg
DEF-shin.$ > DEF-shin.$.001@lowerLeg:0.5 > DEF-foot.$=foot > DEF-toe.$=toes
ORG-spine > !ORG-thigh.$@upperLeg > !ORG-shin.$@lowerLeg > !ORG-foot.$@foot > !ORG-toe.$@toes
root > !foot_ik.$@foot)"},
      {"RigifyDeformOnly", {"L", "R"}, {"index", "middle", "ring", "pinky"}, R"(
scene > DEF-spine=hips > DEF-spine.001=spine > DEF-spine.002=chest > DEF-spine.003=upperChest
DEF-spine.003 > DEF-spine.004=neck > DEF-spine.005@neck:0.5 > DEF-spine.006=head
scene > DEF-shoulder.$=shoulder
scene > DEF-upper_arm.$=upperArm > DEF-upper_arm.$.001@upperArm:0.5 > DEF-forearm.$=lowerArm
DEF-forearm.$ > DEF-forearm.$.001@lowerArm:0.5 > DEF-hand.$=hand
scene > DEF-thigh.$=upperLeg > DEF-thigh.$.001@upperLeg:0.5 > DEF-shin.$=lowerLeg
DEF-shin.$ > DEF-shin.$.001@lowerLeg:0.5 > DEF-foot.$=foot > DEF-toe.$=toes
scene > DEF-nose@head+0,0.05,0.1
scene > DEF-breast.$@upperChest+0.1,0.05,0.05
scene > DEF-thumb.01.$=thumbMetacarpal > DEF-thumb.02.$=thumbProximal > DEF-thumb.03.$=thumbDistal
scene > DEF-f_%.01.$=0 > DEF-f_%.02.$=1 > DEF-f_%.03.$=2)"},
      {"Flat", {"Left", "Right"}, {"index", "middle", "ring", "pinky"}, R"(
scene > $Hand=hand
scene > Head=head
scene > Neck=neck
scene > Chest=chest
scene > Spine=spine
scene > Hips=hips
scene > $Shoulder=shoulder
scene > $Arm=upperArm
scene > $ForeArm=lowerArm
scene > $UpLeg=upperLeg
scene > $Leg=lowerLeg
scene > $Foot=foot
scene > $Toes=toes)"},
      {"AutoRigPro", {"l", "r"}, {"index", "middle", "ring", "pinky"}, R"(
scene > !c_traj@hips+0,-0.96,0 > root.x=hips > spine_01.x=spine > spine_02.x=chest
spine_02.x > spine_03.x=upperChest > neck.x=neck > head.x=head
spine_03.x > shoulder.$=shoulder > arm_stretch.$=upperArm > forearm_stretch.$=lowerArm > hand.$=hand
arm_stretch.$ > arm_twist.$@upperArm
forearm_stretch.$ > forearm_twist.$@lowerArm:0.5
hand.$ > c_thumb1.$=thumbMetacarpal > c_thumb2.$=thumbProximal > c_thumb3.$=thumbDistal
hand.$ > c_%1_base.$@palm > c_%1.$=0 > c_%2.$=1 > c_%3.$=2
root.x > thigh_stretch.$=upperLeg > leg_stretch.$=lowerLeg > foot.$=foot > toes_01.$=toes
thigh_stretch.$ > thigh_twist.$@upperLeg
leg_stretch.$ > leg_twist.$@lowerLeg:0.5)"},
      {"VRoid", {"L", "R"}, {"Index", "Middle", "Ring", "Little"}, R"(
scene > !Root@hips+0,-0.96,0 > J_Bip_C_Hips=hips > J_Bip_C_Spine=spine > J_Bip_C_Chest=chest
J_Bip_C_Chest > J_Bip_C_UpperChest=upperChest > J_Bip_C_Neck=neck > J_Bip_C_Head=head
J_Bip_C_Head > J_Adj_$_FaceEye=eye
J_Bip_C_Head > J_Sec_Hair1_$@head+0.08,0.16,-0.05 > J_Sec_Hair2_$@head+0.14,0,-0.1
J_Sec_Hair2_$ > J_Sec_Hair3_$@head+0.16,-0.2,-0.14 > J_Sec_Hair4_$@head+0.16,-0.4,-0.16
J_Sec_Hair4_$ > J_Sec_Hair5_$@head+0.16,-0.6,-0.16
J_Bip_C_UpperChest > J_Sec_$_Bust1@upperChest+0.06,0,0.06 > J_Sec_$_Bust2@upperChest+0.07,0,0.1
J_Bip_C_UpperChest > J_Bip_$_Shoulder=shoulder > J_Bip_$_UpperArm=upperArm > J_Bip_$_LowerArm=lowerArm
J_Bip_$_LowerArm > J_Bip_$_Hand=hand
J_Bip_$_Hand > J_Bip_$_Thumb1=thumbMetacarpal > J_Bip_$_Thumb2=thumbProximal
J_Bip_$_Thumb2 > J_Bip_$_Thumb3=thumbDistal
J_Bip_$_Hand > J_Bip_$_%1=0 > J_Bip_$_%2=1 > J_Bip_$_%3=2
J_Bip_C_Hips > J_Bip_$_UpperLeg=upperLeg > J_Bip_$_LowerLeg=lowerLeg > J_Bip_$_Foot=foot
J_Bip_$_Foot > J_Bip_$_ToeBase=toes
J_Bip_C_Hips > J_Sec_$_SkirtSide0@hips+0.15,0,0 > J_Sec_$_SkirtSide1@hips+0.2,-0.2,0
J_Sec_$_SkirtSide1 > J_Sec_$_SkirtSide2@hips+0.25,-0.4,0 > J_Sec_$_SkirtSide3@hips+0.3,-0.6,0)"},
      {"Biped", {"Bip01 L", "Bip01 R"}, {"1", "2", "3", "4"}, R"(
scene > !Bip01@hips > Bip01 Pelvis=hips > Bip01 Spine=spine > Bip01 Spine1=chest
Bip01 Spine1 > Bip01 Spine2=upperChest > Bip01 Neck=neck > Bip01 Head=head > !Bip01 HeadNub@head:1
Bip01 > !Bip01 Footsteps@hips+0,-0.96,0
Bip01 Neck > $ Clavicle=shoulder > $ UpperArm=upperArm > !$ Forearm=lowerArm > $ Hand=hand
$ UpperArm > $ ForeTwist@lowerArm > $ ForeTwist1@lowerArm:0.5
$ Clavicle > $UpArmTwist@upperArm
$ Hand > $ Finger0=thumbMetacarpal > $ Finger01=thumbProximal > $ Finger02=thumbDistal
$ Finger02 > !$ Finger0Nub@thumbDistal:1
$ Hand > $ Finger%=0 > $ Finger%1=1 > $ Finger%2=2 > !$ Finger%Nub@2:1
Bip01 Spine > $ Thigh=upperLeg > $ Calf=lowerLeg > $ Foot=foot > $ Toe0=toes > !$ Toe0Nub@toes:1)"},
      {"Smpl", {"left", "right"}, {"index", "middle", "ring", "pinky"}, R"(
scene > pelvis=hips > spine1=spine > spine2=chest > spine3=upperChest > neck=neck > head=head
spine3 > $_collar=shoulder > $_shoulder=upperArm > $_elbow=lowerArm > $_wrist=hand > $_hand@hand:1
pelvis > $_hip=upperLeg > $_knee=lowerLeg > $_ankle=foot > $_foot=toes)"},
      {"SmplX", {"left", "right"}, {"index", "middle", "ring", "pinky"}, R"(
scene > !root@hips+0,-0.96,0 > pelvis=hips > spine1=spine > spine2=chest > spine3=upperChest > neck=neck
neck > head=head > jaw=jaw
head > $_eye_smplhf=eye
spine3 > $_collar=shoulder > $_shoulder=upperArm > $_elbow=lowerArm > $_wrist=hand
$_wrist > $_%1=0 > $_%2=1 > $_%3=2
$_wrist > $_thumb1=thumbMetacarpal > $_thumb2=thumbProximal > $_thumb3=thumbDistal
pelvis > $_hip=upperLeg > $_knee=lowerLeg > $_ankle=foot > $_foot=toes)"},
      {"SmplH", {"l", "r"}, {"index", "middle", "ring", "pinky"}, R"(
scene > f_avg_Pelvis=hips > Spine1=spine > Spine2=chest > Spine3=upperChest > Neck=neck > Head=head
Head > $eye=eye
Spine3 > $_Collar=shoulder > $_Shoulder=upperArm > $_Elbow=lowerArm > $_Wrist=hand
$_Wrist > $%0=0 > $%1=1 > $%2=2
$_Wrist > $thumb0=thumbMetacarpal > $thumb1=thumbProximal > $thumb2=thumbDistal
f_avg_Pelvis > $_Hip=upperLeg > $_Knee=lowerLeg > $_Ankle=foot > $_Foot=toes)"},
      {"Xsens",
       {"Left", "Right"},
       {},
       R"(
scene > Pelvis=hips > L5=spine > L3=chest > T12@chest:0.6 > T8=upperChest > Neck=neck > Head=head
T8 > $Shoulder=shoulder > $UpperArm=upperArm > $ForeArm=lowerArm > $Hand=hand
Pelvis > $UpperLeg=upperLeg > $LowerLeg=lowerLeg > $Foot=foot > $Toe=toes)",
       false},
      {"Rokoko",
       {"Left", "Right"},
       {"2", "3", "4", "5"},
       R"(
scene > Root@hips+0,-0.96,0 > Hips=hips > Spine1=spine > Spine2=chest > Spine3@chest:0.6
Spine3 > Spine4=upperChest > Neck=neck > Head=head
Spine4 > $Shoulder=shoulder > $Arm=upperArm > $ForeArm=lowerArm > $Hand=hand
Hips > $Thigh=upperLeg > $Shin=lowerLeg > $Foot=foot > $Toe=toes > !$ToeTip@toes:1
$Hand > $Finger1Metacarpal=thumbMetacarpal > $Finger1Proximal=thumbProximal > $Finger1Distal=thumbDistal
$Finger1Distal > !$Finger1Tip@thumbDistal:1
$Hand > $Finger%Metacarpal@palm > $Finger%Proximal=0 > $Finger%Medial=1 > $Finger%Distal=2
$Finger%Distal > !$Finger%Tip@2:1)",
       false},
      {"Kinect",
       {"Left", "Right"},
       {},
       R"(
scene > SpineBase=hips > SpineMid=spine > SpineShoulder=chest > Neck=neck > Head=head
SpineShoulder > Shoulder$=upperArm > Elbow$=lowerArm > Wrist$=hand > Hand$@hand:0.8 > HandTip$@hand:1.9
SpineBase > Hip$=upperLeg > Knee$=lowerLeg > Ankle$=foot > Foot$=toes)",
       false},
      {"Asf",
       {"l", "r"},
       {},
       R"(
scene > root=hips > lowerback=spine > upperback=chest > thorax=upperChest > lowerneck=neck
lowerneck > upperneck@neck:0.5 > head=head
thorax > $clavicle=shoulder > $humerus=upperArm > $radius=lowerArm > $wrist@lowerArm:0.67 > $hand=hand
root > $hipjoint@hips > $femur=upperLeg > $tibia=lowerLeg > $foot=foot > $toes=toes)",
       false},
      {"HundredStyles",
       {"Left", "Right"},
       {},
       R"(
scene > Hips=hips > Chest=spine > Chest2=chest > Chest3@chest:0.6 > Chest4=upperChest > Neck=neck
Neck > Head=head
Chest4 > $Collar=shoulder > $Shoulder=upperArm > $Elbow=lowerArm > $Wrist=hand
Hips > $Hip=upperLeg > $Knee=lowerLeg > $Ankle=foot > $Toe=toes)",
       false},
      {"Bandai",
       {"L", "R"},
       {},
       R"(
scene > joint_Root@hips+0,-0.96,0 > Hips=hips > Spine=spine > Chest=chest > Neck=neck > Head=head
Chest > Shoulder_$=shoulder > UpperArm_$=upperArm > LowerArm_$=lowerArm > Hand_$=hand
Hips > UpperLeg_$=upperLeg > LowerLeg_$=lowerLeg > Foot_$=foot > Toes_$=toes)",
       false},
      {"Mmd", {"左", "右"}, {"人指", "中指", "薬指", "小指"}, R"(
scene > !全ての親@hips+0,-0.96,0 > !センター@hips+0,-0.35,0 > !腰=hips > 上半身=spine > 上半身2=chest > 首=neck > 頭=head
頭 > !両目@head+0,0.25,0
頭 > $目=eye
腰 > 下半身@hips+0,0.08,0
上半身2 > $肩=shoulder > $腕=upperArm > $腕捩@upperArm:0.6 > $ひじ=lowerArm > $手捩@lowerArm:0.6 > $手首=hand
$手首 > !$ダミー@hand+0.06,-0.03,0
$手首 > $親指０=thumbMetacarpal > $親指１=thumbProximal > $親指２=thumbDistal > !$親指先@thumbDistal:1
$手首 > $%１=0 > $%２=1 > $%３=2 > !$%先@2:1
下半身 > !$足@upperLeg > !$ひざ@lowerLeg > !$足首@foot > !$つま先@toes:1
下半身 > $足D=upperLeg > $ひざD=lowerLeg > $足首D=foot > $足先EX=toes
全ての親 > !$足ＩＫ@foot > !$つま先ＩＫ@toes:1)"},
  };
  return kSchemes;
}

const Scheme& scheme(const std::string& name) { return *std::ranges::find(schemes(), name, &Scheme::name); }

}  // namespace gestura::test
