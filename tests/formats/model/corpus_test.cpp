#include <map>

#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/model/model_test.hpp"
#include "support/written.hpp"

namespace gestura::impl {
namespace {

using Corpus = ModelTest;

std::vector<std::filesystem::path> modelsIn(const std::string& folder) {
  std::vector<std::string> extensions{".gltf", ".glb", ".vrm", ".vrma", ".bvh", ".sk", ".skm"};
#ifdef GESTURA_ASSIMP
  extensions.emplace_back(".fbx");
#endif
  return test::filesIn(test::corpus() / folder, extensions);
}

TEST_F(Corpus, EveryFileLoadsWithoutAWarning) {
  REQUIRE_CORPUS();
  for (const char* folder : {"smartbody", "rigs", "bvh"}) {
    ASSERT_FALSE(modelsIn(folder).empty());
    for (const std::filesystem::path& path : modelsIn(folder)) {
      EXPECT_GE(readModel(path, {.warn = warnings.handler()}).skeleton.size(), 19) << path;
    }
  }
  EXPECT_THAT(warnings.messages, IsEmpty());
}

TEST_F(Corpus, JointsAreWithinAMillimetreOfSmartBodysOwn) {
  REQUIRE_CORPUS();
  const std::filesystem::path folder = test::corpus() / "smartbody";
  const std::string table = readFile(folder / "fk_expected.csv");
  const std::vector<std::string_view> lines = split(table, "\r\n");
  ASSERT_GT(lines.size(), 1);
  std::map<std::string_view, Model> models;
  for (const std::string_view line : std::span(lines).subspan(1)) {
    const std::vector<std::string_view> cells = split(line, ",");
    const auto number = [&](int column) { return static_cast<float>(parseNumber(cells.at(column)).value()); };
    if (!models.contains(cells[1]))
      models[cells[1]] = readModel(folder / cells[1], {.skeleton = folder / cells[0]});
    const Model& model = models[cells[1]];
    const float millimetre = 0.001F / model.metresPerUnit.value_or(0.01F);
    EXPECT_THAT(positionOf(model, cells[3], number(2)),
                isNear(Vec3(number(4), number(5), number(6)), millimetre))
        << line;
  }
}

TEST_F(Corpus, EveryRigKeepsItsMeshesAndClipsInAGlb) {
  REQUIRE_CORPUS();
  for (const std::filesystem::path& path : modelsIn("rigs")) {
    SCOPED_TRACE(path);
    const Model model = readModel(path);
    const Model written =
        read("out.glb", glbBytes(model, BakedMotion{.frames = {model.skeleton.restPose()}}));
    EXPECT_EQ(written.clips.size(), model.gltf ? model.clips.size() + 1 : 1);
    EXPECT_TRUE(std::ranges::equal(written.meshes, model.meshes, {}, &Mesh::positions, &Mesh::positions));
    EXPECT_TRUE(
        std::ranges::equal(written.skeleton.nodes, model.skeleton.nodes, {}, &Node::name, &Node::name));
  }
}

}  // namespace
}  // namespace gestura::impl
