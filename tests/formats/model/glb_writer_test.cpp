#include "formats/model/gltf/source.hpp"
#include "formats/model/gltf_test.hpp"
#include "support/written.hpp"

namespace gestura::impl {
namespace {

/// Two seconds at rest.
BakedMotion stillMotion(const Model& model) {
  return {.name = "ours", .fps = 2, .frames = std::vector(5, model.skeleton.restPose())};
}

/// Adds a triangle that is bound to the last of `joints`.
void addSkinnedTriangle(Model& model, const std::vector<int>& joints) {
  const auto last = static_cast<std::uint16_t>(joints.size() - 1);
  model.meshes.push_back({.name = "figure",
                          .skin = static_cast<int>(model.skins.size()),
                          .material = static_cast<int>(model.materials.size()),
                          .positions = {kX, kY, kZ},
                          .joints = std::vector(3, std::array<std::uint16_t, 4>{last}),
                          .weights = std::vector(3, Vec4(1, 0, 0, 0)),
                          .indices = {0, 1, 2}});
  model.skins.push_back({joints, std::vector(joints.size(), Mat4(1))});
  model.materials.push_back({.color = {1, 0, 0, 1}});
}

class GlbWriter : public GltfTest {
 protected:
  GlbWriter() {
    addSquare();
    addAccessor(1, {0});
    addAccessor(3, {0, 0, 0});
    scratch.write("skin.png", "\x89PNG pixels");
    set(R"({"scene": 0, "scenes": [{"nodes": [1]}, {"nodes": [1]}], "images": [{"uri": "skin.png"}],
      "nodes": [{"name": "a", "mesh": 0, "translation": [1, 0, 0]},
                {"name": "top", "children": [0], "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,3,0,1]}],
      "extensions": {"VENDOR_notes": {"empty": [], "number": 0.1}},
      "animations": [{"name": "theirs", "samplers": [{"input": 1, "output": 2}],
                      "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]})");
  }

  /// Reads the output from a folder that holds nothing else.
  Model write(const Model& model, const BakedMotion& motion, bool animationOnly = false) {
    Model written = read("out/out.glb", glbBytes(model, motion, animationOnly));
    output = written.gltf->json;
    return written;
  }

  Json output;
};

TEST_F(GlbWriter, PassesTheFileThroughWithOurAnimationFirst) {
  const Model model = load();
  BakedMotion motion = stillMotion(model);
  motion.frames[2][0].rotation = turn(90, kZ);
  const Model written = write(model, motion);
  EXPECT_EQ(output["extensions"], json["extensions"]);
  EXPECT_EQ(output["meshes"], json["meshes"]);
  EXPECT_EQ(output["nodes"][0], json["nodes"][0]);
  EXPECT_EQ(output["animations"][1], json["animations"][0]);
  EXPECT_FALSE(output["nodes"][1].contains("matrix"));
  EXPECT_EQ(output["animations"][0]["channels"].size(), 1);
  EXPECT_EQ(written.images.at(0).bytes, "\x89PNG pixels");
  EXPECT_EQ(written.meshes.at(0).positions, model.meshes[0].positions);
  EXPECT_THAT(positionOf(written, "a", 1), isAt(0, 4, 0));
}

TEST_F(GlbWriter, AMotionAtRestKeepsItsLength) {
  const Model model = load();
  BakedMotion motion = stillMotion(model);
  const Clip clip = write(model, motion).clips.at(0);
  EXPECT_EQ(clip.name, "ours");
  EXPECT_THAT(clip.tracks.at(0).rotation.times, ElementsAre(0, 2));
  motion.frames.resize(1);
  EXPECT_THAT(write(model, motion).clips.at(0).tracks.at(0).rotation.times, ElementsAre(0));
}

TEST_F(GlbWriter, RotationsNeverChangeSign) {
  const Model model = load();
  BakedMotion motion = stillMotion(model);
  motion.frames[1][1].rotation = -turn(20, kX);
  const Model written = write(model, motion);
  for (const Quat& key : written.clips.at(0).tracks.at(0).rotation.values) EXPECT_GT(key.w, 0.9F);
}

TEST_F(GlbWriter, APlacementBecomesTheRootOfEveryScene) {
  Model model = load();
  placeModel(model, 0.5F, kNoRotation, Vec3(0));
  EXPECT_THAT(positionOf(write(model, stillMotion(model)), "a"), isAt(0.5F, 1.5F, 0));
  EXPECT_EQ(output["scenes"], Json::parse(R"([{"nodes": [2]}, {"nodes": [2]}])"));
  EXPECT_EQ(output["nodes"][1]["name"], "top");
}

TEST_F(GlbWriter, AppendsAFigureThatTheFileDoesNotHold) {
  Model model = load();
  addSkinnedTriangle(model, {0, 1});
  const Model written = write(model, stillMotion(model));
  const Mesh& figure = written.meshes.at(1);
  EXPECT_EQ(written.skeleton.nodes[figure.node].parent, kNoNode);
  EXPECT_EQ(written.materials.at(figure.material).color, Vec4(1, 0, 0, 1));
  EXPECT_EQ(output["skins"][0]["joints"], Json({1, 0}));
}

#ifndef GESTURA_DRACO
TEST_F(GlbWriter, ADracoMeshIsPassedThroughAndGetsNoFigure) {
  json["accessors"][0].erase("bufferView");
  primitive()["extensions"]["KHR_draco_mesh_compression"]["bufferView"] = 0;
  Model model = load();
  EXPECT_THAT(model.meshes, IsEmpty());
  EXPECT_THAT(warnings.messages, ElementsAre(HasSubstr("Draco")));
  addSkinnedTriangle(model, {0, 1});
  write(model, stillMotion(model));
  EXPECT_EQ(output["meshes"], json["meshes"]);
}
#endif

TEST_F(GlbWriter, AnimationOnlyKeepsTheNodesAlone) {
  const Model model = load();
  EXPECT_THAT(positionOf(write(model, stillMotion(model), true), "a"), isAt(1, 3, 0));
  EXPECT_EQ(output["nodes"][0]["name"], "a");
  EXPECT_EQ(output["animations"].size(), 1);
  EXPECT_FALSE(output.contains("meshes") || output.contains("images"));
}

TEST_F(GlbWriter, BuildsOtherModelsWithOneRootForEachSkin) {
  Model model{
      .skeleton = {{{.name = "left", .rest = {kX}}, {.name = "figure", .rest = {-kX, turn(90, kY)}}}}};
  addSkinnedTriangle(model, {0, 1});
  const Model written = write(model, stillMotion(model));
  const std::vector<int>& joints = written.skins.at(0).joints;
  EXPECT_TRUE(written.skeleton.isAncestor(0, joints.at(0)) && written.skeleton.isAncestor(0, joints.at(1)));
  const Mesh& mesh = written.meshes.at(0);
  EXPECT_EQ(written.skeleton.nodes[mesh.node].name, "figureMesh");
  const std::vector<Mat4> world = worldMatrices(written.skeleton, written.skeleton.restPose());
  EXPECT_THAT(transformPoint(vertexMatrices(written, mesh, world)[0], mesh.positions[0]), isAt(-1, 0, -1));
}

TEST_F(GlbWriter, EveryTruncationOfTheOutputIsAnError) {
  const Model model = load();
  const std::string bytes = glbBytes(model, stillMotion(model), true);
  expectTruncationsFail("cut.glb", bytes, bytes.size());
}

TEST_F(GlbWriter, AValueOfTheWrongTypeAnywhereGivesAnErrorOrAFile) {
  load();
  const Json good = json;
  const Json leaves = good.flatten();
  int written = 0;
  for (const auto& leaf : leaves.items()) {
    for (Json::json_pointer place(leaf.key()); !place.empty(); place.pop_back()) {
      for (const Json& wrong : {Json(), Json(-1), Json(1e30), Json("x"), Json::array({7}), Json::object()}) {
        json = good;
        json[place] = wrong;
        try {
          const Model model = read("model.gltf", json.dump());
          for (const bool bare : {false, true})
            written += glbBytes(model, stillMotion(model), bare).empty() ? 0 : 1;
        } catch (const Error& error) {
          EXPECT_THAT(error.what(), HasSubstr("model.gltf"));
        } catch (const std::exception& error) {
          ADD_FAILURE() << place << " = " << wrong << ": " << error.what();
        }
      }
    }
  }
  EXPECT_GT(written, 0);
}

}  // namespace
}  // namespace gestura::impl
