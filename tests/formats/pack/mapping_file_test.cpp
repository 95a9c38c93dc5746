#include "formats/pack/mapping_file.hpp"

#include "formats/pack/stick_figure.hpp"
#include "gestura/rig.hpp"
#include "support/files.hpp"

namespace gestura::impl {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class MappingFile : public testing::Test {
 protected:
  std::string inspect(const std::filesystem::path& mapping = {}) const {
    return gestura::Rig::load(figure, {.mapping = mapping}).describe(ReportFormat::Json);
  }

  test::Scratch scratch;
  std::filesystem::path figure = scratch.write("figure.sk", test::stickFigure());
};

TEST_F(MappingFile, ReadsBonesUnitAndUp) {
  const MappingOverride corrections = readMappingFor(figure, scratch.write("m.json", R"({"version": 1,
    "metresPerUnit": 0.01, "up": "-Z", "humanoid": {"leftHand": "paw", "neck": null}})"));
  EXPECT_EQ(corrections.metresPerUnit, 0.01F);
  EXPECT_TRUE(corrections.up == Vec3(0, 0, -1));
  EXPECT_EQ(corrections.bones[kLeftHand], "paw");
  EXPECT_EQ(corrections.bones[kNeck], "");
  EXPECT_FALSE(corrections.bones[kHead].has_value());
}

TEST_F(MappingFile, IsFoundBesideTheModelUnlessAnotherIsNamed) {
  const auto hasNeck = HasSubstr(R"("neck": "neck")");
  EXPECT_THAT(inspect(), hasNeck);
  scratch.write("figure.mapping.json", R"({"humanoid": {"neck": null}})");
  EXPECT_THAT(inspect(), Not(hasNeck));
  EXPECT_THAT(inspect(scratch.write("empty.json", "{}")), hasNeck);
}

TEST_F(MappingFile, ErrorsNameFileAndCause) {
  const std::pair<const char*, const char*> cases[] = {
      {R"({"humanoid": {"leftHnd": "l_wrist"}})", "did you mean leftHand"},
      {R"({"humanoid": {"leftHand": "l_wirst"}})", "did you mean l_wrist"},
      {R"({"humanoid": {"leftHand": 3}})", "humanoid.leftHand: must be text"},
      {R"({"metersPerUnit": 1})", "did you mean metresPerUnit?"},
      {R"({"metresPerUnit": 0})", "metresPerUnit: must be a number"},
      {R"({"up": "north"})", "up: must be x, y or z"}};
  for (const auto& [text, cause] : cases) {
    const std::filesystem::path mapping = scratch.write("m.json", text);
    EXPECT_THAT(test::errorOf([&] { inspect(mapping); }), AllOf(HasSubstr("m.json: "), HasSubstr(cause)));
  }
  EXPECT_THAT(test::errorOf([&] { inspect(scratch.path("gone.json")); }),
              HasSubstr("gone.json: cannot be read"));
}

}  // namespace
}  // namespace gestura::impl
