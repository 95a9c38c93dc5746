#include "body/rig/avatar.hpp"
#include "formats/file.hpp"
#include "formats/json.hpp"
#include "formats/model/gltf/glb.hpp"
#include "formats/model/model_test.hpp"
#include "support/written.hpp"

#ifdef GESTURA_DRACO

namespace gestura::impl {
namespace {

class Draco : public ModelTest {
 protected:
  Draco() {
    const std::string glb = readFile(test::sourceRoot() / "tests/compressed/mannequin.glb");
    const gltf::GlbChunks chunks = gltf::splitGlb(glb, "");
    json = Json::parse(chunks.json);
    binary = chunks.binary;
  }

  Model load() { return read("anna.glb", gltf::joinGlb({json.dump(), binary})); }

  std::string loadError() {
    return test::errorOf([&] { load(); });
  }

  Json& skin() { return json["meshes"][0]["primitives"][0]; }
  Json& extension() { return skin()["extensions"]["KHR_draco_mesh_compression"]; }
  Json& accessor(const Json& index) { return json["accessors"][index.get<int>()]; }
  Json& view() { return json["bufferViews"][extension()["bufferView"].get<int>()]; }

  Json json;
  std::string binary;
};

TEST_F(Draco, GivesTheMeshThatItsEncoderDescribed) {
  const Model model = load();
  EXPECT_THAT(warnings.messages, IsEmpty());
  const Mesh& mesh = model.meshes.at(0);
  const Json& positions = accessor(skin()["attributes"]["POSITION"]);
  EXPECT_EQ(mesh.positions.size(), positions["count"]);
  EXPECT_EQ(mesh.indices.size(), accessor(skin()["indices"])["count"]);
  for (int axis = 0; axis < 3; ++axis) {
    const auto [low, high] = std::ranges::minmax(mesh.positions, {}, [&](Vec3 at) { return at[axis]; });
    EXPECT_NEAR(low[axis], positions["min"][axis].get<float>(), 0.001);
    EXPECT_NEAR(high[axis], positions["max"][axis].get<float>(), 0.001);
  }
  const std::vector<Vec3> joints = worldPositions(model.skeleton, model.skeleton.restPose());
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    const Vec3 at = mesh.positions[i];
    ASSERT_THAT(mesh.uvs.at(i), isNear(Vec2(0.5F + at.x / 2, 0.95F - 0.9F * at.y / 1.75F), 0.005F));
    ASSERT_LE(mesh.colors.at(i).r, 1);
    ASSERT_LT(glm::distance(at, joints[model.skins[mesh.skin].joints[mesh.joints.at(i)[0]]]), 0.5F);
  }
}

TEST_F(Draco, MorphsMoveTheRightVertices) {
  float moved = 0;
  for (const Mesh& mesh : load().meshes) {
    for (const MorphTarget& jawOpen : mesh.targets) {
      for (std::size_t i = 0; i < jawOpen.vertices.size(); ++i) {
        moved = std::max(moved, glm::length(jawOpen.positions[i]));
        EXPECT_LT(mesh.positions[jawOpen.vertices[i]].y, 1.64F) << "below the eyes";
      }
    }
  }
  EXPECT_GT(moved, 0.005F);
}

TEST_F(Draco, TheBodyIsMeasuredFromTheMesh) {
  const auto depthOf = [](const Physique& physique) { return physique.volumes[kBellyVolume].top.radii.z; };
  EXPECT_NEAR(depthOf(*makeAvatar(load()).physique) / depthOf(*standardPhysique()), 2, 0.2);
}

TEST_F(Draco, StaysCompressedInAGlbThatGainsNoFigure) {
  const Model model = makeAvatar(load()).model;
  const std::string glb = glbBytes(model, BakedMotion{.frames = {model.skeleton.restPose()}});
  EXPECT_EQ(Json::parse(gltf::splitGlb(glb, "").json)["meshes"], json["meshes"]);
  EXPECT_TRUE(
      std::ranges::equal(read("out.glb", glb).meshes, model.meshes, {}, &Mesh::positions, &Mesh::positions));
}

TEST_F(Draco, CountsComeFromTheDataAndAStripIsStillTriangles) {
  const Mesh before = load().meshes.at(0);
  accessor(skin()["attributes"]["POSITION"])["count"] = 7;
  skin()["mode"] = 5;
  const Mesh after = load().meshes.at(0);
  EXPECT_TRUE(after.positions == before.positions && after.indices == before.indices);
}

TEST_F(Draco, DamageIsAnErrorThatNamesThePrimitive) {
  const Json whole = json;
  view()["byteLength"] = view()["byteLength"].get<int>() / 2;
  EXPECT_THAT(loadError(), AllOf(HasSubstr("meshes[0].primitives[0]"), HasSubstr("damaged Draco data")));
  json = whole;
  extension()["attributes"]["NORMAL"] = 99;
  EXPECT_THAT(loadError(), HasSubstr("NORMAL is not an attribute of the Draco data"));
  json = whole;
  extension()["attributes"]["POSITION"] = extension()["attributes"]["TEXCOORD_0"];
  EXPECT_THAT(loadError(), HasSubstr("does not match the compressed data"));
  json = whole;
  constexpr std::size_t kFirstCount = 12;
  binary.replace(view().value("byteOffset", 0) + kFirstCount, 5, "\xFF\xFF\xFF\xFF\x03");
  EXPECT_THAT(loadError(), HasSubstr("claims far more data"));
}

}  // namespace
}  // namespace gestura::impl

#endif
