#include <map>

#include "body/face/face_lexicon.hpp"
#include "body/mannequin/mannequin.hpp"
#include "body/retarget/mirrored_name.hpp"
#include "body/rig/avatar.hpp"
#include "formats/model/read_model.hpp"
#include "support/files.hpp"

namespace gestura::impl {
namespace {

using testing::ElementsAre;
using testing::FloatEq;
using testing::Gt;
using testing::IsEmpty;
using testing::Key;
using testing::Pair;

Model withMorphs(const std::vector<std::string>& names) {
  Model model;
  for (const std::string& name : names)
    model.morphs.push_back({name, 0, static_cast<int>(model.morphs.size())});
  return model;
}

BoneMap withBones(std::initializer_list<Bone> present) {
  BoneMap bones;
  for (const Bone bone : present) bones[bone] = bone;
  return bones;
}

FacePose only(FaceShape shape) {
  FacePose face;
  face.shapes[shape] = 1;
  return face;
}

FacePose only(Viseme viseme) {
  FacePose face;
  face[viseme] = 1;
  return face;
}

/// The channels that are not zero.
std::map<std::string, float> moved(const FaceRig& rig, const FacePose& face) {
  std::vector<float> weights(rig.channels().size(), -1);
  rig.weigh(face, weights);
  std::map<std::string, float> byName;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] != 0) byName[rig.channels()[i].name] = weights[i];
  }
  return byName;
}

std::map<std::string, float> moved(const std::vector<std::string>& morphs, const FacePose& face) {
  return moved(FaceRig(withMorphs(morphs), {}), face);
}

TEST(FaceRig, KnowsTheSpellingsOfALeftBlink) {
  for (const std::string name :
       {"eyeBlinkLeft", "EyeBlinkLeft", "eyeBlink_L", "eyeblinkleft", "Eye_Blink_L", "AK_09_EyeBlinkLeft",
        "A14_Eye_Blink_Left", "blendShape1.eyeBlink_L", "head:eyeBlink.L.001", "Blink_Left", "vrc.blink_left",
        "Face.M_F00_000_00_Fcl_EYE_Close_L", "h_expressions.LeyeClose_h", "L_Eye_Blink"}) {
    EXPECT_THAT(moved({"Fat", name}, only(kEyeBlinkLeft)), ElementsAre(Pair(name, 1))) << name;
    EXPECT_THAT(moved({name}, only(kEyeBlinkRight)), IsEmpty()) << name;
  }
}

TEST(FaceRig, KnowsTheSpellingsOfAVowel) {
  for (const std::string name : {"viseme_O", "viseme_oh", "AA_VI_13_O", "vrc.v_oh", "x:blendShape1.vrc_v_oh",
                                 "Fcl_MTH_O", "Oh", "O", "お"})
    EXPECT_THAT(moved({name}, only(Viseme::O)), ElementsAre(Pair(name, 1))) << name;
  EXPECT_THAT(FaceRig(withMorphs({"Hair_O", "Skirt_A", "Body_Happy", "Left", "12", ""}), {}).channels(),
              IsEmpty());
}

TEST(FaceRig, DrivesOneOfTwoSetsButEveryMesh) {
  Model model = withMorphs({"SR_01_Jaw_Open", "mouthOpen", "jawOpen"});
  model.morphs.push_back({"Jaw_Open", 1});
  EXPECT_THAT(moved(FaceRig(model, {}), only(kJawOpen)),
              ElementsAre(Pair("Jaw_Open", 1), Pair("jawOpen", 1)));
}

TEST(FaceRig, AMorphForBothSidesTakesTheirMean) {
  EXPECT_THAT(moved({"mouthSmile"}, only(kMouthSmileRight)), ElementsAre(Pair("mouthSmile", 0.5F)));
  EXPECT_THAT(moved({"mouthSmile", "mouthSmileRight", "mouthSmileLeft"}, only(kMouthSmileRight)),
              ElementsAre(Key("mouthSmileRight")));
}

TEST(FaceRig, SpeaksWithVisemesElseArkitElseVowelsElseAnOpenMouth) {
  std::vector<std::string> morphs{"mouthOpen", "viseme_RR", "jawOpen", "mouthPucker"};
  EXPECT_THAT(moved(morphs, only(Viseme::RR)), ElementsAre(Key("viseme_RR")));
  EXPECT_THAT(moved(morphs, only(Viseme::U)), ElementsAre(Key("jawOpen"), Pair("mouthPucker", Gt(0.5F))));
  morphs = {"A", "I", "U", "E", "O"};
  EXPECT_THAT(moved(morphs, only(Viseme::SS)), ElementsAre(Key("I")));
  EXPECT_THAT(moved(morphs, only(Viseme::PP)), IsEmpty());
  EXPECT_THAT(moved(morphs, only(kJawOpen)), ElementsAre(Pair("A", 1)));
  EXPECT_GT(moved({"mouthOpen"}, only(Viseme::Aa)).at("mouthOpen"),
            moved({"mouthOpen"}, only(Viseme::I)).at("mouthOpen"));
}

TEST(FaceRig, TurnsTheJawOnlyWhereNoMorphOpensIt) {
  const auto chinDrop = [](const std::vector<std::string>& morphs, Viseme viseme) {
    HumanPose pose;
    FaceRig(withMorphs(morphs), withBones({kJaw})).turnJaw(only(viseme), pose);
    return -(pose.rotation[kJaw] * kZ).y;
  };
  EXPECT_GT(chinDrop({"blink"}, Viseme::Aa), 0.1);
  EXPECT_EQ(chinDrop({"blink"}, Viseme::PP), 0);
  EXPECT_EQ(chinDrop({"viseme_aa"}, Viseme::Aa), 0);
  EXPECT_GT(chinDrop({"V_Open", "V_Explosive"}, Viseme::Aa), 0.1) << "Character Creator's move only the lips";

  const FaceRig jawOnly(Model(), withBones({kJaw}));
  EXPECT_TRUE(jawOnly.shows(faceLexeme("OPEN_MOUTH").value()));
  EXPECT_FALSE(jawOnly.shows(faceLexeme("RAISE_BROWS").value()));
}

TEST(FaceRig, LooksByMorphsOnlyWithoutEyeBones) {
  Model model = withMorphs({"eyeLookOutLeft"});
  const BoneMap eyes = withBones({kLeftEye, kRightEye});
  EXPECT_TRUE(FaceRig(model, {}).shows(only(kEyeLookOutLeft)));
  EXPECT_FALSE(FaceRig(model, eyes).shows(only(kEyeLookOutLeft)));
  model.looksByExpression = true;
  EXPECT_TRUE(FaceRig(model, eyes).shows(only(kEyeLookOutLeft)));
}

TEST(FaceRig, AnExpressionMovesWhatItBindsOnce) {
  Model model = withMorphs({"Fcl_MTH_A", "shape7"});
  model.morphs[1].rest = 0.2F;
  model.expressions = {{"aa", {{0, 0.8F}, {1, 0.5F}}}, {"lookLeft"}};
  const FaceRig rig(model, {});
  EXPECT_THAT(moved(rig, only(Viseme::Aa)),
              ElementsAre(Pair("Fcl_MTH_A", 0.8F), Pair("aa", 1), Pair("shape7", FloatEq(0.6F))));
  FacePose left = only(kEyeLookOutLeft);
  left.shapes[kEyeLookInRight] = 1;
  EXPECT_THAT(moved(rig, left), ElementsAre(Pair("lookLeft", 1), Pair("shape7", 0.2F)));
}

std::vector<std::string> dazVisemes(const std::string& prefix) {
  std::vector<std::string> names;
  for (const char* sound :
       {"AA", "EE", "EH", "ER", "F", "IH", "IY", "K", "L", "M", "OW", "S", "SH", "T", "TH", "UW", "W"})
    names.push_back(prefix + sound);
  return names;
}

TEST(FaceRig, SpeaksWithAllOfDazsVisemes) {
  using enum Viseme;
  const std::map<Viseme, std::vector<std::string>> sounds{
      {PP, {"M"}}, {FF, {"F"}},     {TH, {"TH"}}, {DD, {"T"}},  {Kk, {"K"}}, {CH, {"SH"}},
      {SS, {"S"}}, {Nn, {"L"}},     {RR, {"ER"}}, {Aa, {"AA"}}, {E, {"EH"}}, {I, {"EE", "IH", "IY"}},
      {O, {"OW"}}, {U, {"UW", "W"}}};
  for (const std::string prefix :
       {"Genesis8Male__eCTRLv", "head.eCTRLv", "facs_ctrl_v", "Genesis9__facs_ctrl_v"}) {
    for (const auto& [viseme, expected] : sounds) {
      std::vector<std::string> found;
      float sum = 0;
      for (const auto& [name, weight] : moved(dazVisemes(prefix), only(viseme))) {
        found.push_back(name.substr(prefix.size()));
        sum += weight;
      }
      EXPECT_EQ(found, expected) << prefix;
      EXPECT_FLOAT_EQ(sum, 1) << prefix;
    }
  }
  EXPECT_THAT(moved({"eCTRLvAA", "eCTRLvUW"}, only(U)), ElementsAre(Pair("eCTRLvUW", 1)));
}

TEST(FaceRig, BlinksAndSmilesWithDazsControlsButNotItsCorrectives) {
  for (const std::string name :
       {"Genesis8Female__eCTRLEyesClosedL", "facs_jnt_EyeBlinkLeft", "Genesis9__facs_bs_EyeBlinkLeft_div2"})
    EXPECT_THAT(moved({"facs_cbs_EyeBlinkLeft", name}, only(kEyeBlinkLeft)), ElementsAre(Pair(name, 1)));
  EXPECT_THAT(moved({"G8__eCTRLSmile_HD", "G8__eCTRLMouthSmileSimpleR"}, only(kMouthSmileRight)),
              ElementsAre(Key("G8__eCTRLMouthSmileSimpleR")));
}

/// Each expression binds a morph of its own, whose name says nothing.
Model withExpressions(std::vector<Expression> expressions) {
  Model model;
  for (Expression& expression : expressions) {
    const auto morph = static_cast<int>(model.morphs.size());
    model.morphs.push_back({"shape" + std::to_string(morph), 0, morph});
    expression.binds = {{morph, 1}};
  }
  model.expressions = std::move(expressions);
  return model;
}

TEST(FaceRig, AnEmotionKeepsItsOwnMouthAndGivesWayToSpeech) {
  using enum Expression::Override;
  const FaceRig rig(withExpressions({{"aa"}, {.name = "happy", .overrides = {Block, None, None}}}), {});
  FacePose face = faceLexeme("HAPPY").value();
  EXPECT_THAT(moved(rig, face), ElementsAre(Pair("happy", FloatEq(0.7F)), Pair("shape1", FloatEq(0.7F))));
  face[Viseme::PP] = 1;
  EXPECT_THAT(moved(rig, face), ElementsAre(Key("aa"), Key("shape0")));
}

TEST(FaceRig, OneBinaryEmotionShowsAndAFaintOneDoesNot) {
  const FaceRig rig(withExpressions({{.name = "angry", .isBinary = true}, {.name = "sad", .isBinary = true}}),
                    {});
  EXPECT_THAT(moved(rig, faceLexeme("ANGRY").value()), ElementsAre(Pair("angry", 1), Pair("shape0", 1)));
  EXPECT_THAT(moved(rig, symmetricFace({{kBrowDownLeft, 0.25F}})), IsEmpty());
}

TEST(FaceRig, LidsThatFollowTheEyesDownDoNotBlockTheLook) {
  using enum Expression::Override;
  Model model = withExpressions({{.name = "blink", .overrides = {None, None, Block}}, {"lookDown"}});
  model.looksByExpression = true;
  model.eyeRanges = {.down = {45 * kDegree, 1}};
  const FaceRig rig(model, {});
  EXPECT_THAT(moved(rig, symmetricFace({{kEyeLookDownLeft, 0.6F}, {kEyeBlinkLeft, 0.15F}})),
              ElementsAre(Pair("lookDown", FloatEq(0.4F)), Pair("shape1", FloatEq(0.4F))));
}

TEST(FacePose, ShapesComeApartIntoTheirVowels) {
  for (const Viseme vowel : {Viseme::Aa, Viseme::E, Viseme::I, Viseme::O, Viseme::U}) {
    EXPECT_THAT(inVowels(visemeInShapes(vowel)).visemes,
                testing::Pointwise(testing::FloatNear(1e-5F), only(vowel).visemes));
  }
}

TEST(MirroredName, SwapsSidesAndNothingElse) {
  const std::map<std::string, std::string> pairs{{"mouthRollLeft", "mouthRollRight"},
                                                 {"Roll_L", "Roll_R"},
                                                 {"h.LLbrowUp_h", "h.RRbrowUp_h"},
                                                 {"Bip01 LEyeBlinkLower", "Bip01 REyeBlinkLower"},
                                                 {"Eye_L_Look_R", "Eye_R_Look_L"},
                                                 {"lid.l", "lid.r"},
                                                 {"lEyelid", "rEyelid"},
                                                 {"eCTRLEyesClosedL", "eCTRLEyesClosedR"},
                                                 {"口角左", "口角右"}};
  std::set<std::string> known{"viseme_L", "viseme_R", "Eye_L_Look_L", "Eye_R_Look_R", "lower"};
  for (const auto& [left, right] : pairs) known.insert({left, right});
  for (const auto& [left, right] : pairs) {
    EXPECT_EQ(mirroredName(left, known), right);
    EXPECT_EQ(mirroredName(right, known), left);
  }
  for (const char* name : {"viseme_L", "lower", "Scar_L"}) EXPECT_EQ(mirroredName(name, known), name);
}

TEST(FaceLexicon, SidesAndUnits) {
  EXPECT_EQ(faceLexeme("raise_left_mouth_corner").value().shapes, only(kMouthSmileLeft).shapes);
  EXPECT_EQ(actionUnit(4, kRight).value().shapes, only(kBrowDownRight).shapes);
  EXPECT_EQ(actionUnit(1, kRight).value().shapes, only(kBrowInnerUp).shapes);
  EXPECT_EQ(actionUnit(30, kRight).value().shapes, only(kJawRight).shapes);
  EXPECT_EQ(actionUnit(45, {}).value().shapes, faceLexeme("CLOSE_EYES").value().shapes);
  EXPECT_FALSE(actionUnit(3, {}));
  EXPECT_FALSE(faceLexeme("WAVE"));
  for (const std::string& name : faceLexemeNames())
    EXPECT_LE(std::ranges::max(faceLexeme(name).value().shapes), 1) << name;
}

TEST(Mask, NamesItsNodesAndChannels) {
  const Avatar avatar = makeAvatar(mannequinSkeleton());
  const auto nodesOf = [&](const Mask& mask) {
    std::vector<std::string> names;
    const std::vector<bool> masked = maskedNodes(avatar.rig, mask);
    for (std::size_t node = 0; node < masked.size(); ++node) {
      if (masked[node]) names.push_back(avatar.model.skeleton.nodes[node].name);
    }
    return names;
  };
  EXPECT_THAT(nodesOf({}), IsEmpty());
  EXPECT_THAT(nodesOf({.mouth = true, .eyes = true}), ElementsAre("jaw", "leftEye", "rightEye"));
  EXPECT_THAT(nodesOf({.head = true}), ElementsAre("neck", "head", "headTop"));
  EXPECT_THAT(nodesOf({.lowerBody = true}),
              testing::AllOf(testing::SizeIs(11), testing::IsSupersetOf({"hips", "rightToesTip"})));

  const auto partsNamed = [&](const std::string& name) {
    return std::ranges::find(avatar.face.channels(), name, &FaceChannel::name)->parts;
  };
  EXPECT_EQ(partsNamed("viseme_aa"), Mask{.mouth = true});
  EXPECT_EQ(partsNamed("browInnerUp"), Mask{.face = true});
  EXPECT_EQ(partsNamed("eyeBlinkRight"), Mask{.eyes = true});
  EXPECT_EQ(partsNamed("mouthSmileLeft"), (Mask{.mouth = true, .face = true}));
}

TEST(FaceRig, FindsTheFacesOfTheCorpus) {
  REQUIRE_CORPUS();
  const auto faceOf = [](const char* name) {
    return makeAvatar(readModel(test::corpus() / "rigs" / name)).face;
  };
  const FaceRig vrchat = faceOf("crimsom_vrm0.vrm"), autodesk = faceOf("valid_aian_f1_meshopt.glb");
  EXPECT_THAT(moved(vrchat, only(Viseme::Kk)), ElementsAre(Key(testing::EndsWith("vrc_v_kk"))));
  EXPECT_THAT(moved(autodesk, only(Viseme::FF)),
              ElementsAre(Key("h_expressions.FV_h"), Key("h_teeth.t_FV_h")));
  EXPECT_THAT(moved(autodesk, only(Viseme::Aa)), testing::Each(Key(testing::EndsWith("AE_AA_h"))));
  for (const std::string& name : faceLexemeNames())
    EXPECT_TRUE(autodesk.shows(faceLexeme(name).value())) << name;
  EXPECT_TRUE(faceOf("rocketbox_female05_apose_cm.glb").turnsJaw());
  EXPECT_TRUE(faceOf("sintel_unreal_sparse_morphs.glb").shows(only(kBrowDownLeft)));
}

}  // namespace
}  // namespace gestura::impl
