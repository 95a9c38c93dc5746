#include "formats/model/gltf/read/meshopt.hpp"

#include <cstring>

#include "formats/encodings.hpp"
#include "formats/model/gltf_test.hpp"
#include "support/written.hpp"

// The streams come from meshoptimizer's encoder. Vertex i of 18 is at (i, i * i / 4, -1).
namespace gestura::impl {
namespace {

constexpr const char* kVersion0Positions =
    "oAAABwD//4CAQEBAQCAgICAgICDwAAAAIBABOACAAH4ABDAAAAD/BwD/AN/gkJBoeERMVDwyNjrwAAAAPiABOggAgHwAAAAA"
    "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAgL8=";
constexpr const char* kVersion1Positions =
    "oWgyqgEGAAcPAg/49MTyYuJi8PAYPAMAHgEEAgD/AP8A3+CQkGh4RExUPDI2Oj4gAjoIAIB8AAAAAAAAAAAAAAAAAAAAAAAA"
    "AIC/UgAA";
constexpr const char* kExponentialPositions =
    "oW5tZgCAAEA/ID8QLwgICCcEBAQbAgEIiICAAQACAADg////AwD/gAAgIFAPSDc0QyImKmEYHBxfEAEIiICAAQACAFQRQCAQ"
    "CAQBAAIBCIiAgAEAAgAAAAAAAAAAAAAAAPIAAADyAMD/8gAAAA==";

const std::string kFile = "model.gltf";

template <typename Value>
std::vector<Value> decode(const std::string& stream, int count, const char* mode,
                          const char* filter = "NONE") {
  const Json extension{{"mode", mode}, {"filter", filter}, {"count", count}, {"byteStride", sizeof(Value)}};
  const std::string bytes = gltf::decodeMeshopt(JsonField(extension, kFile), fromBase64(stream).value());
  std::vector<Value> values(count);
  std::memcpy(static_cast<void*>(values.data()), bytes.data(), bytes.size());
  return values;
}

std::vector<Vec3> positions() {
  std::vector<Vec3> all(18);
  for (int i = 0; i < 18; ++i) all[i] = Vec3(i, i * i / 4.0, -1);
  return all;
}

using Meshopt = GltfTest;

TEST_F(Meshopt, DecodesBothVersionsOfTheVertexStream) {
  EXPECT_EQ(decode<Vec3>(kVersion0Positions, 18, "ATTRIBUTES"), positions());
  EXPECT_EQ(decode<Vec3>(kVersion1Positions, 18, "ATTRIBUTES"), positions());
}

TEST_F(Meshopt, DecodesBothKindsOfIndexStream) {
  EXPECT_THAT(decode<std::uint16_t>("4fAQAHaHVmd4qYZliWiYAWkAAA==", 6, "TRIANGLES"),
              ElementsAre(0, 1, 2, 2, 1, 3));
  EXPECT_THAT(decode<std::uint16_t>("0QAEBAACCAAAAAA=", 6, "INDICES"), ElementsAre(0, 1, 2, 2, 1, 3));
}

TEST_F(Meshopt, AppliesEveryFilter) {
  using Shorts = glm::vec<4, std::int16_t>;
  using Bytes = glm::vec<4, std::uint8_t>;
  EXPECT_EQ(decode<Vec3>(kExponentialPositions, 18, "ATTRIBUTES", "EXPONENTIAL"), positions());
  const Vec3 normal(
      decode<Shorts>("oaqqAAAAAAAAAAAAAAAAAABJEv8f/x8AAAAA", 18, "ATTRIBUTES", "OCTAHEDRAL")[17]);
  EXPECT_THAT(normal / 32767.0F, isNear(Vec3(0, 0.6F, -0.8F), 1e-3F));
  const Vec4 rotation(
      decode<Shorts>("oaqqAAAAAAAAAAAAAAAAAAAAACYbAAD/HwAA", 1, "ATTRIBUTES", "QUATERNION")[0]);
  EXPECT_THAT(rotation / 32767.0F, isNear(Vec4(0, 0.6F, 0, 0.8F), 1e-3F));
  const Vec4 color(decode<Bytes>("oaoAAAAAAAAAAAAAAAAAAAAAAAAAc0z0zAA=", 18, "ATTRIBUTES", "COLOR")[17]);
  EXPECT_THAT(color / 255.0F, isNear(Vec4(0.8F, 0.4F, 0.2F, 0.6F), 0.01F));
}

TEST_F(Meshopt, RejectsStreamsThatDoNotFit) {
  EXPECT_THAT(test::errorOf([] { decode<Vec3>(kVersion0Positions, 400, "ATTRIBUTES"); }),
              HasSubstr("corrupt"));
  EXPECT_THAT(test::errorOf([] { decode<Vec3>(kVersion1Positions, 400, "ATTRIBUTES"); }),
              HasSubstr("corrupt"));
  EXPECT_THAT(test::errorOf([] { decode<Vec3>(kVersion0Positions, 18, "TRIANGLES"); }),
              HasSubstr("does not suit"));
}

TEST_F(Meshopt, CompressedDataSurvivesWritingFromASecondBuffer) {
  addSquare();
  const std::size_t size = fromBase64(kVersion1Positions)->size();
  json["buffers"][1] = {{"byteLength", 216},
                        {"extensions", {{"KHR_meshopt_compression", {{"fallback", true}}}}}};
  json["buffers"][2] = {{"byteLength", size}, {"uri", std::string("data:;base64,") + kVersion1Positions}};
  json["bufferViews"][0] = {{"buffer", 1}, {"byteLength", 216}};
  json["bufferViews"][0]["extensions"]["KHR_meshopt_compression"] = {
      {"buffer", 2}, {"byteLength", size}, {"byteStride", 12}, {"count", 18}, {"mode", "ATTRIBUTES"}};
  json["accessors"][0]["count"] = 18;
  const Model model = load();
  const Model written = read("out.glb", glbBytes(model, BakedMotion{.frames = {model.skeleton.restPose()}}));
  EXPECT_EQ(written.meshes.at(0).positions, positions());
}

}  // namespace
}  // namespace gestura::impl
