#include "body/model/motion_limits.hpp"
#include "formats/model/gltf_test.hpp"

namespace gestura::impl {
namespace {

class ModelLimits : public GltfTest {
 protected:
  std::string bvhError(const std::string& joints, const std::string& motion = "Frames: 0 Frame Time: 1") {
    return errorReading("a.bvh",
                        "HIERARCHY\nROOT a { CHANNELS 1 Xposition " + joints + "}\nMOTION\n" + motion);
  }

  std::string skmError(const std::string& text) {
    scratch.write("a.sk", "skeleton root a { channel XPos 0 }");
    return errorReading("a.skm", "SkMotion\n" + text);
  }
};

TEST_F(ModelLimits, AHugeFileIsNotRead) {
  for (const char* name : {"a.bvh", "a.sk", "a.glb"}) {
    std::filesystem::resize_file(scratch.write(name, ""), 2'000'000'000);
    EXPECT_THAT(test::errorOf([&] { readModel(scratch.path(name)); }),
                HasSubstr("limit of 1,000,000,000 bytes"));
  }
}

TEST_F(ModelLimits, HierarchiesAreBounded) {
  const auto nested = [](int count) { return repeated(count, "JOINT a {") + repeated(count, "}"); };
  EXPECT_EQ(bvhError(nested(999)), "no error");
  EXPECT_THAT(bvhError(nested(1000)), AllOf(HasSubstr("a.bvh:2:"), HasSubstr("1,000 levels")));
  EXPECT_EQ(bvhError(repeated(19'999, "JOINT a {}")), "no error");
  EXPECT_THAT(bvhError(repeated(20'000, "JOINT a {}")), HasSubstr("20,000 joints"));
  EXPECT_THAT(bvhError("JOINT " + std::string(2000, 'a') + "{}"), HasSubstr("1,024 bytes in a name"));

  EXPECT_THAT(errorReading("a.sk", "skeleton root a {" + repeated(1000, "joint a {")),
              HasSubstr("1,000 levels"));
  EXPECT_THAT(errorReading("a.sk", "joint_list {" + repeated(20'001, "a {}")), HasSubstr("20,000 joints"));

  // The list is not closed, so this is refused before it is parsed.
  EXPECT_THAT(errorReading("a.gltf", R"({"x": "\"{", "nodes": [)" + repeated(20'001, "{},")),
              HasSubstr("20,000 joints"));
  for (int node = 0; node < 1000; ++node) json["nodes"].push_back({{"children", {node + 1}}});
  json["nodes"].push_back(Json::object());
  EXPECT_THAT(loadError(), HasSubstr("1,000 levels"));
}

TEST_F(ModelLimits, FramesAndTheirTimesAreBounded) {
  for (const std::string count : {"2000000000", "99999999999999999999999"}) {
    EXPECT_THAT(bvhError("", "Frames: " + count + " Frame Time: 0.001\n0"),
                AllOf(HasSubstr("a.bvh:4:"), HasSubstr("5,000,000 frames")));
    EXPECT_THAT(skmError("channels 1 a XPos\nframes " + count), HasSubstr("5,000,000 frames"));
    EXPECT_THAT(skmError("channels " + count), HasSubstr("120,000 channels"));
  }
  EXPECT_THAT(bvhError("", "Frames: 1 Frame Time: 1e9\n0"), HasSubstr("four hours"));
  EXPECT_THAT(bvhError("", "Frames: 2 Frame Time: 33\n" + repeated(100, "0\n")),
              HasSubstr("100 frames in 3267 s"));
  EXPECT_EQ(bvhError("", "Frames: 1000 Frame Time: 1\n" + repeated(1000, "0\n")), "no error");
  EXPECT_THAT(skmError("channels 1 a XPos\nkt 0 fr 0\nkt 1e9 fr 0"),
              AllOf(HasSubstr("a.skm:4:"), HasSubstr("four hours")));
  EXPECT_THAT(skmError("channels 1 a XPos\nkt 0 fr 0\nkt 9000 fr 0"), HasSubstr("limit of 600 s"));
}

TEST_F(ModelLimits, NoPoseCanOverflow) {
  EXPECT_THAT(skmError("channels 1 a XPos\nkt 0 fr 1e14"), HasSubstr("\"a\" is beyond the limit"));
  EXPECT_THAT(
      bvhError("JOINT b { CHANNELS 1 Xscale JOINT c { OFFSET 1e6 0 0 } }", "Frames: 1 Frame Time: 1\n0 1e6"),
      HasSubstr("\"c\" is beyond the limit of 1,000,000,000 for a place or a scale"));
  set(R"({"nodes": [{"scale": [1, 1e8, 1], "children": [1]}, {"name": "b", "scale": [1, 1e8, 1]}]})");
  EXPECT_THAT(loadError(), HasSubstr("\"b\" is beyond the limit"));
}

TEST_F(ModelLimits, ASmallGltfFileCannotClaimMuchMemory) {
  set(R"({"nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
          "accessors": [{"componentType": 5126, "type": "VEC3", "count": 6000000}]})");
  EXPECT_THAT(loadError(), HasSubstr("5,000,000 vertices"));

  json["accessors"][0]["count"] = 3;
  json["nodes"] = Json::array_t(200, json["nodes"][0]);
  primitive()["targets"] = Json::array_t(200, Json::object());
  EXPECT_THAT(loadError(), HasSubstr("20,000 morph targets"));

  json["buffers"] = Json::array_t(2000, {{"uri", "a.bin"}, {"byteLength", 1'000'000}});
  EXPECT_THAT(loadError(), HasSubstr("the size of its buffers is beyond the limit"));
}

TEST_F(ModelLimits, GltfValuesAreCountedBeforeTheyAreParsed) {
  const std::string commas(kGltfValueLimit.most, ',');
  EXPECT_THAT(errorReading("a.gltf", R"({"extras": [)" + commas + "]}"), HasSubstr("10,000,000 values"));
}

TEST_F(ModelLimits, AFolderIsNoFile) {
  std::filesystem::create_directory(scratch.path("a.bvh"));
  EXPECT_THAT(test::errorOf([&] { readModel(scratch.path("a.bvh")); }), HasSubstr("a.bvh: cannot be read"));
  set(R"({"nodes": [{}], "buffers": [{"uri": "a.bvh", "byteLength": 4}]})");
  EXPECT_THAT(loadError(), HasSubstr("buffers[0].uri names \"a.bvh\""));
}

}  // namespace
}  // namespace gestura::impl
