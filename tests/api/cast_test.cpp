#include <set>

#include "api/footage.hpp"
#include "formats/json.hpp"
#include "formats/model/gltf/glb.hpp"
#include "support/files.hpp"

namespace gestura {
namespace {

using impl::Json;
using test::errorOf;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

Animation playing(const std::string& behaviors, double time = 0, double fps = 10) {
  static const Repertoire kRepertoire(Rig::mannequin());
  return Animation::render(kRepertoire, {{Script::parse("<bml id='b'>" + behaviors + "</bml>"), time}},
                           {.fps = fps});
}

/// Anna stands at x = -1 and faces +X. Ben answers, and so lasts longer.
const Animation& annaAndBen() {
  static const Animation kScene = Animation::together(
      {{"Anna",
        playing("<speech id='s'><text>Hello, Ben!</text></speech><gesture id='g' lexeme='WAVE'/>"),
        {{-1, 0, 0}, impl::kPi / 2}},
       {"Ben", playing("<speech id='s'><text>Good morning.</text></speech>", 3), {{1, 0, 0.5}, 0}}});
  return kScene;
}

std::vector<WorldMatrix> worldAt(const Animation& animation, std::size_t frame) {
  std::vector<JointPose> local(animation.jointNames().size());
  std::vector<WorldMatrix> world(local.size());
  animation.pose(frame, local, world);
  return world;
}

Json glbJson(const Animation& animation) {
  const std::string glb = animation.encode(".glb");
  return impl::parseJson(impl::gltf::splitGlb(glb, "").json, "");
}

TEST(Cast, PosesEachMemberAtItsPlace) {
  const Animation& scene = annaAndBen();
  const std::vector<CastMember> cast = scene.cast();
  const Animation &anna = cast[0].animation, &ben = cast[1].animation;
  ASSERT_LT(anna.frameCount(), ben.frameCount());
  ASSERT_EQ(scene.frameCount(), ben.frameCount());
  const std::size_t joints = anna.jointNames().size(), last = scene.frameCount() - 1;
  EXPECT_EQ(scene.jointNames().at(joints + 3), "Ben/" + ben.jointNames()[3]);
  const auto all = worldAt(scene, last), hers = worldAt(anna, anna.frameCount() - 1),
             his = worldAt(ben, last);
  for (std::size_t joint = 0; joint < joints; ++joint) {
    ASSERT_NEAR(all[joint][12], hers[joint][14] - 1, 1e-5);
    ASSERT_NEAR(all[joint][14], -hers[joint][12], 1e-5);
    ASSERT_NEAR(all[joints + joint][14], his[joint][14] + 0.5, 1e-5);
  }
  std::vector<JointPose> local(2 * joints);
  std::vector<float> faces(scene.faceChannelCount()), face(ben.faceChannelCount());
  scene.pose(33, local, {}, faces);
  ben.pose(33, local, {}, face);
  EXPECT_TRUE(std::ranges::equal(std::span(faces).last(face.size()), face));
  EXPECT_THAT(errorOf([&] { scene.pose(0, std::span(local).first(joints)); }), HasSubstr("every joint"));
  EXPECT_TRUE(ben.cast().empty());
}

TEST(Cast, ReportsSayWhoseEachEntryIs) {
  const Json plan = Json::parse(annaAndBen().plan());
  EXPECT_EQ(plan["gestures"][0]["character"], "Anna");
  EXPECT_EQ(plan["arms"]["right"][0]["character"], "Anna");
  EXPECT_EQ(plan["words"][2]["character"], "Ben");
  EXPECT_EQ(plan["lines"][1]["text"], "Good morning.");
  EXPECT_EQ(plan["characters"][1]["position"], Json({1, 0, 0.5}));
  const std::string feedback = annaAndBen().feedback();
  EXPECT_LT(feedback.find("characterId=\"Anna\""), feedback.rfind("characterId=\"Ben\""));
  EXPECT_NE(feedback.rfind("characterId=\"Ben\""), std::string::npos);
  EXPECT_THAT(annaAndBen().encode(".csv"),
              AllOf(HasSubstr("\n0.100000,Anna/"), HasSubstr("\n0.100000,Ben/")));
}

TEST(Cast, OneGlbHasOneClipUniqueNamesAndSharedGeometry) {
  const Json all = glbJson(annaAndBen()), one = glbJson(annaAndBen().cast()[0].animation);
  ASSERT_EQ(all["animations"].size(), 1);
  EXPECT_EQ(all["animations"][0]["name"], "scene");
  EXPECT_EQ(all["nodes"].size(), 2 * one["nodes"].size() + 2);
  for (const char* list : {"nodes", "meshes", "skins", "materials"}) {
    std::set<std::string> names;
    for (const Json& item : all[list]) EXPECT_TRUE(names.insert(item.at("name")).second) << item["name"];
  }
  const auto positionsIn = [](const Json& file) {
    std::set<int> accessors;
    for (const Json& mesh : file["meshes"]) {
      for (const Json& primitive : mesh["primitives"])
        accessors.insert(primitive["attributes"]["POSITION"].get<int>());
    }
    return accessors.size();
  };
  EXPECT_EQ(positionsIn(all), positionsIn(one));
  EXPECT_EQ(all["materials"].size(), one["materials"].size() + 2) << "Ben's two woods are stained";
}

TEST(Cast, WritesAFileForEachWhereOneCannotHoldAll) {
  const test::Scratch scratch;
  EXPECT_THAT(errorOf([&] { annaAndBen().save(scratch.path("all.bvh")); }), HasSubstr("{name}.bvh"));
  annaAndBen().save(scratch.path("{name}/{name}.bvh"));
  annaAndBen().savePlan(scratch.path("{name}.json"));
  const Animation ben = annaAndBen().cast()[1].animation;
  EXPECT_EQ(scratch.read("Ben/Ben.bvh"), ben.encode(".bvh"));
  EXPECT_EQ(scratch.read("Ben.json"), ben.plan());

  const Animation mute = playing("<gesture lexeme='BEAT'/>");
  Animation::together({{"..", ben}, {"Mute", mute}}).save(scratch.path("odd/{name}/line.srt"));
  EXPECT_THAT(test::filesIn(scratch.path("odd"), {".srt"}), ElementsAre(scratch.path("odd/._/line.srt")));
  EXPECT_THAT(
      errorOf([&] { Animation::together({{"a?", ben}, {"a*", ben}}).save(scratch.path("{name}.csv")); }),
      HasSubstr("both a? and a*"));
}

TEST(Cast, RefusesWhatDoesNotGoTogether) {
  const Animation one = annaAndBen().cast()[0].animation;
  const auto refusal = [](const std::vector<CastMember>& cast, const std::vector<SpokenLine>& lines = {}) {
    return errorOf([&] { Animation::together(cast, lines); });
  };
  EXPECT_THAT(refusal({}), HasSubstr("at least one"));
  EXPECT_THAT(refusal({{" ", one}}), HasSubstr("needs a name"));
  EXPECT_THAT(refusal({{"a/b", one}}), HasSubstr("slash"));
  EXPECT_THAT(refusal({{"Ann", one}, {"ANN", one}}), HasSubstr("two characters"));
  EXPECT_THAT(refusal({{"Ann", annaAndBen()}}), HasSubstr("cast of its own"));
  EXPECT_THAT(refusal({{"Ann", one}, {"Bo", playing("", 0, 5)}}), HasSubstr("5 frames a second"));
  EXPECT_THAT(refusal({{"Ann", one, {{}, NAN}}}), HasSubstr("placement of Ann"));
  EXPECT_THAT(refusal({{"Anna", one}}, {{"Ana"}}), HasSubstr("did you mean Anna"));
  EXPECT_THAT(refusal({{"Ann", one}}, {{"Ann", {}, 2, 1}}), HasSubstr("from 2 s to 1 s"));
}

}  // namespace
}  // namespace gestura
