#include "body/face/face_lexicon.hpp"
#include "body/mannequin/mannequin.hpp"
#include "body/rig/avatar.hpp"
#include "formats/model/gltf/source.hpp"
#include "formats/model/gltf_test.hpp"
#include "support/written.hpp"

namespace gestura::impl {
namespace {

/// The floats of an accessor of a file that we wrote.
std::vector<float> floatsOf(const Model& model, const Json& index) {
  const Json& json = model.gltf->json;
  const Json& view = json["bufferViews"][json["accessors"][index.get<int>()]["bufferView"].get<int>()];
  std::vector<float> numbers(view["byteLength"].get<std::size_t>() / sizeof(float));
  std::memcpy(numbers.data(), &model.gltf->buffers[0][view["byteOffset"].get<std::size_t>()],
              numbers.size() * sizeof(float));
  return numbers;
}

BakedMotion atRest(const Model& model, std::size_t frames) {
  return {.fps = 1, .frames = std::vector(frames, model.skeleton.restPose())};
}

/// A square with three morphs, of which each lifts its second corner.
class Morphs : public GltfTest {
 protected:
  Morphs() {
    addSquare();
    addAccessor(3, {0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0});
    primitive()["targets"] = Json::parse(R"([{"POSITION": 1}, {"POSITION": 1}, {"POSITION": 1}])");
    json["meshes"][0].update(Json::parse(
        R"({"weights": [0.25, 0, 0], "extras": {"targetNames": ["Fat", "viseme_aa", "blink"]}})"));
  }

  /// Six frames: the mouth is open in the second, and the eyes are shut in the last.
  Model written(const Mask& mask, bool animationOnly = false) {
    const Model model = load();
    const FaceRig rig(model, {});
    std::vector<FacePose> faces(6);
    faces[1][Viseme::Aa] = 1;
    faces[5] = faceLexeme("CLOSE_EYES").value();
    const Reel motion(atRest(model, 6), faces);
    return read("out.glb", glbBytes(model, motion, animationOnly, {&rig, &motion, mask}));
  }

  static const Json& animationOf(const Model& model) { return model.gltf->json["animations"][0]; }
};

TEST_F(Morphs, AreReadWithTheirNamesAndRestWeights) {
  const Model model = load();
  ASSERT_EQ(model.morphs.size(), 3);
  EXPECT_EQ(model.morphs[1].name, "viseme_aa");
  EXPECT_EQ(model.morphs[0].rest, 0.25F);
  EXPECT_THAT(model.meshes[0].targets.at(2).vertices, ElementsAre(1));
  EXPECT_THAT(model.meshes[0].targets[2].positions, ElementsAre(isAt(0, 0, 2)));

  json["meshes"][0]["extras"] = "anything is allowed here";
  EXPECT_EQ(load().morphs.at(1).name, "morph_1");
  primitive()["extras"]["targetNames"] = {"a", 7};
  EXPECT_EQ(load().morphs.at(0).name, "a");
}

TEST_F(Morphs, BothVersionsOfVrmGiveTheSameExpressions) {
  for (
      const char* extensions : {
          R"({"VRM": {"firstPerson": {"lookAtTypeName": "BlendShape"}, "blendShapeMaster": {"blendShapeGroups": [
             {"name": "Joy", "presetName": "joy",
              "binds": [{"mesh": 0, "index": 2, "weight": 50}, {"mesh": 0, "index": -1}, {"mesh": 9, "index": 0}]},
             {"name": "A", "presetName": "a", "binds": []},
             {"name": "Blush", "presetName": "unknown", "materialValues": [{}]}]}}})",
          R"({"VRMC_vrm": {"lookAt": {"type": "expression"}, "expressions": {
             "preset": {"happy": {"morphTargetBinds": [{"node": 0, "index": 2, "weight": 0.5}]}, "aa": {}},
             "custom": {"Blush": {"materialColorBinds": [{}]}}}}})"}) {
    json["extensions"] = Json::parse(extensions);
    const Model model = load();
    EXPECT_TRUE(model.looksByExpression);
    ASSERT_EQ(model.expressions.size(), 2);
    EXPECT_EQ(model.expressions[0].name, "happy");
    EXPECT_THAT(model.expressions[0].binds, ElementsAre(testing::FieldsAre(2, 0.5F)));
    EXPECT_EQ(model.expressions[1].name, "Blush");
  }
}

TEST_F(Morphs, GetKeysWhereTheyChangeAndKeepTheRestOfTheFile) {
  const Model model = written({});
  EXPECT_EQ(model.gltf->json["meshes"], json["meshes"]);
  EXPECT_EQ(animationOf(model)["channels"],
            Json::parse(R"([{"sampler": 0, "target": {"node": 0, "path": "weights"}}])"));
  const Json& sampler = animationOf(model)["samplers"][0];
  EXPECT_THAT(floatsOf(model, sampler["input"]), ElementsAre(0, 1, 2, 4, 5));
  EXPECT_THAT(floatsOf(model, sampler["output"]),
              ElementsAre(0.25, 0, 0, 0.25, 1, 0, 0.25, 0, 0, 0.25, 0, 0, 0.25, 0, 1));
}

TEST_F(Morphs, ThatAreMaskedStayAtRestOrGetNoTrack) {
  const Model mouthless = written({.mouth = true});
  EXPECT_THAT(floatsOf(mouthless, animationOf(mouthless)["samplers"][0]["output"]),
              ElementsAre(0.25, 0, 0, 0.25, 0, 0, 0.25, 0, 1));
  EXPECT_THAT(animationOf(written({.mouth = true, .eyes = true})).dump(), Not(HasSubstr("weights")));
}

TEST_F(Morphs, KeepTheirNamesAndTracksWithoutTheGeometry) {
  const Model whole = written({});
  const Model bare = written({}, true);
  EXPECT_TRUE(bare.meshes.empty());
  EXPECT_TRUE(std::ranges::equal(bare.morphs, whole.morphs, {}, &Morph::name, &Morph::name));
  EXPECT_EQ(floatsOf(bare, animationOf(bare)["samplers"][0]["output"]),
            floatsOf(whole, animationOf(whole)["samplers"][0]["output"]));
}

TEST_F(Morphs, OfTheMannequinSurviveAGlb) {
  const Model ours = makeAvatar(mannequinSkeleton()).model;
  const Model theirs = read("out.glb", glbBytes(ours, atRest(ours, 1)));
  ASSERT_EQ(theirs.morphs.size(), ours.morphs.size());
  const auto travelOf = [](const Model& model, std::size_t morph) {
    double travel = 0;
    for (const Mesh& mesh : model.meshes) {
      if (mesh.targets.empty()) continue;
      for (const Vec3 offset : mesh.targets.at(morph).positions) travel += glm::length(offset);
    }
    return travel;
  };
  for (std::size_t morph = 0; morph < ours.morphs.size(); ++morph) {
    EXPECT_EQ(theirs.morphs[morph].name, ours.morphs[morph].name);
    EXPECT_GT(travelOf(theirs, morph), 0.01) << ours.morphs[morph].name;
    EXPECT_NEAR(travelOf(theirs, morph), travelOf(ours, morph), 1e-5);
  }
}

class VrmaFace : public ModelTest {
 protected:
  /// In its second frame the mannequin says "aa", half shuts one eye and shuts the other, looks 15 degrees
  /// to its left and turns its head.
  void write(const Mask& mask) {
    const Avatar avatar = makeAvatar(mannequinSkeleton());
    BakedMotion motion = atRest(avatar.model, 2);
    motion.frames[1][kHead].rotation = turn(20, kY);
    std::vector<FacePose> faces(2);
    faces[1][Viseme::Aa] = faces[1].shapes[kEyeBlinkLeft] = 1;
    faces[1].shapes[kEyeBlinkRight] = faces[1].shapes[kEyeLookOutLeft] = faces[1].shapes[kEyeLookInRight] =
        0.5F;
    const Reel reel(motion, faces);
    file = read("out.vrma", vrmaBytes(avatar.model, avatar.rig, reel, {&avatar.face, &reel, mask}));
    extension = file.gltf->json["extensions"]["VRMC_vrm_animation"];
  }

  Transform lastOf(const Json& entry) const {
    const auto node = std::ranges::find(file.skeleton.nodes, entry.at("node").get<int>(), &Node::source);
    return samplePose(file.skeleton, file.clips.at(0), 1).at(node - file.skeleton.nodes.begin());
  }

  Model file;
  Json extension;
};

TEST_F(VrmaFace, HasPresetsAndGaze) {
  write({});
  const Json& presets = extension["expressions"]["preset"];
  EXPECT_EQ(presets.size(), 3);
  EXPECT_EQ(lastOf(presets["aa"]).translation.x, 1);
  EXPECT_EQ(lastOf(presets["blink"]).translation.x, 0.5F);
  EXPECT_EQ(lastOf(presets["blinkLeft"]).translation.x, 0.5F);
  EXPECT_LT(angleBetween(lastOf(extension["lookAt"]).rotation, turn(15, kY)), 1e-3F);
}

TEST_F(VrmaFace, LeavesOutWhatIsMasked) {
  write({.eyes = true, .head = true});
  EXPECT_FALSE(extension.contains("lookAt"));
  ASSERT_EQ(file.clips.at(0).tracks.size(), 1);
  EXPECT_EQ(file.skeleton.nodes[file.clips[0].tracks[0].node].name, "aa");
}

}  // namespace
}  // namespace gestura::impl
