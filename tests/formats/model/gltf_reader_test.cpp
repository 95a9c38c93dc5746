#include <limits>

#include "formats/model/gltf_test.hpp"

namespace gestura::impl {
namespace {

class GltfReader : public GltfTest {
 protected:
  /// Node "a" moves from time 1 to time 2.
  Model moving(const std::string& interpolation, const std::vector<float>& translations) {
    addAccessor(1, {1, 2});
    addAccessor(3, translations);
    set(R"({"nodes": [{"name": "a"}], "animations": [{"samplers": [{"input": 0, "output": 1}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]})");
    json["animations"][0]["samplers"][0]["interpolation"] = interpolation;
    return load();
  }

  /// The error when the value at a JSON pointer is replaced.
  std::string errorWith(const std::string& pointer, const Json& value) {
    const Json before = json;
    json[Json::json_pointer(pointer)] = value;
    std::string message = loadError();
    json = before;
    return message;
  }
};

TEST_F(GltfReader, ListsTheScenesNodesParentsFirst) {
  set(R"({"scene": 1, "scenes": [{"nodes": [1]}, {"nodes": [2]}], "nodes": [
    {"name": "child", "translation": [1, 0, 0]}, {"name": "elsewhere"},
    {"name": "parent", "children": [0], "matrix": [0,2,0,0, -2,0,0,0, 0,0,2,0, 5,0,0,1]}]})");
  const Model model = load();
  ASSERT_EQ(model.skeleton.size(), 2);
  EXPECT_EQ(model.skeleton.nodes[0].source, 2);
  EXPECT_THAT(positionOf(model, "child"), isAt(5, 2, 0));
  EXPECT_EQ(model.metresPerUnit, 1);
}

TEST_F(GltfReader, TurnsStripsAndFansIntoTriangles) {
  addSquare();
  EXPECT_THAT(load().meshes.at(0).indices, ElementsAre(0, 1, 2));
  primitive()["mode"] = 5;
  EXPECT_THAT(load().meshes.at(0).indices, ElementsAre(0, 1, 2, 1, 3, 2));
  primitive()["mode"] = 6;
  EXPECT_THAT(load().meshes.at(0).indices, ElementsAre(1, 2, 0, 2, 3, 0));
  primitive()["mode"] = 1;
  EXPECT_THAT(load().meshes, IsEmpty());
}

TEST_F(GltfReader, ReadsQuantisedStridedAndSparseAccessors) {
  addSquare();
  addAccessor<std::int8_t>(4, {127, 0, -128, 9, 0, 127, 0, 9, 1, 1, 1, 9})
      .update({{"type", "VEC3"}, {"normalized", true}});
  json["bufferViews"][1]["byteStride"] = 4;
  const Json indices{{"bufferView", addView<std::uint8_t>({2})}, {"componentType", 5121}};
  const Json values{{"bufferView", addView<std::int8_t>({0, 0, 127})}};
  json["accessors"][1]["sparse"] = {{"count", 1}, {"indices", indices}, {"values", values}};
  primitive()["attributes"]["POSITION"] = 1;
  EXPECT_THAT(load().meshes.at(0).positions, ElementsAre(isAt(1, 0, -1), isAt(0, 1, 0), isAt(0, 0, 1)));
  json["accessors"][1].erase("bufferView");
  EXPECT_THAT(load().meshes.at(0).positions, ElementsAre(isAt(0, 0, 0), isAt(0, 0, 0), isAt(0, 0, 1)));
  EXPECT_THAT(errorWith("/accessors/1/count", 2), HasSubstr("sparse.indices holds an index beyond"));
  EXPECT_THAT(errorWith("/accessors/1/count", 4'000'000'000), HasSubstr("5,000,000 vertices"));
  primitive()["attributes"] = {{"POSITION", 0}, {"NORMAL", 1}};
  EXPECT_THAT(errorWith("/accessors/1/count", 4'000'000'000), HasSubstr("claims far more data"));
}

TEST_F(GltfReader, KeepsTheStrongestFourInfluences) {
  addSquare();
  const auto everyCorner = [](auto four) {
    const auto one = four;
    for (int i = 0; i < 3; ++i) four.insert(four.end(), one.begin(), one.end());
    return four;
  };
  addAccessor(4, everyCorner(std::vector<std::uint8_t>{0, 1, 2, 3}));
  addAccessor(4, everyCorner(std::vector<float>{0.1F, 0.05F, 0.1F, 0.1F}));
  addAccessor(4, everyCorner(std::vector<std::uint8_t>{4, 99, 0, 0}));
  addAccessor(4, everyCorner(std::vector<float>{0.2F, 0, 0, 0}));
  set(R"({"scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0, "skin": 0}, {"children": [2, 3, 4, 5]}, {}, {}, {}, {}],
          "skins": [{"joints": [1, 2, 3, 4, 5]}]})");
  primitive()["attributes"].update({{"JOINTS_0", 1}, {"WEIGHTS_0", 2}, {"JOINTS_1", 3}, {"WEIGHTS_1", 4}});
  const Model model = load();
  EXPECT_THAT(model.meshes.at(0).joints.at(3), ElementsAre(0, 4, 2, 3));
  EXPECT_THAT(model.meshes[0].weights.at(3), isNear(Vec4(0.2F, 0.4F, 0.2F, 0.2F)));
  EXPECT_EQ(model.skins.at(0).inverseBind.at(4), Mat4(1));
  EXPECT_THAT(errorWith("/skins/0/joints", {1, 2}), HasSubstr("uses joint 2, but the skin has 2"));
}

TEST_F(GltfReader, ReadsColoursAndTransformsTextureCoordinates) {
  addSquare();
  addAccessor(2, {0, 0, 1, 0, 0, 1, 1, 1});
  primitive().merge_patch({{"material", 0}, {"attributes", {{"TEXCOORD_1", 1}, {"COLOR_0", 0}}}});
  set(R"({"images": [{"uri": "data:image/png;base64,iVBORw=="}], "textures": [{"source": 0}],
    "materials": [{"alphaMode": "MASK", "alphaCutoff": 0.25, "pbrMetallicRoughness": {
      "baseColorFactor": [1, 0.5, 0, 1], "baseColorTexture": {"index": 0, "texCoord": 1, "extensions": {
        "KHR_texture_transform": {"offset": [0, 1], "rotation": 1.5707963, "scale": [0.5, 0.5]}}}}}]})");
  const Model model = load();
  EXPECT_EQ(model.images.at(model.materials.at(0).image).bytes, "\x89PNG");
  EXPECT_EQ(model.materials[0].color, Vec4(1, 0.5F, 0, 1));
  EXPECT_EQ(model.materials[0].alphaCutoff, 0.25F);
  EXPECT_EQ(model.meshes.at(0).colors.at(1), Vec4(1, 0, 0, 1));
  EXPECT_THAT(model.meshes[0].uvs.at(1), isNear(Vec2(0, 0.5F)));

  json["images"][0]["uri"] = "lost.png";
  EXPECT_EQ(load().materials.at(0).image, -1);
  EXPECT_THAT(warnings.messages, ElementsAre(HasSubstr("lost.png")));
}

TEST_F(GltfReader, ClipsBeginAtZero) {
  const Model model = moving("LINEAR", {0, 0, 0, 4, 0, 0});
  EXPECT_EQ(model.clips.at(0).duration, 1);
  EXPECT_THAT(positionOf(model, "a", 0.25F), isAt(1, 0, 0));
}

TEST_F(GltfReader, StepsHoldUntilTheNextKey) {
  const Model model = moving("STEP", {0, 0, 0, 4, 0, 0});
  EXPECT_THAT(positionOf(model, "a", 0.99F), isAt(0, 0, 0));
  EXPECT_THAT(positionOf(model, "a", 1), isAt(4, 0, 0));
}

TEST_F(GltfReader, SplinesFollowTheirTangents) {
  const Model model = moving("CUBICSPLINE", {9, 9, 9, 0, 0, 0, 0, 1, 0, 0, -1, 0, 4, 0, 0, 9, 9, 9});
  EXPECT_THAT(positionOf(model, "a", 0.25F), isAt(0.625F, 0.1875F, 0));
}

TEST_F(GltfReader, RejectsBrokenAnimations) {
  moving("LINEAR", {0, 0, 0, 4, 0, 0});
  EXPECT_THAT(errorWith("/accessors/1/count", 1), HasSubstr("has 1 values for 2 key times"));
  EXPECT_THAT(errorWith("/animations/0/channels/0/target/path", "Translation"),
              HasSubstr("target.path must be \"translation\""));
  addAccessor(1, {2, 1});
  addAccessor(1, {0, std::numeric_limits<float>::quiet_NaN()});
  addAccessor(1, {0, 1e9});
  EXPECT_THAT(errorWith("/animations/0/samplers/0/input", 2), HasSubstr("go backwards"));
  EXPECT_THAT(errorWith("/animations/0/samplers/0/input", 3), HasSubstr("accessors[3] holds NaN"));
  EXPECT_THAT(errorWith("/animations/0/samplers/0/input", 4), HasSubstr("four hours"));
}

TEST_F(GltfReader, ShiftsTheThumbNamesOfVrm0) {
  set(R"({"nodes": [{}, {}, {}, {}], "extensions": {"VRM": {"humanoid": {"humanBones": [
    {"bone": "hips", "node": 0}, {"bone": "leftThumbProximal", "node": 1}, {"bone": "jaw", "node": -1},
    {"bone": "leftThumbIntermediate", "node": 2}, {"bone": "leftThumbDistal", "node": 3}]}}}})");
  const Model model = load();
  EXPECT_EQ(model.format, "VRM 0.x");
  const BoneMap bones = model.declaredBones.value();
  EXPECT_EQ(bones[kLeftThumbMetacarpal], 1);
  EXPECT_EQ(bones[kLeftThumbProximal], 2);
  EXPECT_EQ(bones[kLeftThumbDistal], 3);
  EXPECT_FALSE(bones.has(kJaw));
}

TEST_F(GltfReader, ErrorsNameTheValue) {
  addSquare();
  addAccessor<std::uint16_t>(1, {0, 1, 4});
  EXPECT_THAT(errorWith("/nodes/0/children", {0}), HasSubstr("model.gltf: nodes[0] is in or under a cycle"));
  EXPECT_THAT(errorWith("/nodes/0/mesh", 3), HasSubstr("nodes[0].mesh is 3, but the file has 1 meshes"));
  EXPECT_THAT(errorWith("/nodes/0/scale", {1, 1}), HasSubstr("nodes[0].scale must be a list of 3 numbers"));
  EXPECT_THAT(errorWith("/accessors/0/count", 5), HasSubstr("accessors[0] runs past the end"));
  EXPECT_THAT(errorWith("/bufferViews/1/byteLength", 99), HasSubstr("bufferViews[1] runs past the end"));
  EXPECT_THAT(errorWith("/meshes/0/primitives/0/indices", 1), HasSubstr("uses vertex 4, but there are 4"));
  EXPECT_THAT(errorWith("/asset/version", "1.0"), HasSubstr("export the file as glTF 2.0"));
  EXPECT_THAT(errorWith("/buffers/1", {{"uri", "/data.bin"}, {"byteLength", 1}}),
              HasSubstr("paths relative"));
  EXPECT_THAT(errorWith("/buffers/1", {{"uri", "data:;base64,AAAA"}, {"byteLength", 4}}),
              HasSubstr("truncated"));
  EXPECT_THAT(errorReading("a.gltf", "{\n\"asset\": {\n"), HasSubstr("a.gltf:3: malformed JSON"));
  EXPECT_THAT(errorReading("a.gltf", std::string(100'000, '[')), HasSubstr("nested too deeply"));
}

}  // namespace
}  // namespace gestura::impl
